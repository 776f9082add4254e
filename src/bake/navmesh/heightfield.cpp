#include "navmesh/heightfield.hpp"

namespace coverbake::baker {
namespace {

// `std::min` and `std::max` return references, which keeps loops from being vectorised.
float lesser(float a, float b) { return a < b ? a : b; }
float greater(float a, float b) { return a > b ? a : b; }

/// The cell that holds a coordinate: -1 for all before the grid, and `width` for all after.
int cellOf(float coordinate, int width) {
  return static_cast<int>(lesser(greater(coordinate + 1, 0), static_cast<float>(width + 1))) - 1;
}

/// This fraction of a level keeps a floor that is exactly at a level from being rounded to the next.
constexpr float kSlack = 0.01F;
int bottomOf(float low) { return static_cast<int>(lesser(greater(low - kSlack, 0), Grid::kTop - 1)); }
int topOf(float high) { return static_cast<int>(lesser(greater(high + (1 - kSlack), 1), Grid::kTop)); }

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

Vec3 atDepth(Vec3 from, Vec3 to, float z) { return from + (to - from) * ((z - from.z) / (to.z - from.z)); }

}  // namespace

Heightfield::Heightfield(const Grid& grid)
    : grid_(grid), low_(grid.width), high_(grid.width), bottoms_(grid.width), tops_(grid.width) {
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
void Heightfield::stack(int column, SolidSpan span) {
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

// The outline is convex, so its lowest and highest places over each cell are on its sides.
void Heightfield::addRow(int row, std::span<const Vec3> outline, const SolidSpan& kind) {
  const int width = grid_.width;
  Bounds bounds;
  for (const Vec3 corner : outline) bounds.add(corner);
  const int first = std::max(cellOf(bounds.min.x, width), 0);
  const int last = std::min(cellOf(bounds.max.x, width), width - 1);
  if (first > last) return;

  const bool oneCell = bounds.min.x >= static_cast<float>(first) && bounds.max.x <= static_cast<float>(first + 1);
  if (oneCell || bounds.max.y - bounds.min.y < Grid::kEpsilon) {
    const int bottom = bottomOf(bounds.min.y);
    const int top = topOf(bounds.max.y);
    for (int x = first; x <= last; ++x) insert(row * width + x, bottom, top, kind);
    return;
  }

  std::fill(&low_[first], &low_[last] + 1, kInfinity);
  std::fill(&high_[first], &high_[last] + 1, -kInfinity);
  Vec3 previous = outline.back();
  for (const Vec3 corner : outline) {
    const Vec3 a = previous.x < corner.x ? previous : corner;
    const Vec3 b = previous.x < corner.x ? corner : previous;
    previous = corner;
    const float slope = b.x > a.x ? (b.y - a.y) / (b.x - a.x) : 0;
    const int end = std::min(cellOf(b.x, width), last);
    for (int x = std::max(cellOf(a.x, width), first); x <= end; ++x) {
      const float entry = a.y + slope * (greater(static_cast<float>(x), a.x) - a.x);
      const float exit = b.y - slope * (b.x - lesser(static_cast<float>(x + 1), b.x));
      low_[x] = lesser(low_[x], lesser(entry, exit));
      high_[x] = greater(high_[x], greater(entry, exit));
    }
  }
  // Apart from the insertions, this loop is vectorised.
  for (int x = first; x <= last; ++x) {
    bottoms_[x] = bottomOf(low_[x]);
    tops_[x] = topOf(high_[x]);
  }
  for (int x = first; x <= last; ++x) insert(row * width + x, bottoms_[x], tops_[x], kind);
}

void Heightfield::add(const Triangle& triangle, bool walkable, std::uint32_t owner) {
  Vec3 a = grid_.toCells(triangle.corners[0]);
  Vec3 b = grid_.toCells(triangle.corners[1]);
  Vec3 c = grid_.toCells(triangle.corners[2]);
  if (b.z < a.z) std::swap(a, b);
  if (c.z < b.z) std::swap(b, c);
  if (b.z < a.z) std::swap(a, b);

  const Vec3 normal = triangle.normal();
  const float upward = normal.y;
  SolidSpan kind{.walkableTop = walkable, .owner = owner};
  if (upward != 0) kind.faces = upward > 0 ? SolidSpan::kUpward : SolidSpan::kDownward;
  if (!walkable && std::abs(upward) < length(flat(normal))) kind.faces |= SolidSpan::kRiser;

  // Where a line of constant z meets the long side, and the two short ones.
  const auto cut = [&](float z) -> std::pair<Vec3, Vec3> {
    if (z <= a.z) return {a, a};
    if (z >= c.z) return {c, c};
    return {atDepth(a, c, z), z < b.z ? atDepth(a, b, z) : atDepth(b, c, z)};
  };
  const int first = std::max(cellOf(a.z, grid_.width), 0);
  const int last = std::min(cellOf(c.z, grid_.width), grid_.width - 1);
  auto start = cut(static_cast<float>(first));
  for (int row = first; row <= last; ++row) {
    const auto end = cut(static_cast<float>(row + 1));
    const bool bends = b.z >= static_cast<float>(row) && b.z <= static_cast<float>(row + 1);
    const std::array outline{end.second, end.first, start.first, start.second, b};
    addRow(row, std::span(outline).first(bends ? 5 : 4), kind);
    start = end;
  }
}

}  // namespace coverbake::baker
