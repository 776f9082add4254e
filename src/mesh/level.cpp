#include "coverbake/level.hpp"

#include <numbers>
#include <utility>

namespace coverbake {

Mesh boxMesh(std::string object, std::string material, const Box& box) {
  const float yaw = box.yaw * std::numbers::pi_v<float> / 180;
  const Vec3 alongX = Vec3{std::cos(yaw), 0, -std::sin(yaw)} * box.size.x;
  const Vec3 alongZ = Vec3{std::sin(yaw), 0, std::cos(yaw)} * box.size.z;

  Mesh mesh{std::move(object), std::move(material)};
  for (const float z : {-0.5F, 0.5F})
    for (const float y : {-0.5F, 0.5F})
      for (const float x : {-0.5F, 0.5F})
        mesh.vertices.push_back(box.center + alongX * x + kUp * (box.size.y * y) + alongZ * z);
  mesh.indices = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                  2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
  return mesh;
}

}  // namespace coverbake
