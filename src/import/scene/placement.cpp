#include "scene/placement.hpp"

#include <fmt/core.h>

#include <glm/matrix.hpp>
#include <numbers>
#include <utility>

#include "limits.hpp"
#include "mesh/shape.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

constexpr std::string_view kUnnamed = "unnamed";  // The file's name or a number would make the bake depend on them.
constexpr float kSmallestRoom = 2;                // Metres.

Vec3 directionOf(Axis axis) {
  constexpr std::array<Vec3, 6> kDirections{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
  return kDirections[static_cast<std::size_t>(axis)];
}

/// The matrix from the file's space to the world's. Z up becomes (x, z, -y) unless a front axis says otherwise.
glm::dmat4 toWorld(const Source& source, const ImportOptions& options, std::vector<std::string>& notes) {
  const Vec3 up = !options.up ? source.up : *options.up == UpAxis::z ? Vec3{0, 0, 1} : kUp;
  const Vec3 usualFront = cross(up.x == 0 ? Vec3{1, 0, 0} : Vec3{0, -up.x, 0}, up);
  Vec3 front = usualFront;
  if (options.front) {
    front = directionOf(*options.front);
    if (cross(up, front) == Vec3{})
      throw Failure(Failure::Blame::settings,
                    {"bad-setting", fmt::format("front lies along the up axis of {}", toUtf8(source.file)),
                     "name a level axis, or set up too"});
  } else if (source.front && up == source.up && dot(*source.front, up) == 0 && *source.front != usualFront) {
    front = *source.front;
    const char axis = usualFront.x != 0 ? 'x' : usualFront.y != 0 ? 'y' : 'z';
    if (!source.isLeftHanded)
      notes.push_back(fmt::format("the front axis of {} turns it by {} degrees; --front={}{} leaves it unturned",
                                  toUtf8(source.file), dot(front, usualFront) < 0 ? 180 : 90,
                                  usualFront.x + usualFront.y + usualFront.z < 0 ? "-" : "", axis));
  }
  if (source.isLeftHanded)
    notes.push_back(fmt::format("{} states left-handed axes, so it is mirrored", toUtf8(source.file)));
  const Vec3 right = source.isLeftHanded ? cross(front, up) : cross(up, front);
  const glm::dmat3 turn(right.x, up.x, front.x, right.y, up.y, front.y, right.z, up.z, front.z);
  return glm::dmat4(turn * (options.scale ? double{*options.scale} : source.unit));
}

/// Adds the node's object, or finds the one that it joins.
std::size_t objectFor(const Source::Node& node, std::optional<std::size_t> parent, Scene& scene) {
  std::vector<PlacedObject>& objects = scene.objects;
  if (parent && node.name.empty() && node.properties.empty() && node.kind == Source::Node::Kind::plain &&
      node.body == Source::Node::Body::none && node.hidden == objects[*parent].hidden &&
      objects[*parent].name != kUnnamed)
    return *parent;

  PlacedObject object{
      node.name, parent,      scene.files.size() - 1, scene.files.back().toWorld * node.transform, node.properties,
      node.kind, node.hidden, !node.name.empty()};
  if (object.name.empty()) object.name = parent ? objects[*parent].name : kUnnamed;
  if (parent) object.properties.insert(objects[*parent].properties.begin(), objects[*parent].properties.end());
  object.isBody = node.body != Source::Node::Body::none;
  object.body = object.isBody || !parent ? node.body : objects[*parent].body;
  objects.push_back(std::move(object));
  return objects.size() - 1;
}

/// Whether anything lies far enough below the middle of `sheet` to be the floor that it is the ceiling of.
bool isCeiling(const Bounds& sheet, std::span<const PlacedObject> objects) {
  const Vec3 centre = flat(middle(sheet));
  const Bounds below{centre - Vec3{0, kInfinity, 0}, centre + Vec3{0, sheet.min.y - kSmallestRoom, 0}};
  return std::ranges::any_of(objects, [&](const PlacedObject& other) { return other.looseBounds().overlaps(below); });
}

/// A double-sided material hides from the artist that a mirror left a solid inside out, or a floor face down.
void rightMirrored(PlacedObject& object, std::span<const PlacedObject> objects) {
  for (Mesh& mesh : object.meshes) {
    const Winding winding = windingOf(mesh);
    if (winding != Winding::insideOut &&
        (winding != Winding::down || object.meshes.size() > 1 || isCeiling(object.bounds(), objects)))
      continue;
    const Geometry& wrong = *mesh.instance->geometry;
    mesh.instance = makeInstance(std::make_shared<Geometry>(makeGeometry(wrong.vertices, wrong.indices, true)),
                                 transformOf(*mesh.instance));
  }
}

bool mirrors(const glm::dmat4& transform) { return glm::determinant(glm::dmat3(transform)) < 0; }

/// A submesh's geometry as it is, and then reversed. Each is null unless a node needs it.
using Windings = std::array<std::shared_ptr<Geometry>, 2>;

std::vector<Windings> makeGeometries(const Source& source, const glm::dmat4& toWorld, bool flip,
                                     const baker::Workers& workers) {
  std::vector<Windings> geometries(source.submeshes.size());
  std::size_t meshes = 0;
  for (const Source::Node& node : source.nodes) {
    checkLimit(source.file, meshes += node.submeshes.size(), kMaxMeshes, "meshes");
    const std::size_t winding = mirrors(toWorld * node.transform) != flip ? 1 : 0;
    for (const std::size_t submesh : node.submeshes)
      if (!geometries[submesh][winding]) geometries[submesh][winding] = std::make_shared<Geometry>();
  }
  workers.forEach(geometries.size(), [&](std::size_t index) {
    const Source::Submesh& submesh = source.submeshes[index];
    for (const std::size_t winding : {0, 1})
      if (const auto& geometry = geometries[index][winding])
        *geometry = makeGeometry(source.pools[submesh.pool], submesh.indices, winding == 1);
  });
  return geometries;
}

}  // namespace

