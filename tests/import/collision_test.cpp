// Collision meshes and physics shapes, and the visible objects that they stand for.
#include <catch2/catch.hpp>

#include "classify/rules.hpp"
#include "import/gltf.hpp"

namespace coverbake::test {
namespace {

Mesh hull(std::string name, Vec3 centre = {0, 1, 0}) {
  return boxMesh(std::move(name), "Collision", {centre, {4, 2, 1}});
}

Mesh joined(Mesh first, const Mesh& second) {
  for (const std::uint32_t index : second.indices)
    first.indices.push_back(index + static_cast<std::uint32_t>(first.vertices.size()));
  first.vertices.insert(first.vertices.end(), second.vertices.begin(), second.vertices.end());
  return first;
}

TEST_CASE("a collision mesh stops bodies for the visible one that it is named for, and takes its material and health") {
  const auto [visible, collision] = GENERATE(table<std::string, std::string>({{"Wall", "UCX_Wall"},
                                                                              {"Wall", "UBX_Wall_01"},
                                                                              {"Wall", "usp_wall"},
                                                                              {"Wall_2", "UCP_Wall_2"},
                                                                              {"Wall_2", "UCX_Wall_2_00"},
                                                                              {"Wall.001", "UCX_Wall_00.001"},
                                                                              {"Wall", "UCX_Wall.001"},
                                                                              {"Wall_LOD0", "UCX_Wall"},
                                                                              {"kit:Wall", "kit:UCX_Wall"},
                                                                              {"kit:Wall", "UCX_Wall"},
                                                                              {"Wall", "Wall-colonly"},
                                                                              {"Wall", "Wall_Collider"}}));
  CAPTURE(collision);
  Gltf gltf;
  gltf.addObject(hull(collision));
  gltf.addObject(barrier(visible), {{"extras", {{"health", 30}}}});
  gltf.addObject(barrier("Wall_9"));
  const ImportedLevel imported = gltf.import();
  CHECK(namesOf(withRole(imported.level, Role::collision)) == Words{visible + "/Brick"});
  CHECK(shapeOf(withRole(imported.level, Role::collision)).volume == Approx(8));
  CHECK(namesOf(withRole(imported.level, Role::visual)) == Words{visible + "/Brick"});
  CHECK(namesOf(withRole(imported.level, Role::object)) == Words{"Wall_9/Brick"});
  CHECK(imported.level.meshes.at(0).health == 30);
  CHECK(imported.warnings.empty());
  CHECK(shapeOf(withRole(gltf.import({.nameRules = false}).level, Role::object)).volume == Approx(8 + 2 + 2));
}

TEST_CASE("each hull takes the material that lies inside it") {
  const Sandbox box;
  box.writeObj("a.obj", {{barrier("Cart", "Wood"), boxMesh("Cart", "Hay", {{10, 1, 0}, {1, 1, 1}}), hull("UCX_Cart_00"),
                          hull("UCX_Cart_01", {10, 1, 0})}});
  const Level hulls = withRole(importFrom(box, {"a.obj"}).level, Role::collision);
  REQUIRE(hulls.meshes.size() == 2);
  CHECK(hulls.meshes[0].material == "Wood");
  CHECK(hulls.meshes[1].material == "Hay");
}

TEST_CASE("a flat Unreal collider has no hull, so it keeps its triangles and faces both ways") {
  Gltf gltf;
  gltf.addObject(barrier());
  gltf.addObject({"UCX_Sheet", "", {{0, 0, 0}, {0, 0, 3}, {2, 0, 3}, {2, 0, 0}}, {0, 1, 2, 0, 2, 3}});
  const Shape sheet = shapeOf(withRole(gltf.import().level, Role::collision));
  CHECK(sheet.area == Approx(12));
  CHECK(sheet.upwardArea == 0);
}

TEST_CASE("an Unreal collider is the convex hull of each of its pieces, however they are wound") {
  // The two posts share an edge, and the first has a corner pushed in.
  Mesh dented = boxMesh("UCX_Gate", "", {{0, 1, 0}, {2, 2, 2}});
  dented.vertices.push_back({0, 1, 0});
  const std::vector<std::uint32_t> face(dented.indices.begin(), dented.indices.begin() + 3);
  dented.indices[2] = 8;
  dented.indices.insert(dented.indices.end(), {face[1], face[2], 8, face[2], face[0], 8});
  Mesh posts = joined(dented, boxMesh("", "", {{2, 1, 2}, {2, 2, 2}}));
  if (GENERATE(false, true)) std::reverse(posts.indices.begin(), posts.indices.end());
  Gltf gltf;
  gltf.addObject(barrier("Gate"));
  gltf.addObject(posts, {{"scale", {GENERATE(1, -1), 1, 1}}});
  CHECK(shapeOf(withRole(gltf.import().level, Role::collision)).volume == Approx(16));
}

TEST_CASE("a hull that Unreal 4 left under the root goes to its owner") {
  Gltf gltf;
  const std::size_t finest = gltf.addObject(barrier("Wall_LOD0"), {{"translation", {1, 0, 0}}});
  gltf.addObject(barrier("UCX_Wall_LOD0"), {{"translation", {1, 0, 0}}});
  gltf.add("nodes", {{"name", "Wall"}, {"children", {finest}}, {"translation", {20, 0, 5}}});
  const Level level = gltf.import().level;
  checkBounds(shapeOf(withRole(level, Role::collision)).bounds, shapeOf(withRole(level, Role::visual)).bounds);
}

TEST_CASE("a Godot collision node belongs to its parent, and replaces its collision unless it is small") {
  const std::string name = GENERATE(as<std::string>{}, "C-colonly", "C -colonly.003", "C_ColOnly", "C$convcolonly2");
  const double scale = GENERATE(1.0, 0.1);
  Gltf gltf;
  gltf.addObject(barrier("Cargo", "Metal"), {{"children", {1}}});
  gltf.addObject(hull(name), {{"scale", {scale, scale, scale}}});
  const Level level = gltf.import().level;
  CHECK(namesOf(level) == Words{"Cargo/Metal"});
  CHECK(level.meshes.at(0).role == (scale == 1 ? Role::visual : Role::object));
  CHECK(level.meshes.at(1).role == Role::collision);
}

TEST_CASE("a collider with no visible object hides nobody, unless its whole file is colliders") {
  Gltf gltf;
  gltf.addObject(hull(GENERATE("Lone-colonly", "UCX_Nothing")));
  gltf.addObject(barrier("Trigger", ""));
  CHECK(gltf.import().level.meshes.at(0).role == Role::object);
  gltf.addObject(barrier());
  CHECK(gltf.import().level.meshes.at(0).role == Role::collision);
}

TEST_CASE("the hull of what is not there is not there either") {
  Gltf gltf;
  gltf.addObject(barrier());
  gltf.addObject(boxMesh("Actor_7", "M_SkyDome", {{}, {900, 900, 900}}));
  gltf.addObject(boxMesh("UCX_Actor_7", "", {{}, {900, 900, 900}}));
  CHECK(classOf(withRole(gltf.import().level, Role::collision).meshes.at(0), {}).ignored);
}

TEST_CASE("glTF physics shapes stop bodies, and triggers do not") {
  const auto [extension, shape, size] = GENERATE(table<std::string, const char*, Vec3>({
      {"OMI", R"({"type": "box", "box": {"size": [4, 1, 2]}})", {4, 1, 2}},
      {"OMI", R"({"type": "sphere"})", {1, 1, 1}},
      {"OMI", R"({"type": "capsule", "capsule": {"radius": 0.5, "height": 3}})", {1, 3, 1}},
      {"OMI", R"({"type": "capsule", "capsule": {"radiusTop": 0.5, "radiusBottom": 0.5, "height": 3}})", {1, 4, 1}},
      {"OMI", R"({"type": "convex", "convex": {"mesh": 1}})", {4, 2, 1}},
      {"OMI", R"({"type": "trimesh", "trimesh": {"mesh": 1}})", {4, 2, 1}},
      {"KHR", R"({"type": "cylinder", "cylinder": {"radiusTop": 1, "radiusBottom": 1, "height": 3}})", {2, 3, 2}},
  }));
  CAPTURE(shape);
  const bool isOmi = extension == "OMI";
  Gltf gltf;
  gltf.addObject(barrier());
  gltf.addMesh(hull("", {}));
  gltf.document["extensions"][isOmi ? "OMI_physics_shape" : "KHR_implicit_shapes"]["shapes"] =
      json::array({json::parse(shape)});
  const json geometry = isOmi ? json{{"shape", 0}} : json{{"geometry", {{"shape", 0}}}};
  for (const char* use : {"collider", "trigger"})
    gltf.add("nodes", {{"name", use},
                       {"translation", {use[0] == 'c' ? 10 : 20, 0, 0}},
                       {"extensions", {{isOmi ? "OMI_physics_body" : "KHR_physics_rigid_bodies", {{use, geometry}}}}}});
  const Shape collider = shapeOf(withRole(gltf.import().level, Role::collision));
  checkBounds(collider.bounds, {Vec3{10, 0, 0} - size / 2, Vec3{10, 0, 0} + size / 2});
  CHECK(collider.volume > 0.45 * size.x * size.y * size.z);
  CHECK(gltf.import({.nameRules = false}).level.meshes.size() == 1);
}

TEST_CASE("a physics shape stands for the mesh beside it under the same body") {
  Gltf gltf;
  gltf.addObject(barrier(), {{"extras", {{"health", 9}}}});
  gltf.document["extensions"]["OMI_physics_shape"]["shapes"] = {{{"type", "box"}, {"box", {{"size", {4, 1, 0.5}}}}}};
  gltf.add("nodes", {{"name", "CollisionShape3D"},
                     {"translation", {0, 0.5, 0}},
                     {"extensions", {{"OMI_physics_body", {{"collider", {{"shape", 0}}}}}}}});
  gltf.add("nodes", {{"name", "StaticBody3D"}, {"children", {0, 1}}});
  const Level level = gltf.import().level;
  CHECK(namesOf(level) == Words{"Barrier/Brick"});
  CHECK(level.meshes.at(0).role == Role::visual);
  CHECK((level.meshes.at(1).role == Role::collision && level.meshes[1].health == 9));
}

}  // namespace
}  // namespace coverbake::test
