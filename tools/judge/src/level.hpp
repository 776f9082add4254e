// A level as a soup of triangles. The judge takes every one of them for solid.
#pragma once

#include <string>
#include <vector>

#include "geometry.hpp"

namespace judge {

struct Level {
  std::vector<vec3> vertices;
  std::vector<int> indices;     ///< Three for each triangle.
  std::vector<int> materialOf;  ///< One for each triangle.
  /// The materials' names. One that the file does not name is empty.
  std::vector<std::string> materials;
  vec3 min{INFINITY};
  vec3 max{-INFINITY};

  int triangleCount() const { return static_cast<int>(materialOf.size()); }
};

/// Reads a level with Assimp. The file's own unit is ignored. Throws if the file has no triangles.
Level readLevel(const std::string& path, float metresPerUnit, bool zUp);

/// Writes the level as an OBJ file and its material library, turned about the Y axis.
void writeTurned(const Level& level, const std::string& path, float degrees);

}  // namespace judge
