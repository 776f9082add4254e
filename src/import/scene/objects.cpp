#include "scene/objects.hpp"

#include <fmt/format.h>

#include <array>
#include <glm/matrix.hpp>
#include <utility>

#include "import/input.hpp"
#include "import/text.hpp"

namespace coverbake::importer {
namespace {

constexpr std::string_view kUnnamed = "unnamed";  // Not the file's name or a number, which would change the bake.
constexpr std::array kPropertyNames{"health", "body", "tags", "favour", "favor"};
constexpr float kSmallestRoom = 2;  // Metres.
constexpr std::uint32_t kUnused = ~0U;

/// From the file's space to the world's. Z up becomes (x, z, -y).
glm::dmat4 toWorld(const Source& source, const ImportOptions& options) {
  const Vec3 up = !options.up ? source.up : *options.up == UpAxis::z ? Vec3{0, 0, 1} : kUp;
  const Vec3 right = up.x == 0 ? Vec3{1, 0, 0} : Vec3{0, -up.x, 0};
  const Vec3 back = cross(right, up);
  const glm::dmat3 turn(right.x, up.x, back.x, right.y, up.y, back.y, right.z, up.z, back.z);
  return glm::dmat4(turn * (options.scale ? double{*options.scale} : source.unit));
}

/// Levels are built on grids, and each change of unit or axis on the way here adds rounding noise, which would break
/// ties between walls differently from one export to the next. What is all but a whole millimetre is made one.
float denoised(double metres) {
  constexpr double kGridPerMetre = 1000;
  constexpr double kNoise = 1e-5;    // Metres.
  constexpr double kFarthest = 1e9;  // Keeps the conversion in range. NaN fails the test too.
  if (!(std::abs(metres) < kFarthest)) return static_cast<float>(metres);
  const auto steps = static_cast<std::int64_t>(metres * kGridPerMetre + std::copysign(0.5, metres));
  const double onGrid = static_cast<double>(steps) / kGridPerMetre;
  return static_cast<float>(std::abs(metres - onGrid) < kNoise ? onGrid : metres);
}

Vec3 transformed(const glm::dmat4& transform, Vec3 v) {
  const glm::dvec4 moved = transform * glm::dvec4(v.x, v.y, v.z, 1);
  return {denoised(moved.x), denoised(moved.y), denoised(moved.z)};
}

void reverse(Mesh& mesh) {
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
}

/// Copies the part's triangles and the vertices that they use. `slots` is all `kUnused`, before and after.
Mesh placePart(const Source::Part& part, const std::vector<Vec3>& pool, const glm::dmat4& transform,
               std::vector<std::uint32_t>& slots) {
  if (slots.size() < pool.size()) slots.resize(pool.size(), kUnused);
  Mesh mesh{{}, part.material};
  mesh.indices.reserve(part.indices.size());
  mesh.vertices.reserve(std::min(pool.size(), part.indices.size()));
  for (std::size_t i = 0; i < part.indices.size(); i += 3) {
    const std::array corners{part.indices[i], part.indices[i + 1], part.indices[i + 2]};
    if (cross(pool[corners[1]] - pool[corners[0]], pool[corners[2]] - pool[corners[0]]) == Vec3{}) continue;
    for (const std::uint32_t corner : corners) {
      if (slots[corner] == kUnused) {
        slots[corner] = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.push_back(transformed(transform, pool[corner]));
      }
      mesh.indices.push_back(slots[corner]);
    }
  }
  for (const std::uint32_t corner : part.indices) slots[corner] = kUnused;
  return mesh;
}

/// Appends the node's object, or finds the one that it joins.
std::size_t objectFor(const Source::Node& node, std::optional<std::size_t> parent, std::vector<PlacedObject>& objects) {
  Properties properties;
  for (const char* name : kPropertyNames)
    if (const auto found = node.properties.find(name); found != node.properties.end()) properties.insert(*found);
  if (parent && node.name.empty() && properties.empty() && objects[*parent].name != kUnnamed) return *parent;

  PlacedObject object{node.name, parent};
  if (object.name.empty()) object.name = parent ? objects[*parent].name : kUnnamed;
  if (parent) properties.insert(objects[*parent].properties.begin(), objects[*parent].properties.end());
  object.properties = std::move(properties);
  objects.push_back(std::move(object));
  return objects.size() - 1;
}

void addMesh(const std::filesystem::path& file, Mesh mesh, PlacedObject& object) {
  if (object.meshes.empty()) object.bounds = {};
  for (const Vec3 vertex : mesh.vertices) {
    if (!isFinite(vertex)) refuseDamaged(file, fmt::format("a vertex of {} is NaN or infinite", excerpt(object.name)));
    object.bounds.add(vertex);
  }
  object.meshes.push_back(std::move(mesh));
}

/// Whether anything lies far enough below the middle of `sheet` to be the floor that it is the ceiling of.
bool isCeiling(const Bounds& sheet, std::span<const PlacedObject> objects) {
  const Vec3 centre = flat(middle(sheet));
  const Bounds below{centre - Vec3{0, kInfinity, 0}, centre + Vec3{0, sheet.min.y - kSmallestRoom, 0}};
  return std::ranges::any_of(
      objects, [&](const PlacedObject& other) { return !other.meshes.empty() && other.bounds.overlaps(below); });
}

/// A double-sided material hides from the artist that a mirror left a solid inside out, or a floor face down.
void rightMirrored(PlacedObject& object, std::span<const PlacedObject> objects) {
  for (Mesh& mesh : object.meshes) {
    const Winding winding = windingOf(mesh);
    if (winding == Winding::insideOut ||
        (winding == Winding::down && object.meshes.size() == 1 && !isCeiling(object.bounds, objects)))
      reverse(mesh);
  }
}

}  // namespace

Winding windingOf(const Mesh& mesh) {
  constexpr double kClosedShare = 0.01;  // The areas of a closed surface cancel, as vectors.
  constexpr double kFloorShare = 0.7;
  const auto wide = [&](Vec3 v) {
    return glm::dvec3(v.x, v.y, v.z) - glm::dvec3(mesh.vertices[0].x, mesh.vertices[0].y, mesh.vertices[0].z);
  };
  glm::dvec3 sum(0);
  double area = 0;
  double volume = 0;
  forEachTriangle(mesh, [&](Vec3 a, Vec3 b, Vec3 c) {
    const glm::dvec3 normal = glm::cross(wide(b) - wide(a), wide(c) - wide(a));
    sum += normal;
    area += glm::length(normal);
    volume += glm::dot(normal, wide(a));
  });
  if (glm::length(sum) >= kClosedShare * area) return -sum.y > kFloorShare * area ? Winding::down : Winding::other;
  if (volume >= 0) return Winding::outward;
  // These sums are twice the area and six times the volume, so this is the side of a cube as thick as the mesh.
  return -2 * volume / area < kSmallestRoom ? Winding::insideOut : Winding::other;
}

void placeObjects(const std::filesystem::path& file, const Source& source, const ImportOptions& options,
                  std::vector<PlacedObject>& objects) {
  const glm::dmat4 world = toWorld(source, options);
  std::vector<std::size_t> objectOf;
  std::vector<std::uint32_t> slots;
  std::vector<std::size_t> suspects;
  for (const Source::Node& node : source.nodes) {
    objectOf.push_back(objectFor(node, node.parent ? std::optional(objectOf[*node.parent]) : std::nullopt, objects));
    PlacedObject& object = objects[objectOf.back()];
    const glm::dmat4 transform = world * node.transform;
    const bool mirrored = glm::determinant(glm::dmat3(transform)) < 0;
    if (object.bounds.empty())
      for (const float x : {-1.F, 1.F})
        for (const float y : {-1.F, 1.F})
          for (const float z : {-1.F, 1.F}) object.bounds.add(transformed(transform, {x, y, z}));

    for (const std::size_t index : node.parts) {
      const Source::Part& part = source.parts[index];
      Mesh mesh = placePart(part, source.pools[part.pool], transform, slots);
      if (mesh.indices.empty()) continue;
      if (mirrored != options.flip) reverse(mesh);
      if (mirrored && part.doubleSided && (suspects.empty() || suspects.back() != objectOf.back()))
        suspects.push_back(objectOf.back());
      addMesh(file, std::move(mesh), object);
    }
  }
  for (const std::size_t suspect : suspects) rightMirrored(objects[suspect], objects);
}

}  // namespace coverbake::importer
