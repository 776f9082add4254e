// Points that spread evenly, and that fall in step with no grid or repeating texture.
#pragma once

#include <cmath>
#include <cstddef>
#include <glm/vec2.hpp>

namespace coverbake::importer {

/// A point of the R2 sequence in the unit square. Its steps are the first two powers of one over the plastic number.
inline glm::vec2 spreadOverSquare(std::size_t index) {
  const auto along = [&](double step) {
    const double sum = 0.5 + step * static_cast<double>(index);
    return sum - std::floor(sum);
  };
  return {along(0.7548776662466927), along(0.5698402909980532)};
}

template <class Corner>
Corner spreadOverTriangle(std::size_t index, Corner a, Corner b, Corner c) {
  glm::vec2 weights = spreadOverSquare(index);
  if (weights.x + weights.y > 1) weights = 1.F - weights;
  return a + (b - a) * weights.x + (c - a) * weights.y;
}

}  // namespace coverbake::importer
