// Hidden objects, levels of detail, decals, groups and properties, and meshes that are kept once.
#include <catch2/catch.hpp>

#include "coverbake/bake.hpp"
#include "coverbake/live.hpp"
#include "import/gltf.hpp"
#include "support/scene.hpp"

namespace coverbake::test {
namespace {

using Catch::Contains;

TEST_CASE("a hidden glTF node hides its children") {
  Gltf gltf;
  gltf.addObject(barrier("Seen"));
  const std::size_t child = gltf.addObject(barrier("Child"));
  gltf.addObject(barrier("Off"),
                 {{"children", {child}}, {"extensions", {{"KHR_node_visibility", {{"visible", false}}}}}});
  gltf.document["extensionsRequired"] = {"KHR_node_visibility"};
  CHECK(namesOf(withRole(gltf.import().level, Role::hidden)) == Words{"Child/Brick", "Off/Brick"});
  CHECK(withRole(gltf.import({.nameRules = false}).level, Role::hidden).meshes.empty());
}

TEST_CASE("a level of detail is coarse only where a finer one stands in its place") {
  Gltf gltf;
  for (const char* name : {"A_LOD1", "A_LOD0", "A_lod2.001", "B", "B_LOD1", "C_LOD2", "C_LOD3", "Melod1", "Melod0"})
    gltf.addObject(barrier(name));
  gltf.addObject(barrier("A_LOD3"), {{"translation", {50, 0, 0}}});
  CHECK(namesOf(withRole(gltf.import().level, Role::coarseLod)) ==
        Words{"A_LOD1/Brick", "A_lod2.001/Brick", "B_LOD1/Brick", "C_LOD3/Brick"});
}

TEST_CASE("each copy in a row of modules keeps its finest level of detail, however its editor numbers it") {
  const Words suffixes = GENERATE(Words{"", "2", "3", "10"}, Words{"", "_1", "_2", "_3"},
                                  Words{"", ".001", ".002", ".003"}, Words{"", " (1)", "__2_", " (3)"});
  const std::string finest = GENERATE("Wall_LOD0", "Wall");
  Gltf gltf;
  for (std::size_t copy = 0; copy < suffixes.size(); ++copy) {
    gltf.addObject(barrier(finest + suffixes[copy], "Fine"), {{"translation", {4 * copy, 0, 0}}});
    gltf.addObject(barrier("Wall_LOD1" + suffixes[copy], "Coarse"), {{"translation", {4 * copy, 0, 0}}});
  }
  for (const Mesh& mesh : gltf.import().level.meshes) {
    CAPTURE(mesh.object);
    CHECK(mesh.role == (mesh.material == "Fine" ? Role::object : Role::coarseLod));
  }
}

TEST_CASE("a sheet is a decal only if a wall lies just behind all of it") {
  const auto [right, gap, role] = GENERATE(table<float, float, Role>(
      {{1, 0.01F, Role::decal}, {1, 0.2F, Role::object}, {1, 0, Role::object}, {3, 0.01F, Role::object}}));
  const float z = 0.25F + gap;
  const Sandbox box;
  box.writeObj("a.obj", Scene().add(barrier()).quad("Sheet", {-1, 0, z}, {right, 0, z}, {right, 1, z}, {-1, 1, z}));
  const Level level = importFrom(box, {"a.obj"}).level;
  CHECK(level.meshes.at(0).role == Role::object);
  CHECK(level.meshes.at(1).role == role);
}

TEST_CASE("our own exported points are no obstacles when they come back") {
  const Sandbox box;
  box.writeObj("a.obj", Scene().floor(20, 20).add(barrier()));
  box.succeed({"bake", "a.obj", "-o", "a.cover"});
  box.succeed({"export", "a.cover", "--format", "gltf", "-o", "points.gltf"});
  if (GENERATE(false, true)) box.write("points.gltf", replaced(box.read("points.gltf"), "\"cover_", "\"kit:cover_"));
  const ImportedLevel imported = importFrom(box, {"a.obj", "points.gltf"});
  CHECK(namesOf(imported.level) == Words{"Barrier/Brick", "Floor/Plain"});
  CHECK(imported.warnings.empty());
}

TEST_CASE("a mesh knows the groups above it, but no parent that has a mesh") {
  Gltf gltf;
  gltf.addObject(barrier("Child"));
  gltf.addObject(barrier("Parent"), {{"children", {0}}});
  gltf.add("nodes", {{"name", "Props"}, {"children", {1}}});
  const Level level = gltf.import().level;
  for (const Mesh& mesh : level.meshes) CHECK(mesh.groups == Words{"Props"});
}

TEST_CASE("each name on an OBJ's group line counts") {
  const Sandbox box;
  box.writeObj("a.obj", {{barrier("Props Wall"), barrier("Collision UCX_Wall")}});
  box.write("a.obj", replaced(box.read("a.obj"), "\no ", "\ng "));
  const Level level = importFrom(box, {"a.obj"}).level;
  CHECK(level.meshes.at(0).groups == Words{"Props", "Wall"});
  CHECK(level.meshes.at(0).role == Role::visual);
  CHECK(level.meshes.at(1).role == Role::collision);
}

TEST_CASE("an object's properties take the keys of a rule, and a wrong one is warned of") {
  Gltf gltf;
  gltf.addObject(barrier(), {{"extras", json::parse(R"({"Surface": "wood", "cover": 0, "door": true, "diggable": "no",
                                                        "tags": ["a", "b"], "favour": 0.5, "hides": 1, "other": 3})")}});
  const Rule rule = *gltf.import().level.meshes.at(0).properties;
  CHECK((rule.surface == "wood" && rule.cover == false && rule.door == true && rule.diggable == false));
  CHECK((rule.tags == Words{"a", "b"} && rule.favour == 0.5F && rule.hides == true && !rule.blocks && !rule.ignore));

  const auto [key, value] =
      GENERATE(table<std::string, std::string>({{"health", "1,000"}, {"cover", "maybe"}, {"surface", "cheese"}}));
  gltf.document["nodes"][0]["extras"] = {{key, value}};
  const Sandbox box;
  gltf.write(box);
  const std::vector files{box.path("a.gltf")};
  const ImportedLevel imported = importLevel(files, {}, {});
  REQUIRE(codesOf(imported.warnings) == Words{"bad-property"});
  CHECK_THAT(imported.warnings[0].message, Contains(key) && Contains(value));
  CHECK_FALSE(imported.level.meshes.at(0).health);
}

TEST_CASE("sharing meshes keeps each once, and changes no byte of a bake or of an edit") {
  Gltf gltf;
  gltf.addObject(Level(Scene().floor(70, 70)).meshes[0]);
  const std::size_t small = gltf.addMesh(boxMesh("", "Wood", {{0, 0.55F, 0}, {3, 1.1F, 0.5F}}));
  const std::size_t large = gltf.addMesh(boxMesh("", "Brick", {{0, 1.5F, 0}, {30, 3, 0.5F}}));
  for (int i = 0; i < 14; ++i)
    gltf.add("nodes", {{"name", "Prop" + std::to_string(i)},
                       {"mesh", i < 2 ? large : small},
                       {"translation", {i < 2 ? 0 : 4.5 * i - 33, 0, i < 2 ? 50 * i - 25 : i % 5 * 4 - 8}},
                       {"rotation", {0, std::sin(i * 0.1), 0, std::cos(i * 0.1)}},
                       {"scale", {i % 3 == 2 ? -1 : 1, 1, 1}}});
  const Level whole = gltf.import().level;
  const Level shared = gltf.import({.shareMeshes = true}).level;
  CHECK(std::ranges::none_of(whole.meshes, [](const Mesh& mesh) { return mesh.vertices.empty(); }));
  CHECK(std::ranges::count_if(shared.meshes, [](const Mesh& mesh) { return mesh.vertices.empty(); }) == 14);

  const Settings settings{.rules = {{.object = "Prop5", .health = 10}}};
  LiveLevel first(whole, settings);
  LiveLevel second(shared, settings);
  REQUIRE(first.snapshot().points().size() > 50);
  CHECK((first.snapshot().save() == second.snapshot().save()));
  for (LiveLevel* live : {&first, &second}) {
    live->move("Prop7", {3, 0, 1}).get();
    live->remove("Prop5").get();
  }
  CHECK((first.snapshot().save() == second.snapshot().save()));
}

TEST_CASE("the cache sees that an instance has moved") {
  Gltf gltf;
  gltf.addObject(Level(Scene().floor(30, 30)).meshes[0]);
  gltf.addObject(barrier());
  gltf.add("nodes", {{"name", "Twin"}, {"mesh", 1}, {"translation", {0, 0, 5}}});
  const Sandbox box;
  bake(gltf.import({.shareMeshes = true}).level, {}, {.cache = box.path()});
  gltf.document["nodes"][2]["translation"][0] = 1;
  const Level moved = gltf.import({.shareMeshes = true}).level;
  CHECK((bake(moved, {}, {.cache = box.path()}).world.save() == bake(moved, {}).world.save()));
  CHECK(bake(moved, {}, {.cache = box.path()}).report.tilesRebuilt == 0);
}

}  // namespace
}  // namespace coverbake::test
