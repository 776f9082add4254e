// The part of a cover line that lies in one tile.
#pragma once

#include <optional>
#include <vector>

#include "coverbake/line.hpp"

namespace coverbake::baker {

struct LineVertex {
  Vec3 feet;
  float height = 0;  ///< Of the cover.

  friend bool operator==(const LineVertex&, const LineVertex&) = default;
};

struct LinePiece {
  CoverType type = CoverType::low;
  std::vector<LineVertex> vertices;  ///< From left to right. There are at least two.
  /// What is at the left end and at the right. An end has nothing where the line goes on in another piece.
  std::array<std::optional<LineEndKind>, 2> ends;

  friend bool operator==(const LinePiece&, const LinePiece&) = default;

  const LineVertex& end(std::size_t side) const { return side == 0 ? vertices.front() : vertices.back(); }
};

/// Drops the vertices that the line passes close to without them. It keeps the first and the last.
std::vector<LineVertex> simplified(std::span<const LineVertex> vertices, float bodyRadius);

/// The place a fraction `t` of the way from one vertex to the next.
LineVertex between(const LineVertex& a, const LineVertex& b, float t);

/// Cuts a piece down to the stretches for which `keeps` holds, and gives each end that it cuts the kind `cutEnd`. A
/// stretch shorter than `step` may go unnoticed.
template <class Keeps>
std::vector<LinePiece> stretchesWhere(const LinePiece& piece, float step, std::optional<LineEndKind> cutEnd,
                                      const Keeps& keeps) {
  std::vector<LinePiece> stretches;
  bool inside = keeps(piece.vertices.front().feet);
  if (inside) stretches.push_back({piece.type, {piece.vertices.front()}, {piece.ends[0], piece.ends[1]}});
  for (std::size_t i = 1; i < piece.vertices.size(); ++i) {
    const LineVertex& a = piece.vertices[i - 1];
    const LineVertex& b = piece.vertices[i];
    const int steps = static_cast<int>(distance(a.feet, b.feet) / step) + 1;
    for (int s = 1; s <= steps; ++s) {
      float before = static_cast<float>(s - 1) / static_cast<float>(steps);
      float after = static_cast<float>(s) / static_cast<float>(steps);
      if (keeps(between(a, b, after).feet) == inside) continue;
      constexpr int kHalvings = 10;
      for (int halving = 0; halving < kHalvings; ++halving) {
        const float middle = (before + after) / 2;
        (keeps(between(a, b, middle).feet) == inside ? before : after) = middle;
      }
      inside = !inside;
      if (inside) {
        stretches.push_back({piece.type, {between(a, b, after)}, {cutEnd, piece.ends[1]}});
      } else {
        stretches.back().vertices.push_back(between(a, b, before));
        stretches.back().ends[1] = cutEnd;
      }
    }
    if (inside) stretches.back().vertices.push_back(b);
  }
  return stretches;
}

}  // namespace coverbake::baker
