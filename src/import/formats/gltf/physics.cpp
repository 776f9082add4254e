#include "formats/gltf/physics.hpp"

#include <fmt/core.h>

#include <numbers>

#include "text/words.hpp"

namespace coverbake::importer {
namespace {

constexpr const char* kOmiBody = "OMI_physics_body";
constexpr const char* kOmiShapes = "OMI_physics_shape";
constexpr const char* kKhrBody = "KHR_physics_rigid_bodies";
constexpr const char* kKhrShapes = "KHR_implicit_shapes";

constexpr int kSidesRound = 16;
constexpr int kRingsPerCap = 4;

void addRing(std::vector<Vec3>& points, double radius, double height) {
  for (int side = 0; side < kSidesRound; ++side) {
    const double angle = 2 * std::numbers::pi * side / kSidesRound;
    points.push_back({static_cast<float>(radius * std::cos(angle)), static_cast<float>(height),
                      static_cast<float>(radius * std::sin(angle))});
  }
}

/// Half of a sphere about (0, `centre`, 0). It bulges upward if `way` is 1, and downward if that is -1.
void addCap(std::vector<Vec3>& points, double radius, double centre, double way) {
  for (int ring = 0; ring <= kRingsPerCap; ++ring) {
    const double angle = std::numbers::pi / 2 * ring / kRingsPerCap;
    addRing(points, ring < kRingsPerCap ? radius * std::cos(angle) : 0, centre + way * radius * std::sin(angle));
  }
}

/// Points whose hull is the shape, or none if its type is unknown. The defaults are those of the extensions.
std::vector<Vec3> pointsOf(const std::string& type, const Extension& measures, bool isOmi) {
  const double radius = measures["radius"].number(0.5);
  std::vector<Vec3> points;
  if (type == "box") {
    const auto side = [&](int axis) { return static_cast<float>(measures["size"].item(axis).number(1)); };
    points = boxMesh({}, {}, {{}, {side(0), side(1), side(2)}}).vertices;
  } else if (type == "sphere") {
    for (const double way : {-1, 1}) addCap(points, radius, 0, way);
  } else if (type == "cylinder" || type == "capsule") {
    // Godot writes one radius, and a capsule's whole height. Later drafts give two, and the height between the caps.
    const bool isWholeHeight = type == "cylinder" || measures["radius"];
    double half = measures["height"].number(!isOmi ? 0.5 : isWholeHeight ? 2 : 1) / 2;
    if (type == "capsule" && isWholeHeight) half = std::max(half - radius, 0.0);
    for (const double way : {-1, 1}) {
      const double end = measures[way > 0 ? "radiusTop" : "radiusBottom"].number(isOmi ? radius : 0.25);
      if (type == "capsule")
        addCap(points, end, way * half, way);
      else
        addRing(points, end, way * half);
    }
  }
  return points;
}

}  // namespace

std::vector<std::size_t> GltfPhysics::meshShape(int mesh, bool convex) {
  if (!convex) return meshes_.submeshesOf(mesh);
  if (!hulls_.contains(mesh)) {
    std::vector<Vec3> points;
    for (const std::size_t submesh : meshes_.submeshesOf(mesh))
      for (const std::uint32_t index : source_.submeshes[submesh].indices)
        points.push_back(source_.pools[source_.submeshes[submesh].pool][index]);
    hulls_[mesh] = meshes_.addHull(std::move(points));
  }
  return {hulls_[mesh]};
}

std::vector<std::size_t> GltfPhysics::shape(const std::string& extension, int index) {
  const auto [known, isNew] = shapes_.try_emplace({extension, index});
  if (!isNew) return known->second;
  const Extension entry = Extension(model_.extensions, extension)["shapes"].item(index);
  if (!entry) refuseDamaged(source_.file, "it names a physics shape that does not exist");
  const std::string type = entry["type"].text();
  if (entry[type]["mesh"]) return known->second = meshShape(entry[type]["mesh"].index(), type != "trimesh");
  if (std::vector<Vec3> points = pointsOf(type, entry[type], extension == kOmiShapes); !points.empty())
    return known->second = {meshes_.addHull(std::move(points))};
  source_.warnOnce("unread-surfaces",
                   fmt::format("has a physics shape of the type {}, which is left out", excerpt(type)),
                   "use a box, a sphere, a capsule, a cylinder or a mesh");
  return {};
}

std::vector<std::size_t> GltfPhysics::colliderOf(const tinygltf::Node& node) {
  if (const int index = Extension(node.extensions, kOmiBody)["collider"]["shape"].index(); index >= 0)
    return shape(kOmiShapes, index);
  const Extension geometry = Extension(node.extensions, kKhrBody)["collider"]["geometry"];
  if (geometry["shape"]) return shape(kKhrShapes, geometry["shape"].index());
  const int mesh = geometry["node"] ? itemAt(source_.file, model_.nodes, geometry["node"].index(), "a node").mesh
                                    : geometry["mesh"].index();
  return mesh < 0 ? std::vector<std::size_t>{} : meshShape(mesh, geometry["convexHull"].truth(false));
}

}  // namespace coverbake::importer
