// Points that spread evenly, and that fall in step with no grid or repeating texture.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>

namespace coverbake::inline meshes {

/// A point of the R2 sequence in the unit square. Its steps are the first two powers of one over the plastic number.
inline std::array<float, 2> spreadOverSquare(std::size_t index) {
  const auto along = [&](double step) {
    const double sum = 0.5 + step * static_cast<double>(index);
    return static_cast<float>(sum - std::floor(sum));
  };
  return {along(0.7548776662466927), along(0.5698402909980532)};
}

template <class Corner>
Corner spreadOverTriangle(std::size_t index, Corner a, Corner b, Corner c) {
  const auto [u, v] = spreadOverSquare(index);
  return u + v > 1 ? a + (b - a) * (1 - u) + (c - a) * (1 - v) : a + (b - a) * u + (c - a) * v;
}

}  // namespace coverbake::inline meshes
