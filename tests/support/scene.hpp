// Builds a level in a few lines: Scene().floor(20, 20).box("Barrier", {4, 1.1F, 0.5F}).turned(30)
#pragma once

#include <cmath>
#include <numbers>
#include <string>
#include <utility>

#include "coverbake/level.hpp"

namespace coverbake::test {

/// `v` turned anticlockwise about the vertical, as seen from above.
inline Vec3 turn(Vec3 v, float degrees) {
  const float angle = degrees * std::numbers::pi_v<float> / 180;
  return {v.x * std::cos(angle) + v.z * std::sin(angle), v.y, v.z * std::cos(angle) - v.x * std::sin(angle)};
}

class Scene {
 public:
  /// A one-sided sheet, centred on `at`.
  Scene& floor(float width, float depth, Vec3 at = {}) {
    const float x = width / 2;
    const float z = depth / 2;
    return quad("Floor", at + Vec3{-x, 0, -z}, at + Vec3{-x, 0, z}, at + Vec3{x, 0, z}, at + Vec3{x, 0, -z});
  }

  /// A closed box, the middle of whose underside is `at`.
  Scene& box(std::string name, Vec3 size, Vec3 at = {}, std::string material = "Plain", float yaw = 0) {
    return add(boxMesh(std::move(name), std::move(material), {at + kUp * (size.y / 2), size, yaw}));
  }

  /// Corners go anticlockwise as seen from the front.
  Scene& quad(std::string name, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    return add({std::move(name), "Plain", {a, b, c, d}, {0, 1, 2, 0, 2, 3}});
  }

  Scene& add(Mesh mesh) {
    level_.meshes.push_back(std::move(mesh));
    return *this;
  }

  /// Turns everything so far about the origin.
  Scene& turned(float degrees) {
    for (Mesh& mesh : level_.meshes)
      for (Vec3& vertex : mesh.vertices) vertex = turn(vertex, degrees);
    return *this;
  }

  Scene& moved(Vec3 by) {
    for (Mesh& mesh : level_.meshes)
      for (Vec3& vertex : mesh.vertices) vertex = vertex + by;
    return *this;
  }

  operator Level() const { return level_; }

 private:
  Level level_;
};

}  // namespace coverbake::test
