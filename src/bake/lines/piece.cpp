#include "lines/piece.hpp"

#include "core/assert.hpp"
#include "core/geometry.hpp"

namespace coverbake::baker {
namespace {

/// How far a vertex is from the straight stretch between two others, in tolerances.
float strayOf(const LineVertex& vertex, const LineVertex& a, const LineVertex& b, float bodyRadius) {
  // For a human these come to 4 cm across the ground, 15 cm up or down, as on a stair, and 6 cm of the cover's height.
  const float across = bodyRadius * 2 / 15;
  const float rise = bodyRadius / 2;
  const float height = bodyRadius / 5;
  const LineVertex nearest = between(a, b, nearestFraction(flat(a.feet), flat(b.feet), flat(vertex.feet)));
  return std::max({length(flat(vertex.feet - nearest.feet)) / across, std::abs(vertex.feet.y - nearest.feet.y) / rise,
                   std::abs(vertex.height - nearest.height) / height});
}

}  // namespace

LineVertex between(const LineVertex& a, const LineVertex& b, float t) {
  return {a.feet + (b.feet - a.feet) * t, std::lerp(a.height, b.height, t)};
}

// This is the Douglas-Peucker algorithm.
std::vector<LineVertex> simplified(std::span<const LineVertex> vertices, float bodyRadius) {
  COVERBAKE_ASSERT(vertices.size() >= 2);
  std::vector<LineVertex> kept{vertices.front()};
  std::vector<std::size_t> waiting{vertices.size() - 1};
  for (std::size_t first = 0; !waiting.empty();) {
    const std::size_t last = waiting.back();
    std::size_t worst = last;
    float most = 1;
    for (std::size_t i = first + 1; i < last; ++i) {
      const float stray = strayOf(vertices[i], vertices[first], vertices[last], bodyRadius);
      if (stray <= most) continue;
      most = stray;
      worst = i;
    }
    if (worst != last) {
      waiting.push_back(worst);
      continue;
    }
    kept.push_back(vertices[last]);
    waiting.pop_back();
    first = last;
  }
  return kept;
}

}  // namespace coverbake::baker
