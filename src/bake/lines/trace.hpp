// Traces the cover lines of one tile, by sliding a body along each wall until something stops it.
#pragma once

#include "cover/walls.hpp"
#include "lines/piece.hpp"
#include "lines/trail.hpp"

namespace coverbake::baker {

class LineTracer {
 public:
  explicit LineTracer(const CoverSearch& search) : search_(search), criteria_(search.criteria), passed_(criteria_) {}

  /// Starts a line from each site that no line has passed yet.
  void startFrom(std::span<const Site> sites);
  /// Does the same for a point's pose. The sites are a step apart, and can miss a narrow face that has a point.
  void startFrom(const Pose& pose);

  /// They are cut at the tile's borders, and in the world's coordinates.
  const std::vector<LinePiece>& pieces() const { return pieces_; }
  /// Evenly spaced poses round each pillar or barrel that a line closed round.
  const std::vector<Pose>& rings() const { return rings_; }

 private:
  std::optional<LineEndKind> extend(SlideTrail& trail, Side side) const;
  bool closes(SlideTrail& trail, const Pose& next, Side side) const;
  bool leavesTile(const Pose& pose, float travelled, float turned) const;
  void addRing(const SlideTrail& trail);
  void addPieces(const SlideTrail& trail);

  const CoverSearch& search_;
  const Criteria& criteria_;
  TrailMap passed_;
  std::vector<LinePiece> pieces_;
  std::vector<Pose> rings_;
  std::vector<Vec3> orbits_;  ///< Where each line round a post starts.
};

}  // namespace coverbake::baker
