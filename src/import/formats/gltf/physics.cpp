#include "formats/gltf/physics.hpp"

#include <numbers>

namespace coverbake::importer {
namespace {

constexpr const char* kOmiBody = "OMI_physics_body";
constexpr const char* kOmiShapes = "OMI_physics_shape";
constexpr const char* kOmiCollider = "OMI_collider";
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
    // The first draft of OMI_collider gives half of each side.
    const auto side = [&](int axis) {
      return static_cast<float>(measures["size"].item(axis).number(2 * measures["extents"].item(axis).number(0.5)));
    };
    points = boxMesh({}, {}, {{}, {side(0), side(1), side(2)}}).vertices;
  } else if (type == "sphere") {
    for (const double way : {-1, 1}) addCap(points, radius, 0, way);
  } else if (type == "cylinder" || type == "capsule") {
    // Godot writes one radius, and a capsule's whole height, as OMI_collider does. Later drafts give two, and the
    // height between the caps.
    const bool isWholeHeight = type == "cylinder" || measures["radius"] || measures["type"];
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

std::size_t GltfPhysics::hullOf(std::span<const Source::Node> shapes) {
  std::vector<Vec3> points;
  for (const Source::Node& shape : shapes)
    for (const std::size_t submesh : shape.submeshes)
      for (const std::uint32_t index : source_.submeshes[submesh].indices) {
        const Vec3 point = source_.pools[source_.submeshes[submesh].pool][index];
        const glm::vec3 placed = shape.transform * glm::dvec4(point.x, point.y, point.z, 1);
        points.push_back({placed.x, placed.y, placed.z});
        checkLimit(source_.file, points.size() / 3, kMaxTriangles, "triangles");
      }
  return meshes_.addHull(std::move(points));
}

/// `entry` is an item of one of the document's lists of shapes. OMI_collider keeps its measures beside its type.
void GltfPhysics::addListedShape(const Extension& entry, Kind kind, bool isOmi, Shapes& shapes) {
  if (!entry) refuseDamaged(source_.file, "it names a physics shape that does not exist");
  const auto [known, isNew] = listed_.try_emplace(entry.address());
  if (isNew) {
    const std::string type = entry["type"].text();
    const Extension measures = entry[type] && type != "mesh" ? entry[type] : entry;
    if (measures["mesh"]) {
      const Source::Node mesh{.submeshes = meshes_.submeshesOf(measures["mesh"].index())};
      known->second = type == "trimesh" || type == "mesh" ? mesh.submeshes : std::vector{hullOf({&mesh, 1})};
    } else if (std::vector<Vec3> points = pointsOf(type, measures, isOmi); !points.empty()) {
      known->second = {meshes_.addHull(std::move(points))};
    }
  }
  const bool isLost = known->second.empty() && kind == Kind::physicsShape;
  shapes.push_back({.submeshes = known->second, .kind = isLost ? Kind::lostShape : kind});
}

void GltfPhysics::addMeshesUnder(int node, const glm::dmat4& transform, std::size_t depth, Shapes& shapes) {
  checkLimit(source_.file, depth, kMaxNesting, "levels of nesting");
  checkLimit(source_.file, ++nodesVisited_, kMaxNodes, "objects");
  const tinygltf::Node& entry = itemAt(source_.file, model_.nodes, node, "a node");
  if (entry.mesh >= 0) shapes.push_back({.transform = transform, .submeshes = meshes_.submeshesOf(entry.mesh)});
  for (const int child : entry.children)
    addMeshesUnder(child, transform * localTransform(itemAt(source_.file, model_.nodes, child, "a node")), depth + 1,
                   shapes);
}

/// A geometry of KHR_physics_rigid_bodies is a listed shape, a mesh, or a node with all that is under it.
void GltfPhysics::addGeometry(const Extension& geometry, Kind kind, Shapes& shapes) {
  if (geometry["shape"])
    return addListedShape(Extension(model_.extensions, kKhrShapes)["shapes"].item(geometry["shape"].index()), kind,
                          false, shapes);
  Shapes pieces;
  if (geometry["node"]) addMeshesUnder(geometry["node"].index(), glm::dmat4(1), 1, pieces);
  if (geometry["mesh"]) pieces.push_back({.submeshes = meshes_.submeshesOf(geometry["mesh"].index())});
  if (geometry["convexHull"].truth(false) && !pieces.empty()) {
    const auto [hull, isNew] = geometryHulls_.try_emplace({geometry["node"].index(), geometry["mesh"].index()});
    if (isNew) hull->second = hullOf(pieces);
    pieces = {{.submeshes = {hull->second}}};
  }
  for (Source::Node& piece : pieces) shapes.emplace_back(std::move(piece)).kind = kind;
}

/// A node names one of the document's colliders, or in the first draft holds its own.
Extension GltfPhysics::olderCollider(const tinygltf::Node& node) const {
  const Extension own(node.extensions, kOmiCollider);
  return own["collider"] ? Extension(model_.extensions, kOmiCollider)["colliders"].item(own["collider"].index()) : own;
}

Source::Node::Body GltfPhysics::bodyOf(const tinygltf::Node& node) const {
  using Body = Source::Node::Body;
  const Extension omi(node.extensions, kOmiBody);
  const Extension khr(node.extensions, kKhrBody);
  // Earlier drafts put the type beside the motion, and not in it.
  const std::string type = omi["motion"] ? omi["motion"]["type"].text() : omi["type"].text();
  if (type == "static") return Body::fixed;
  if (type == "trigger") return Body::trigger;
  if (!type.empty() || khr["motion"]) return Body::moving;
  if (omi["collider"] || khr["collider"]) return Body::none;
  return omi["trigger"] || khr["trigger"] || olderCollider(node)["isTrigger"].truth(false) ? Body::trigger : Body::none;
}

std::vector<Source::Node> GltfPhysics::shapesOf(const tinygltf::Node& node) {
  Shapes shapes;
  const Extension omi(node.extensions, kOmiBody);
  const Extension omiShapes = Extension(model_.extensions, kOmiShapes)["shapes"];
  for (const auto& [key, kind] : {std::pair{"collider", Kind::physicsShape}, {"trigger", Kind::triggerShape}}) {
    // An index of -1 stands for no shape.
    if (const Extension index = omi[key]["shape"]; index.number(-1) >= 0)
      addListedShape(omiShapes.item(index.index()), kind, true, shapes);
    addGeometry(Extension(node.extensions, kKhrBody)[key]["geometry"], kind, shapes);
  }
  // An earlier draft names the shape in an extension of its own.
  if (const Extension index = Extension(node.extensions, kOmiShapes)["shape"])
    addListedShape(omiShapes.item(index.index()), Kind::physicsShape, true, shapes);
  if (const Extension older = olderCollider(node))
    addListedShape(older, older["isTrigger"].truth(false) ? Kind::triggerShape : Kind::physicsShape, true, shapes);
  return shapes;
}

}  // namespace coverbake::importer