Geometry makeGeometry(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices, bool reversed) {
  constexpr std::uint32_t kUnused = ~0U;
  Geometry geometry;
  if (indices.empty()) return geometry;
  // All the objects of an OBJ file index one list of vertices, of which each uses a short stretch.
  const auto [lowest, highest] = std::ranges::minmax(indices);
  std::vector<std::uint32_t> slots(highest - lowest + 1, kUnused);
  geometry.indices.reserve(indices.size());
  geometry.vertices.reserve(std::min(slots.size(), indices.size()));
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const std::array corners{indices[i], indices[i + (reversed ? 2 : 1)], indices[i + (reversed ? 1 : 2)]};
    if (cross(vertices[corners[1]] - vertices[corners[0]], vertices[corners[2]] - vertices[corners[0]]) == Vec3{})
      continue;
    for (const std::uint32_t corner : corners) {
      std::uint32_t& slot = slots[corner - lowest];
      if (slot == kUnused) {
        slot = static_cast<std::uint32_t>(geometry.vertices.size());
        geometry.vertices.push_back(vertices[corner]);
        // NaN would slip past the bounds, which are what is checked later.
        geometry.bounds.add(isFinite(vertices[corner]) ? vertices[corner] : Vec3{kInfinity, kInfinity, kInfinity});
      }
      geometry.indices.push_back(slot);
    }
  }
  return geometry;
}

std::shared_ptr<const Instance> makeInstance(std::shared_ptr<const Geometry> geometry, const glm::dmat4& transform) {
  Instance instance{std::move(geometry)};
  for (int row = 0; row < 3; ++row)
    for (int column = 0; column < 4; ++column) instance.transform[row][column] = transform[column][row];
  return std::make_shared<Instance>(std::move(instance));
}

glm::dmat4 transformOf(const Instance& instance) {
  glm::dmat4 transform(1);
  for (int row = 0; row < 3; ++row)
    for (int column = 0; column < 4; ++column) transform[column][row] = instance.transform[row][column];
  return transform;
}

Winding windingOf(const Mesh& mesh) {
  constexpr float kFloorShare = 0.7F;
  const MeshShape shape = measureShape(mesh);
  if (-shape.meanNormal.y > kFloorShare) return Winding::down;
  if (shape.thickness > 0) return Winding::outward;
  // A cube's side is three times its thickness.
  return shape.thickness < 0 && -3 * shape.thickness < kSmallestRoom ? Winding::insideOut : Winding::other;
}

void placeObjects(const Source& source, const ImportOptions& options, const baker::Workers& workers, Scene& scene,
                  std::vector<std::string>& notes) {
  scene.files.push_back({source.file, toWorld(source, options, notes)});
  const std::vector<Windings> geometries = makeGeometries(source, scene.files.back().toWorld, options.flip, workers);
  std::vector<std::size_t> objectOf, suspects;
  for (const Source::Node& node : source.nodes) {
    objectOf.push_back(objectFor(node, node.parent ? std::optional(objectOf[*node.parent]) : std::nullopt, scene));
    PlacedObject& object = scene.objects[objectOf.back()];
    const glm::dmat4 transform = scene.files.back().toWorld * node.transform;
    const bool mirrored = mirrors(transform);
    const bool reversed = mirrored != options.flip;
    for (const std::size_t index : node.submeshes) {
      const Source::Submesh& submesh = source.submeshes[index];
      const Source::Material& material = source.materials[submesh.material];
      const auto& geometry = geometries[index][reversed ? 1 : 0];
      if (geometry->indices.empty()) continue;

      Mesh& mesh = object.meshes.emplace_back(Mesh{.object = object.name,
                                                   .material = material.name,
                                                   .groups = submesh.groups,
                                                   .instance = makeInstance(geometry, transform)});
      if (const Bounds box = looseBounds(mesh); !isFinite(geometry->bounds.max) || !isFinite(box.max - box.min))
        refuseDamaged(source.file, fmt::format("a vertex of {} is NaN or infinite", excerpt(object.name)));
      object.isGroup = false;
      if (options.nameRules) {
        mesh.opacity = material.opacity;
        mesh.transparency = material.transparency;
      }
      if (material.warning && std::ranges::count(object.warnings, material.warning) == 0)
        object.warnings.push_back(material.warning);
      if (mirrored && material.doubleSided && (suspects.empty() || suspects.back() != objectOf.back()))
        suspects.push_back(objectOf.back());
    }
  }
  for (const std::size_t suspect : suspects) rightMirrored(scene.objects[suspect], scene.objects);
}

}  // namespace coverbake::importer
