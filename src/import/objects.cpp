#include "import/objects.hpp"

#include <fmt/format.h>

#include <array>
#include <glm/matrix.hpp>
#include <utility>

#include "import/input.hpp"
#include "import/text.hpp"

namespace coverbake::detail {
namespace {

constexpr std::string_view kUnnamed = "unnamed";  // Not the file's name or a number, which would change the bake.
constexpr std::array kPropertyNames{"health", "body", "tags", "favour", "favor"};
constexpr std::uint32_t kUnused = ~0U;

/// From the file's space to the world's. Z up becomes (x, z, -y).
glm::dmat4 toWorld(const Source& source, const ImportOptions& options) {
  const Vec3 up = !options.up ? source.up : *options.up == UpAxis::z ? Vec3{0, 0, 1} : kUp;
  const Vec3 right = up.x == 0 ? Vec3{1, 0, 0} : Vec3{0, -up.x, 0};
  const Vec3 back = cross(right, up);
  const glm::dmat3 turn(right.x, up.x, back.x, right.y, up.y, back.y, right.z, up.z, back.z);
  return glm::dmat4(turn * (options.scale ? double{*options.scale} : source.unit));
}

Vec3 transformed(const glm::dmat4& transform, Vec3 v) {
  const glm::vec3 moved = transform * glm::dvec4(v.x, v.y, v.z, 1);
  return Vec3{moved.x, moved.y, moved.z} + Vec3{};  // Adding zero turns -0 to 0, which has other bytes.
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

Object inherit(const Source::Node& node, const Object* parent) {
  Object object{node.name, !node.name.empty()};
  if (!object.named) object.name = parent != nullptr ? parent->name : kUnnamed;
  if (parent != nullptr) object.properties = parent->properties;
  for (const char* name : kPropertyNames)
    if (const auto found = node.properties.find(name); found != node.properties.end())
      object.properties[name] = found->second;
  return object;
}

}  // namespace

void placeObjects(const std::filesystem::path& file, const Source& source, const ImportOptions& options,
                  std::vector<Object>& objects) {
  const std::size_t first = objects.size();
  const glm::dmat4 world = toWorld(source, options);
  std::vector<std::uint32_t> slots;
  for (const Source::Node& node : source.nodes) {
    Object object = inherit(node, node.parent ? &objects[first + *node.parent] : nullptr);
    if (node.parent) object.parent = first + *node.parent;
    const glm::dmat4 transform = world * node.transform;
    const bool mirrored = glm::determinant(glm::dmat3(transform)) < 0;

    for (const std::size_t index : node.parts) {
      const Source::Part& part = source.parts[index];
      Mesh mesh = placePart(part, source.pools[part.pool], transform, slots);
      if (mesh.indices.empty()) continue;
      if (mirrored != options.flip) reverse(mesh);
      for (const Vec3 vertex : mesh.vertices) {
        if (!isFinite(vertex))
          refuseDamaged(file, fmt::format("a vertex of {} is NaN or infinite", excerpt(object.name)));
        object.bounds.add(vertex);
      }
      object.meshes.push_back(std::move(mesh));
    }
    if (object.meshes.empty())
      for (const float x : {-1.F, 1.F})
        for (const float y : {-1.F, 1.F})
          for (const float z : {-1.F, 1.F}) object.bounds.add(transformed(transform, {x, y, z}));
    objects.push_back(std::move(object));
  }
}

}  // namespace coverbake::detail
