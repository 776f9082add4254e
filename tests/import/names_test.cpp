// Markers, and what Godot does not import, both told by their names.
#include <catch2/catch.hpp>
#include <numbers>

#include "coverbake/live.hpp"
#include "import/gltf.hpp"
#include "support/scene.hpp"

namespace coverbake::test {
namespace {

using Catch::Contains;

Mesh hull(std::string name, Vec3 centre = {0, 1, 0}) {
  return boxMesh(std::move(name), "Collision", {centre, {4, 2, 1}});
}

TEST_CASE("what Godot does not import is left out, and names that only look like hints are solid") {
  Gltf gltf;
  gltf.addObject(barrier("Sketch-noimp"), {{"children", {1}}});
  for (const char* name : {"Child", "Ground-navmesh", "Walls-col", "A$noimp B", "Protocol", "Red-column", "Cover_Wall"})
    gltf.addObject(barrier(name));
  const ImportedLevel imported = gltf.import();
  CHECK(namesOf(imported.level) == Words{"Cover_Wall/Brick", "Protocol/Brick", "Red-column/Brick", "Walls-col/Brick"});
  CHECK_THAT(imported.notes.at(0), Contains("ignored") && Contains("A$noimp B, Child, Ground-navmesh, Sketch-noimp"));
}

TEST_CASE("markers become points and zones, and are not solid") {
  Gltf gltf;
  gltf.addObject(barrier());
  gltf.addObject(hull("CB_Point_B", {5, 3, 0}));
  gltf.add("nodes", {{"name", "CB_Point_A"},
                     {"translation", {1, 0, 2}},
                     {"extras", {{"body", "ogre"}, {"tags", {"gate", "guard"}}}}});
  gltf.addObject(hull("kit:cb_forbid.001"));
  gltf.add("nodes", {{"name", "CB_Tag_high_ground.002"}, {"scale", {3, 1, 2}}, {"extras", {{"favour", -0.5}}}});
  gltf.add("nodes", {{"name", "CB_Favour"}});
  const ImportedLevel imported = gltf.import();
  CHECK(namesOf(imported.level) == Words{"Barrier/Brick"});

  REQUIRE(imported.level.points.size() == 2);
  CHECK(imported.level.points[0].position == Vec3{1, 0, 2});
  CHECK(imported.level.points[0].body == "ogre");
  CHECK(imported.level.points[0].tags == Words{"gate", "guard"});
  CHECK(imported.level.points[1].position == Vec3{5, 2, 0});

  REQUIRE(imported.level.zones.size() == 3);
  CHECK(imported.level.zones[0].favour > 0);
  CHECK(imported.level.zones[1].tags == Words{"high_ground"});
  CHECK(imported.level.zones[1].favour == -0.5F);
  checkBounds(imported.level.zones[1].bounds, {{-3, -1.1F, -2}, {3, 1, 2}});
  CHECK(imported.level.zones[2].forbid);
  checkBounds(imported.level.zones[2].bounds, {{-2, -0.1F, -0.5F}, {2, 2, 0.5F}});

  const ImportedLevel plain = gltf.import({.nameRules = false});
  CHECK(plain.level.meshes.size() == 3);
  CHECK(plain.level.points.empty());
}

TEST_CASE("markers give seeds, closed and costly ground, and links") {
  Gltf gltf;
  gltf.addObject(barrier());
  const auto mark = [&](const char* name, Vec3 at, const nlohmann::json& extras = nlohmann::json::object()) {
    gltf.add("nodes", {{"name", name}, {"translation", {at.x, at.y, at.z}}, {"extras", extras}});
  };
  mark("CB_Seed.001", {1, 0, 2});
  mark("CB_Closed", {5, 0, 0});
  mark("CB_Zone_Marsh", {9, 0, 0}, {{"cost", 4}});
  // The copies of a pair are numbered in no order, so only their places can pair them.
  mark("CB_Link_Ladder_From", {0, 0, 5}, {{"cost", 3}, {"one_way", true}});
  mark("CB_Link_Ladder_From.001", {20, 0, 5});
  mark("CB_Link_Ladder_To", {20, 4, 4});
  mark("CB_Link_Ladder_To2", {0, 4, 4});
  mark("CB_Link_Lift_To", {0, 4, 5});
  const ImportedLevel imported = gltf.import();

  CHECK(imported.level.seeds == std::vector<Vec3>{{1, 0, 2}});
  REQUIRE(imported.level.zones.size() == 2);
  CHECK_FALSE(imported.level.zones[0].walkable);
  CHECK(imported.level.zones[1].cost == 4);
  CHECK(imported.level.links ==
        std::vector<Link>{{{0, 0, 5}, {0, 4, 4}, 3, true, "ladder"}, {{20, 0, 5}, {20, 4, 4}, 0, false, "ladder"}});
  CHECK(codesOf(imported.warnings) == Words{"unpaired-link"});
}

TEST_CASE("a bake and a live level obey the level's markers without being told of them") {
  Gltf gltf;
  gltf.addObject(Level(Scene().floor(20, 20)).meshes[0]);
  gltf.addObject(barrier());
  gltf.addObject(boxMesh("CB_Forbid", "", {{0, 1, 5}, {10, 2, 10}}));
  const Level level = gltf.import().level;
  const World world = bake(level, {}).world;
  REQUIRE_FALSE(world.points().empty());
  for (const Point* point : world.points()) CHECK(point->position.z < 0);
  CHECK((bake(LiveLevel(level, {}).level(), {}).world.save() == world.save()));
}

TEST_CASE("a copy of a marker gives the same tag") {
  Gltf gltf;
  gltf.addObject(barrier());
  gltf.addObject(hull("CB_Tag_high_ground" + GENERATE(as<std::string>{}, "2", "_1", "__1_", " (1)", ".001")));
  CHECK(gltf.import().level.zones.at(0).tags == Words{"high_ground"});
}

TEST_CASE("a zone turns with its marker, whether that is a mesh or an empty") {
  Gltf gltf;
  gltf.addObject(barrier());
  gltf.addObject(boxMesh("CB_Forbid_A", "", {{5, 1, 0}, {6, 2, 1}, 30}));
  const double half = std::numbers::pi / 12;
  gltf.add("nodes", {{"name", "CB_Forbid_B"},
                     {"translation", {5, 1, 0}},
                     {"scale", {3, 1, 0.5}},
                     {"rotation", {0, std::sin(half), 0, std::cos(half)}}});
  const ImportedLevel imported = gltf.import();
  REQUIRE(imported.level.zones.size() == 2);
  for (const Zone& zone : imported.level.zones) {
    CHECK(zone.yaw == Approx(30).margin(0.01));
    checkBounds(zone.bounds, {{2, -0.1F, -0.5F}, {8, 2, 0.5F}}, 1e-3F);
  }
}

TEST_CASE("names that are not UTF-8 cause a warning only if they can no longer be told apart") {
  const auto warningsWith = [](const std::string& second) {
    return codesOf(
        importText("a.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\no T\xfcr\nf 1 2 3\no " + second + "\nf 1 2 3\n").warnings);
  };
  CHECK(warningsWith("K\xfcste").empty());
  CHECK(warningsWith("T\xf6r") == Words{"shared-name"});
}

TEST_CASE("a mistyped marker stays solid, with a warning") {
  Gltf gltf;
  gltf.addObject(barrier("CB_Forbidden"));
  const ImportedLevel imported = gltf.import();
  CHECK(imported.level.meshes.size() == 1);
  CHECK(codesOf(imported.warnings) == Words{"unknown-marker"});
}

}  // namespace
}  // namespace coverbake::test
