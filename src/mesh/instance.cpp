#include "mesh/instance.hpp"

namespace coverbake {
namespace {

constexpr double kMillimetresPerMetre = 1000;
constexpr double kNoiseMetres = 1e-5;

/// Levels are built on grids, and each change of unit or axis on the way here adds rounding noise, which would break
/// ties between walls differently from one export to the next. What is all but a whole millimetre is made one.
float denoised(double metres) {
  constexpr double kFarthestMetres = 1e9;  // This keeps the conversion in range. NaN fails the test too.
  if (!(std::abs(metres) < kFarthestMetres)) return static_cast<float>(metres);
  const double millimetres = metres * kMillimetresPerMetre;
  const auto whole = static_cast<double>(static_cast<std::int64_t>(millimetres + std::copysign(0.5, metres)));
  if (std::abs(millimetres - whole) >= kNoiseMetres * kMillimetresPerMetre) return static_cast<float>(metres);
  return static_cast<float>(whole / kMillimetresPerMetre);
}

std::vector<Vec3> placeAll(const Instance& instance) {
  std::vector<Vec3> placed(instance.geometry->vertices.size());
  std::ranges::transform(instance.geometry->vertices, placed.begin(), [&](Vec3 v) { return instance.place(v); });
  return placed;
}

}  // namespace

Vec3 Instance::place(Vec3 vertex) const {
  const auto along = [&](const std::array<double, 4>& row) {
    return denoised((row[0] * vertex.x + row[1] * vertex.y) + (row[2] * vertex.z + row[3]));
  };
  return {along(transform[0]), along(transform[1]), along(transform[2])};
}

Bounds Instance::looseBounds() const {
  const Bounds& own = geometry->bounds;
  Bounds bounds;
  for (const float x : {own.min.x, own.max.x})
    for (const float y : {own.min.y, own.max.y})
      for (const float z : {own.min.z, own.max.z}) bounds.add(place({x, y, z}));
  return bounds;
}

inline namespace meshes {

Bounds looseBounds(const Mesh& mesh) {
  return isShared(mesh) ? mesh.instance->looseBounds() : PlacedMesh(mesh).bounds();
}

Bounds tightBounds(std::span<const Mesh> meshes) {
  Bounds all;
  for (const Mesh& mesh : meshes) addBounds(all, PlacedMesh(mesh).bounds());
  return all;
}

void unshare(Mesh& mesh) {
  if (isShared(mesh)) {
    mesh.vertices = placeAll(*mesh.instance);
    mesh.indices = mesh.instance->geometry->indices;
  }
  mesh.instance.reset();
}

void expand(Mesh& mesh) {
  if (!isShared(mesh)) return;
  Instance remembered = *mesh.instance;
  remembered.isExpanded = true;
  unshare(mesh);
  mesh.instance = std::make_shared<Instance>(std::move(remembered));
}

void dropStaleInstance(Mesh& mesh) {
  if (!mesh.instance || isShared(mesh)) return;
  if (mesh.indices != mesh.instance->geometry->indices || mesh.vertices != placeAll(*mesh.instance))
    mesh.instance.reset();
}

PlacedMesh::PlacedMesh(const Mesh& mesh) : mesh_(mesh) {
  if (isShared(mesh)) placed_ = placeAll(*mesh.instance);
}

Bounds PlacedMesh::bounds() const {
  Bounds bounds;
  for (const Vec3 vertex : vertices()) bounds.add(vertex);
  return bounds;
}

}  // namespace meshes
}  // namespace coverbake
