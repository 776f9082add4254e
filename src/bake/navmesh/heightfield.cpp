#include "navmesh/heightfield.hpp"

#include "core/geometry.hpp"

namespace coverbake::baker {
namespace {

// `std::min` and `std::max` return references, which can leave branches in the innermost loop.
float lesser(float a, float b) { return a < b ? a : b; }
float greater(float a, float b) { return a > b ? a : b; }

/// The cell that holds a coordinate: -1 for all before the grid, and `width` for all after.
int cellOf(float coordinate, int width) {
  return static_cast<int>(lesser(greater(coordinate + 1, 0), static_cast<float>(width + 1))) - 1;
}

constexpr float kLeastCells = 1e-20F;  // A side that runs along a row is taken to cross this much of it.

/// A triangle in cells and levels, lowered a little so that a floor exactly at a level is not rounded to the next.
Triangle toCells(Triangle triangle, const Grid& grid) {
  constexpr float kSlack = 0.01F;
  for (Vec3& corner : triangle.corners) corner = grid.toCells(corner) - kUp * kSlack;
  return triangle;
}

float withinLevels(float height) { return lesser(greater(height, 0), Grid::kTop - 1); }

SolidSpan between(int bottom, int top, const SolidSpan& kind) {
  const auto level = static_cast<std::uint16_t>(top);
  return {static_cast<std::uint16_t>(bottom), level, kind.walkableTop != 0 ? level : std::uint16_t{0}, kind.faces,
          kind.owner};
}

void absorb(SolidSpan& span, const SolidSpan& other) {
  if (std::pair(other.bottom, other.owner) < std::pair(span.bottom, span.owner)) span.owner = other.owner;
  span.bottom = std::min(span.bottom, other.bottom);
  span.top = std::max(span.top, other.top);
  span.walkableTop = std::max(span.walkableTop, other.walkableTop);
  span.faces |= other.faces;
}

/// Visits (cell, bounds) for each row or column of the grid that a triangle crosses, with the bounds of its part there.
template <float Vec3::*Axis, class Visit>
void forEachSlice(const Triangle& triangle, int width, const Visit& visit) {
  auto [a, b, c] = triangle.corners;
  if (b.*Axis < a.*Axis) std::swap(a, b);
  if (c.*Axis < b.*Axis) std::swap(b, c);
  if (b.*Axis < a.*Axis) std::swap(a, b);
  const auto slopeOf = [](Vec3 side) { return side * (1 / greater(side.*Axis, kLeastCells)); };
  const Vec3 longSide = slopeOf(c - a), firstSide = slopeOf(b - a), secondSide = slopeOf(c - b);
  const auto cutAt = [&, a = a, b = b, c = c](int line) -> Bounds {
    const auto at = static_cast<float>(line);
    if (at <= a.*Axis) return {a, a};
    if (at >= c.*Axis) return {c, c};
    return boundsOf(a + longSide * (at - a.*Axis),
                    at < b.*Axis ? a + firstSide * (at - a.*Axis) : b + secondSide * (at - b.*Axis));
  };

  const int first = std::max(cellOf(a.*Axis, width), 0);
  const int last = std::min(cellOf(c.*Axis, width), width - 1);
  Bounds start = cutAt(first);
  for (int cell = first; cell <= last; ++cell) {
    const Bounds end = cutAt(cell + 1);
    Bounds slice = std::exchange(start, end);
    slice.add(end.min);
    slice.add(end.max);
    if (b.*Axis >= static_cast<float>(cell) && b.*Axis <= static_cast<float>(cell + 1)) slice.add(b);
    visit(cell, slice);
  }
}

/// The heights of a triangle's plane over each cell.
struct Plane {
  explicit Plane(const Triangle& triangle) : through(triangle.corners[0]) {
    constexpr float kSteepest = 1e4F;  // Levels in a cell. A steeper plane is upright, and has every height.
    const Vec3 normal = triangle.normal();
    if (std::abs(normal.y) * kSteepest <= std::abs(normal.x) + std::abs(normal.z)) return;
    slope = normal * (-1 / normal.y);
    spread = (std::abs(slope.x) + std::abs(slope.z)) / 2;
  }

