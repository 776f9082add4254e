// The baker's input: named triangles in world space.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "coverbake/math.hpp"

namespace coverbake {

/// The part of an object that has one material. Meshes with the same `object` are one object.
struct Mesh {
  std::string object;
  std::string material;
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;  ///< Three a triangle, anticlockwise as seen from outside.
  std::optional<float> health;         ///< From the level's own properties. A rule overrides it.
};

struct Level {
  std::vector<Mesh> meshes;
};

/// The twelve triangles of a box.
Mesh boxMesh(std::string object, std::string material, const Box& box);

}  // namespace coverbake
