// Triangles as columns of solid spans. It does the job of Recast's rasteriser several times as fast, and its
// result does not depend on the order of the triangles.
#pragma once

#include <vector>

#include "navmesh/grid.hpp"
#include "tiles/triangle.hpp"

namespace coverbake::baker {

struct SolidSpan {
  enum Face : std::uint16_t { kUpward = 1, kDownward = 2, kRiser = 4 };

  std::uint16_t bottom = 0;
  std::uint16_t top = 0;          ///< 0 in the first span of an empty column.
  std::uint16_t walkableTop = 0;  ///< The highest walkable triangle in the span, or 0.
  std::uint16_t faces = 0;        ///< The `Face` bits of all its triangles.
  std::uint32_t owner = 0;        ///< The door or diggable part that its lowest triangle belongs to.
  std::uint32_t next = 0;         ///< The span above, or 0.
};

class Heightfield {
 public:
  explicit Heightfield(const Grid& grid);

  void add(const Triangle& triangle, bool walkable, std::uint32_t owner = 0);

  const SolidSpan* lowest(int column) const { return spans_[column].top != 0 ? &spans_[column] : nullptr; }
  const SolidSpan* above(const SolidSpan& span) const { return span.next != 0 ? &spans_[span.next] : nullptr; }

  std::size_t mostSpans() const { return spans_.size(); }

 private:
  struct Heights {
    float low, high;
  };

  void insert(int column, int bottom, int top, const SolidSpan& kind);
  void stack(int column, SolidSpan span);

  const Grid& grid_;
  std::vector<SolidSpan> spans_;        ///< The lowest span of each column comes first, and then all the others.
  std::vector<Heights> columnHeights_;  ///< Those of the triangle that is being added, at each x.
};

}  // namespace coverbake::baker
