// What physics bodies say of the meshes under them, in files laid out as Godot exports them.
#include <catch2/catch.hpp>

#include "classify/rules.hpp"
#include "import/gltf.hpp"

namespace coverbake::test {
namespace {

using Catch::Contains;

/// Node 0 is a wall. Nodes 1 and 2 are a barrier's mesh and its shape, and node 3 is their body.
Gltf withBody(const std::string& name, const char* body) {
  Gltf gltf;
  gltf.addObject(barrier("Wall"), {{"translation", {0, 0, 9}}});
  gltf.addObject(barrier("MeshInstance3D17", ""));
  gltf.document["extensions"]["OMI_physics_shape"]["shapes"] = {{{"type", "box"}, {"box", {{"size", {4, 1, 0.5}}}}}};
  gltf.add("nodes", {{"name", "CollisionShape3D4"},
                     {"translation", {0, 0.5, 0}},
                     {"extensions", {{"OMI_physics_body", {{"collider", {{"shape", 0}}}}}}}});
  gltf.add("nodes", {{"name", name}, {"children", {1, 2}}, {"extensions", json::parse(body)}});
  return gltf;
}

constexpr const char* kStatic = R"({"OMI_physics_body": {"motion": {"type": "static"}}})";
constexpr const char* kArea = R"({"OMI_physics_body": {"trigger": {"nodes": [2]}}})";

std::string whatStops(const Level& level, std::string_view object) {
  bool blocks = false, hides = false;
  for (const Mesh& mesh : level.meshes) {
    blocks = blocks || (mesh.object == object && classOf(mesh, {}).blocks);
    hides = hides || (mesh.object == object && classOf(mesh, {}).hides);
  }
  return std::string(blocks ? "bodies " : "") + (hides ? "sight" : "");
}

TEST_CASE("a mesh takes its body's name, and is scenery only if that body is static") {
  const auto [body, stops] = GENERATE(table<const char*, std::string>({
      {kStatic, "bodies sight"},
      {R"({"OMI_physics_body": {"motion": {"type": "static"}}, "KHR_node_visibility": {"visible": false}})", "bodies "},
      {R"({"OMI_physics_body": {"motion": {"type": "kinematic"}}})", ""},
      {R"({"OMI_physics_body": {"motion": {"type": "dynamic"}}})", ""},
      {R"({"OMI_physics_body": {"type": "character"}})", ""},
      {R"({"KHR_physics_rigid_bodies": {"motion": {}}})", ""},
      {kArea, ""},
  }));
  CAPTURE(body);
  const ImportedLevel imported = withBody("Sandbags", body).import();
  CHECK(namesOf(imported.level) == Words{"Sandbags/", "Wall/Brick"});
  CHECK(whatStops(imported.level, "Sandbags") == stops);
  CHECK(classOf(imported.level.meshes.at(1), {}).surface.name == "sandbag");
  CHECK(appliesTo({.object = "MeshInstance3D17"}, imported.level.meshes.at(1)));
  CHECK(imported.warnings.empty());
}

TEST_CASE("an editor states whether a mesh collides, whatever its name and its shapes say") {
  const std::string name = GENERATE("Barrier", "Barrier_Collision", "Barrier-navmesh", "Barrier-noimp", "Barrier-col");
  const bool collides = GENERATE(false, true);
  const bool hasShape = GENERATE(false, true);
  CAPTURE(name, collides, hasShape);
  Gltf gltf = withBody("Body", kStatic);
  gltf.document["nodes"][1].update({{"name", name}, {"extras", {{"collides", collides}}}});
  // The shape is far smaller than the mesh, or else far from it.
  gltf.document["extensions"]["OMI_physics_shape"]["shapes"][0]["box"]["size"] = {0.5, 1, 0.5};
  if (!hasShape) gltf.document["nodes"][2]["translation"] = {20, 0, 0};

  const Level level = gltf.import().level;
  REQUIRE(level.meshes.size() == 3);
  CHECK(classOf(level.meshes[1], {}).blocks == collides);
  CHECK(classOf(level.meshes[1], {}).hides);
  CHECK(classOf(level.meshes[2], {}).blocks);
}

TEST_CASE("an object is known by its path, whose words are no evidence") {
  Gltf gltf;
  gltf.addObject(barrier("Crate", ""), {{"extras", {{"known_as", "Brick/Crate"}, {"health", 5}}}});
  gltf.addObject(barrier("Crate", ""), {{"extras", {{"known_as", "Metal/Crate"}, {"health", 5}}}});
  const ImportedLevel imported = gltf.import();
  CHECK(namesOf(imported.level) == Words{"Brick/Crate/", "Metal/Crate/"});
  CHECK(imported.warnings.empty());

  const Mesh& first = imported.level.meshes.at(0);
  Gltf plain;
  plain.addObject(barrier("Crate", ""));
  CHECK(classOf(first, {}).surface.name == classOf(plain.import().level.meshes.at(0), {}).surface.name);
  CHECK(appliesTo({.object = "Crate"}, first));
  CHECK(appliesTo({.object = "Brick/*"}, first));
  CHECK(!appliesTo({.object = "Metal/*"}, first));
}

TEST_CASE("a warning names the node whose shape the export dropped") {
  Gltf terrain = withBody("Terrain", kStatic);
  terrain.document["extensions"]["OMI_physics_shape"]["shapes"][0] = {{"type", ""}};
  Gltf zone = withBody("CB_Forbid", kArea);
  zone.document["nodes"][2].erase("extensions");
  checkBounds(zone.import().level.zones.at(0).bounds, {{-2, -0.1F, -0.25F}, {2, 1, 0.25F}});
  zone.document["nodes"][1].erase("mesh");
  CHECK(zone.import().level.zones.empty());

  for (const auto& [gltf, name] : {std::pair{terrain, "Terrain"}, {zone, "CB_Forbid"}}) {
    const std::vector<Diagnostic> warnings = gltf.import().warnings;
    REQUIRE(codesOf(warnings) == Words{"lost-shape"});
    CHECK_THAT(warnings[0].message, Contains(name));
  }
}

TEST_CASE("a collider may be a node with all that is under it") {
  const bool isHull = GENERATE(false, true);
  Gltf gltf;
  gltf.addObject(barrier("Wall"), {{"translation", {0, 0, 9}}});
  gltf.addObject(barrier("Front"), {{"translation", {0, 0, 1}}});
  gltf.addObject(barrier("Back"), {{"children", {1}}});
  gltf.add("nodes", {{"children", {2}}});
  const json collider{{"geometry", {{"node", 3}, {"convexHull", isHull}}}};
  gltf.add("nodes",
           {{"translation", {10, 0, 0}}, {"extensions", {{"KHR_physics_rigid_bodies", {{"collider", collider}}}}}});
  gltf.document["scenes"] = {{{"nodes", {0, 4}}}};
  const Shape shape = shapeOf(withRole(gltf.import().level, Role::collision));
  checkBounds(shape.bounds, {{8, 0, -0.25F}, {12, 1, 1.25F}});
  CHECK(shape.volume == Approx(isHull ? 6 : 4));
}

TEST_CASE("OMI_collider stops bodies, unless it is a trigger") {
  const auto [collider, size] = GENERATE(table<const char*, Vec3>({
      {R"({"type": "box", "size": [4, 1, 2]})", {4, 1, 2}},
      {R"({"type": "box", "extents": [2, 0.5, 1]})", {4, 1, 2}},
      {R"({"type": "capsule"})", {1, 2, 1}},
      {R"({"type": "hull", "mesh": 0})", {4, 1, 0.5F}},
  }));
  Gltf gltf;
  gltf.addObject(barrier());
  gltf.document["extensions"]["OMI_collider"]["colliders"] = json::array({json::parse(collider)});
  gltf.add("nodes", {{"translation", {10, 0, 0}}, {"extensions", {{"OMI_collider", {{"collider", 0}}}}}});
  const Bounds bounds = shapeOf(withRole(gltf.import().level, Role::collision)).bounds;
  CHECK(distance(bounds.max - bounds.min, size) < 1e-3F);
  gltf.document["extensions"]["OMI_collider"]["colliders"][0]["isTrigger"] = true;
  CHECK(gltf.import().level.meshes.size() == 1);
}

}  // namespace
}  // namespace coverbake::test
