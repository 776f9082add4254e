// Where a body can stand, cell by cell. This is Recast's compact heightfield, filtered and eroded by Recast's rules.
// Each of its spans is called a floor here, to tell it from a solid span.
#pragma once

#include <Recast.h>

#include "navmesh/ground_rules.hpp"
#include "navmesh/interior_cells.hpp"
#include "rays/rays.hpp"

namespace coverbake::baker {

class CompactHeightfield {
 public:
  /// The areas below this one are doors and diggable ground, and those above it are ground with a cost.
  static constexpr unsigned char kGround = RC_WALKABLE_AREA;
  static constexpr int kNone = -1;
  /// Recast's four directions, as steps in x and z.
  static constexpr std::array<int, 4> kStepX{-1, 0, 1, 0}, kStepZ{0, 1, 0, -1};

  struct Place {
    int column, floor;
  };

  /// Only the floors within `range` become ground. `rays` are cast only to decide on narrow gaps.
  CompactHeightfield(std::span<const Triangle> triangles, const Grid& grid, LevelRange range, const GroundRules& rules,
                     const BodyMetrics& metrics, Rays& rays);
  ~CompactHeightfield();
  CompactHeightfield(const CompactHeightfield&) = delete;
  CompactHeightfield& operator=(const CompactHeightfield&) = delete;

  const Grid& grid() const { return grid_; }
  LevelRange range() const { return range_; }

  /// Whether a column has more floors than Recast can link, so that some were left out.
  bool overflows() const { return overflows_; }

  /// Its arrays belong to this object.
  rcCompactHeightfield& field() { return field_; }
  const rcCompactHeightfield& field() const { return field_; }

  /// The door or diggable part that a floor lies under, or null.
  const ClassedPart* markOf(int floor) const { return marks_.empty() ? nullptr : parts_[marks_[floor]]; }
  float costOf(int floor) const { return costs_.empty() ? 1 : costs_[floor]; }
  /// Whether a place is on ground that the rules have closed, such as the bed of a river.
  bool isOutOfBounds(Vec3 feet) const;
  /// The floors that were taken off the open ground, because they are near a wall or a drop, or lie under a door or
  /// something diggable. Wherever the ground ends, it ends at one of these.
  const std::vector<Place>& closed() const { return closed_; }
  /// The floors on a face too steep to walk, as the edge of a step is.
  const std::vector<Place>& risers() const { return risers_; }
  /// The floors outside the range that are one step from a floor within it.
  const std::vector<Place>& fringe() const { return fringe_; }

  /// The floor at a level of a column, if that is within the range, or kNone.
  int floorAt(int column, int level) const;

  /// Whether nothing fixed lies in a column between two levels. It may say no for a space that a body does not fit in.
  bool isEmpty(int column, LevelRange levels) const {
    if (levels.end <= bottoms_[column]) return true;
    for (std::uint32_t i = firstOpenSpan_[column]; i < firstOpenSpan_[column + 1]; ++i)
      if (levels.end <= openSpans_[i].ceiling) return levels.first >= openSpans_[i].floor;
    return false;
  }

  int step(int column, int direction) const { return column + kStepX[direction] + kStepZ[direction] * grid_.width; }

  /// The floor that one can step to from `floor`, which is in `column`, or kNone.
  int neighbour(int column, int floor, int direction) const {
    const int layer = rcGetCon(spans_[floor], direction);
    return layer == RC_NOT_CONNECTED ? kNone : static_cast<int>(cells_[step(column, direction)].index) + layer;
  }

  Place beside(Place place, int direction) const {
    return {step(place.column, direction), neighbour(place.column, place.floor, direction)};
  }

  /// Visits (column, floor) for each floor, in order.
  template <class Visit>
  void forEach(const Visit& visit) const {
    for (int column = 0; column < grid_.width * grid_.width; ++column) {
      const int end = static_cast<int>(cells_[column].index + cells_[column].count);
      for (int floor = static_cast<int>(cells_[column].index); floor < end; ++floor) visit(column, floor);
    }
  }

 private:
  /// The open space over a solid span.
  struct OpenSpan {
    std::uint16_t floor, ceiling;
    std::uint16_t layer;  ///< Its place among its column's floors, or kNotWalkable.
    std::uint16_t faces;  ///< Those of the solid span under it.
  };
  static constexpr std::uint16_t kNotWalkable = 0xff;

  /// A floor at which the walkable ground ends.
  struct RimFloor {
    Place place;
    std::uint8_t walls;  ///< A bit for each direction that has a wall. It is 0 if anything else ends the ground here.
  };

  template <bool kIsPlain>
  void findFloors(const Heightfield& fixed, const Heightfield* diggable, const Heightfield* doors,
                  const GroundRules& rules, InteriorCells& interior);
  bool admit(const GroundTerms& terms, int column, OpenSpan& open);
  void markCosts();
  OpenSpan* addDiggableTops(const Heightfield& diggable, int column, OpenSpan* end);
  std::uint32_t markFor(const OpenSpan& open, int column, const Heightfield* diggable, const Heightfield* doors) const;
  void link(Place place, const OpenSpan& open, std::vector<RimFloor>& rim);
  std::vector<RimFloor> connect(const std::vector<InteriorCells::Layers>& interior);
  void dropOneWaySteps(std::vector<RimFloor>& rim);
  void closeOtherBands();

  // These are in erosion.cpp.
  void erode(const std::vector<RimFloor>& rim, const BodyMetrics& metrics, Rays& rays);
  std::vector<Place> findPinches(const std::vector<RimFloor>& last, std::vector<std::uint8_t>& surroundings) const;
  void reopen(const std::vector<Place>& pinches, std::vector<std::uint8_t>& surroundings, const BodyMetrics& metrics,
              Rays& rays);
  void growMarks();

  /// Visits each of the eight floors around a place, with a bit for each direction that leads there.
  template <class Visit>
  void forEachAround(Place place, const Visit& visit) const {
    for (int direction = 0; direction < 4; ++direction) {
      const Place side = beside(place, direction);
      if (side.floor == kNone) continue;
      visit(side, 1U << direction);
      const int turned = (direction + 1) % 4;
      if (const Place diagonal = beside(side, turned); diagonal.floor != kNone)
        visit(diagonal, 1U << direction | 1U << turned);
    }
  }

  const Grid grid_;
  const LevelRange range_;
  std::unique_ptr<OpenSpan[]> openSpans_;
  std::vector<std::uint32_t> firstOpenSpan_;  ///< Where each column's open spans start, and then their count.
  std::vector<std::uint16_t> bottoms_;        ///< The bottom of each column's lowest solid span.
  std::unique_ptr<rcCompactCell[]> cells_;
  std::unique_ptr<rcCompactSpan[]> spans_;
  std::vector<unsigned char> areas_;
  std::vector<std::uint32_t> marks_;  ///< Each floor's index into `parts_`. It is empty if the tile has no marks.
  std::vector<const ClassedPart*> parts_{nullptr};  ///< The doors and diggable parts, after an entry for no mark.
  std::vector<float> costs_;                        ///< Of each floor. It is empty if the tile has only plain ground.
  std::vector<std::pair<int, int>> outOfBounds_;  ///< The column and level of each floor that the rules closed, sorted.
  std::vector<Place> closed_, risers_, fringe_;
  bool overflows_ = false;
  rcCompactHeightfield field_;
};

}  // namespace coverbake::baker
