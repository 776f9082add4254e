// Where a body can stand, cell by cell: Recast's compact heightfield, filtered and eroded by Recast's own rules.
#pragma once

#include <Recast.h>

#include "navmesh/heightfield.hpp"
#include "navmesh/interior_cells.hpp"

namespace coverbake::baker {

class CompactHeightfield {
 public:
  static constexpr unsigned char kGround = RC_WALKABLE_AREA;
  static constexpr int kNone = -1;
  /// Recast's four directions, as steps in x and z.
  static constexpr std::array<int, 4> kStepX{-1, 0, 1, 0}, kStepZ{0, 1, 0, -1};

  struct Place {
    int column, floor;
  };

  CompactHeightfield(std::span<const Triangle> triangles, const Grid& grid, const BodyMetrics& metrics);
  ~CompactHeightfield();
  CompactHeightfield(const CompactHeightfield&) = delete;
  CompactHeightfield& operator=(const CompactHeightfield&) = delete;

  const Grid& grid() const { return grid_; }

  /// Its arrays belong to this object.
  rcCompactHeightfield& field() { return field_; }
  const rcCompactHeightfield& field() const { return field_; }

  /// The door or diggable part that a floor lies under, or null.
  const Part* markOf(int floor) const { return marks_.empty() ? nullptr : parts_[marks_[floor]]; }
  /// The floors that are not open ground for being near a wall or a drop, or under a mark. All ground ends at one.
  const std::vector<Place>& closed() const { return closed_; }
  /// The floors on a face too steep to walk, as the edge of a step is.
  const std::vector<Place>& risers() const { return risers_; }

  int step(int column, int direction) const { return column + kStepX[direction] + kStepZ[direction] * grid_.width; }

  /// The floor that one can step to from `floor`, which is in `column`, or kNone.
  int neighbour(int column, int floor, int direction) const {
    const int layer = rcGetCon(spans_[floor], direction);
    return layer == RC_NOT_CONNECTED ? kNone : static_cast<int>(cells_[step(column, direction)].index) + layer;
  }

  /// Visits (column, floor) for each floor, in order.
  template <class Visit>
  void forEach(const Visit& visit) const {
    for (int column = 0; column < static_cast<int>(cells_.size()); ++column) {
      const int end = static_cast<int>(cells_[column].index + cells_[column].count);
      for (int floor = static_cast<int>(cells_[column].index); floor < end; ++floor) visit(column, floor);
    }
  }

 private:
  /// The open space over a solid span.
  struct OpenSpan {
    std::uint16_t floor, ceiling;
    std::uint8_t layer;  ///< Its place among its column's floors, or kNotWalkable.
    bool riser;
  };
  static constexpr std::uint8_t kNotWalkable = 0xff;

  void findGaps(const Heightfield& fixed, const Heightfield* diggable);
  void numberFloors(const Heightfield* diggable, const Heightfield* doors, InteriorCells& plain);
  OpenSpan* addDiggableTops(const Heightfield& diggable, int column, OpenSpan* end);
  std::uint32_t markFor(const OpenSpan& gap, int column, const Heightfield* diggable, const Heightfield* doors) const;
  bool link(Place place, const OpenSpan& gap);
  std::vector<Place> connect(const std::vector<std::uint8_t>& plain);
  void dropOneWaySteps(std::vector<Place>& rim);
  void erode(const std::vector<Place>& rim);
  void growMarks();
  template <class Visit>
  void forEachAround(Place place, const Visit& visit) const;

  const Grid grid_;
  std::vector<OpenSpan> gaps_;
  std::vector<std::uint32_t> firstGap_;  ///< By column, and one more.
  std::vector<std::uint16_t> bottoms_;   ///< By column: where the void under its lowest span ends.
  std::vector<rcCompactCell> cells_;
  std::vector<rcCompactSpan> spans_;
  std::vector<unsigned char> areas_;
  std::vector<std::uint32_t> marks_;  ///< By floor: an index into `parts_`. Empty if the tile has none.
  std::vector<const Part*> parts_{nullptr};
  std::vector<Place> closed_, risers_;
  rcCompactHeightfield field_;
};

}  // namespace coverbake::baker
