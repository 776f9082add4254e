// What the benchmarks share.
#pragma once

#include <fmt/core.h>

#include <cstdio>

#include "coverbake/import.hpp"

namespace coverbake::bench {

/// The level laid out several times over, with a gap that nothing sees across.
inline Level repeated(const Level& level, int columns, int rows) {
  constexpr float kGap = 60;  // Metres.
  Bounds bounds;
  for (const Mesh& mesh : level.meshes)
    for (const Vec3 vertex : mesh.vertices) bounds.add(vertex);
  const Vec3 step = bounds.max - bounds.min + Vec3{kGap, 0, kGap};
  Level copies;
  for (int row = 0; row < rows; ++row)
    for (int column = 0; column < columns; ++column)
      for (Mesh mesh : level.meshes) {
        for (Vec3& vertex : mesh.vertices)
          vertex = vertex + Vec3{static_cast<float>(column) * step.x, 0, static_cast<float>(row) * step.z};
        copies.meshes.push_back(std::move(mesh));
      }
  return copies;
}

/// The whole of `main` for a benchmark that is run as `NAME LEVEL [CONFIG]`. The config gives the scale and up axis.
inline int runOnLevel(int count, char** words, void (*run)(const Level&)) try {
  if (count < 2) {
    fmt::print(stderr, "usage: {} LEVEL [CONFIG]\n", words[0]);
    return 2;
  }
  const std::array files{std::filesystem::path(words[1])};
  run(importLevel(files, count > 2 ? loadConfigs(std::vector<std::filesystem::path>{words[2]}).import : ImportOptions{})
          .level);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

}  // namespace coverbake::bench
