// The one interface through which a cover query asks who sees what.
//
// Three things can answer: the file's triangles, the sight tables that a file of version 1 has in their place, and the
// game's own rays. No other part of a query knows which of them it is asking.
#pragma once

#include "core/silhouette.hpp"
#include "coverbake/query.hpp"
#include "sight/line_of_sight.hpp"

namespace coverbake::runtime {

/// A chance of at least this counts as yes.
inline constexpr float kLikely = 0.5F;

/// A body that takes cover at a point, or beside it.
struct Figure {
  const Tile* tile = nullptr;
  const Point* point = nullptr;
  Pose pose;
  Stance stance = Stance::crouched;

  /// Whether it stands and faces just as the point was baked.
  bool isOnPoint() const { return pose.feet == point->position && pose.facing == point->facing; }
};

/// The stance in which a body hides behind this point.
inline Stance hidingStance(const Point& point) {
  return point.type == CoverType::prone ? Stance::prone : Stance::crouched;
}

struct Odds {
  float chance = 0;
  bool certain = true;  ///< Lines of sight decided it, and none of them was unknown.

  bool likely() const { return chance >= kLikely; }
};

class Sight {
 public:
  explicit Sight(const BodyMetrics& metrics) : metrics_(metrics) {}
  virtual ~Sight() = default;

  /// Gives `clear`, `blocked` or `unknown`. It is quickest if what blocks the line is near `from`.
  virtual Visibility test(Vec3 from, Vec3 to) = 0;

  /// The chance that the eye does not see the figure.
  virtual Odds hides(const Figure& figure, Vec3 eye);

  /// The share of the figure, from 0 to 1, that the eye does not see.
  virtual Odds hiddenShare(const Figure& figure, Vec3 eye);

  /// The chance that a muzzle on that side of the figure has a clear line to the eye.
  virtual Odds clears(const Figure& figure, Side side, Vec3 muzzle, Vec3 eye);

 private:
  std::array<Vec3, kSilhouetteSamples> samplesOf(const Figure& figure) const;

  const BodyMetrics& metrics_;
};

/// Tests lines against the file's triangles, and against the boxes that hide.
class TriangleSight : public Sight {
 public:
  TriangleSight(const BodyMetrics& metrics, LineOfSight& lines) : Sight(metrics), lines_(lines) {}

  Visibility test(Vec3 from, Vec3 to) override { return lines_.test(from, to); }

 private:
  LineOfSight& lines_;
};

/// Reads a point's sight tables, which give chances, and know only the body and the muzzles that were baked.
class TableSight final : public TriangleSight {
 public:
  TableSight(const BodyMetrics& metrics, LineOfSight& lines, const WorldData& world, std::span<const Bounds> ruins,
             Effort& effort)
      : TriangleSight(metrics, lines), world_(world), ruins_(ruins), effort_(effort) {}

  Odds hides(const Figure& figure, Vec3 eye) override;
  Odds hiddenShare(const Figure& figure, Vec3 eye) override;
  Odds clears(const Figure& figure, Side side, Vec3 muzzle, Vec3 eye) override;

 private:
  float hiddenByTable(const Figure& figure, Vec3 eye);

  const WorldData& world_;
  std::span<const Bounds> ruins_;
  Effort& effort_;
};

/// Asks `CoverQuery::blocked`, and tests the boxes that hide.
class GameSight final : public Sight {
 public:
  GameSight(const BodyMetrics& metrics, const CoverQuery& query, const LineOfSight& lines, Effort& effort)
      : Sight(metrics), query_(query), lines_(lines), effort_(effort) {}

  Visibility test(Vec3 from, Vec3 to) override;

 private:
  const CoverQuery& query_;
  const LineOfSight& lines_;
  Effort& effort_;
};

/// What one query can ask. Everything that it is given must outlive it.
class Sights {
 public:
  Sights(const WorldData& world, const CoverQuery& query, const BodyMetrics& metrics,
         std::span<const Obstacle> obstacles, Effort& effort);

  /// What the baked file says.
  Sight& file() { return file_; }

  /// What has the last word: the game's rays if the query has them, and otherwise the file.
  Sight& lastWord() { return lastWord_; }

  /// Whether any line so far has crossed a tile that is not loaded.
  bool metUnloadedTile() const { return lines_.metUnloadedTile(); }

 private:
  LineOfSight lines_;
  TriangleSight triangles_;
  TableSight tables_;
  GameSight game_;
  Sight& file_;
  Sight& lastWord_;
};

}  // namespace coverbake::runtime