  float atMiddleOf(int x, int z) const {
    return through.y + slope.z * (static_cast<float>(z) + 0.5F - through.z) +
           slope.x * (static_cast<float>(x) + 0.5F - through.x);
  }

  Vec3 through, slope;
  float spread = kInfinity;  ///< How far it rises and falls from the middle of a cell.
};

}  // namespace

Heightfield::Heightfield(const Grid& grid) : grid_(grid), columnHeights_(grid.width) {
  const auto columns = static_cast<std::size_t>(grid.width) * grid.width;
  spans_.reserve(columns * 4);
  spans_.resize(columns);
}

inline void Heightfield::insert(int column, int bottom, int top, const SolidSpan& kind) {
  SolidSpan& lowest = spans_[column];
  if (lowest.top == 0)
    lowest = between(bottom, top, kind);
  else if (lowest.next == 0 && bottom <= lowest.top && top >= lowest.bottom)
    absorb(lowest, between(bottom, top, kind));
  else
    stack(column, between(bottom, top, kind));
}

// Adds a span to a column that has some, and merges it with those that it touches.
inline void Heightfield::stack(int column, SolidSpan span) {
  SolidSpan* at = &spans_[column];
  while (at->top < span.bottom && at->next != 0) at = &spans_[at->next];

  const auto fresh = static_cast<std::uint32_t>(spans_.size());
  if (at->top < span.bottom) {
    at->next = fresh;
    spans_.push_back(span);
  } else if (span.top < at->bottom) {
    span.next = fresh;
    spans_.push_back(std::exchange(*at, span));
  } else {
    absorb(*at, span);
    for (; at->next != 0 && spans_[at->next].bottom <= at->top; at->next = spans_[at->next].next)
      absorb(*at, spans_[at->next]);
  }
}

// A triangle is convex, so its heights over a cell are just those that it has both in the cell's row and in its column,
// and that its plane has over the cell.
void Heightfield::add(const Triangle& triangle, bool walkable, std::uint32_t owner) {
  const Vec3 normal = triangle.normal();
  const float upward = normal.y;
  SolidSpan kind{.walkableTop = walkable, .owner = owner};
  if (upward != 0) kind.faces = upward > 0 ? SolidSpan::kUpward : SolidSpan::kDownward;
  if (!walkable && std::abs(upward) < length(flat(normal))) kind.faces |= SolidSpan::kRiser;

  const int width = grid_.width;
  const Triangle inCells = toCells(triangle, grid_);
  const Bounds whole = inCells.bounds();
  const int firstX = std::max(cellOf(whole.min.x, width), 0);
  const int lastX = std::min(cellOf(whole.max.x, width), width - 1);
  const auto fill = [&](const auto& narrow) {
    forEachSlice<&Vec3::z>(inCells, width, [&](int z, const Bounds& row) {
      const Heights inRow{withinLevels(row.min.y), withinLevels(row.max.y)};
      const int last = std::min(cellOf(row.max.x, width), lastX);
      for (int x = std::max(cellOf(row.min.x, width), firstX); x <= last; ++x) {
        const auto [low, high] = narrow(inRow, x, z);
        insert(z * width + x, static_cast<int>(low), static_cast<int>(high) + 1, kind);
      }
    });
  };

  const bool isInOneLevel = static_cast<int>(withinLevels(whole.min.y)) == static_cast<int>(withinLevels(whole.max.y));
  if (isInOneLevel || cellOf(whole.min.x, width) == cellOf(whole.max.x, width))
    return fill([](Heights inRow, int /*x*/, int /*z*/) { return inRow; });

  Heights* inColumn = columnHeights_.data();
  forEachSlice<&Vec3::x>(inCells, width, [&](int x, const Bounds& slice) { inColumn[x] = {slice.min.y, slice.max.y}; });
  fill([inColumn, plane = Plane(inCells)](Heights inRow, int x, int z) {
    const float middle = plane.atMiddleOf(x, z);
    // Where the triangle only grazes the cell, rounding can leave the three with no height in common.
    const float low = lesser(greater(greater(inRow.low, inColumn[x].low), middle - plane.spread), inRow.high);
    return Heights{low, greater(lesser(lesser(inRow.high, inColumn[x].high), middle + plane.spread), low)};
  });
}

}  // namespace coverbake::baker
