// What a mesh is taken for, from its role, its material, its names and its shape, and how rules overrule that.
#include <catch2/catch.hpp>

#include "bake/baking.hpp"
#include "classify/rules.hpp"
#include "coverbake/live.hpp"

namespace coverbake::test {
namespace {

Mesh solid(std::string object, std::string material, Vec3 size = {4, 1.1F, 0.3F}) {
  return boxMesh(std::move(object), std::move(material), {kUp * (size.y / 2), size});
}

/// Upright cards that cross at the origin. One card alone is a flat sheet.
Mesh cards(std::string object, std::string material, int count = 1, float width = 3, float height = 1.2F) {
  Mesh mesh{std::move(object), std::move(material)};
  for (int i = 0; i < count; ++i) {
    const Vec3 half = turn({width / 2, 0, 0}, 180.F * static_cast<float>(i) / static_cast<float>(count));
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), {-half, half, half + kUp * height, -half + kUp * height});
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
  }
  return mesh;
}

Mesh level(std::string object, std::string material, float side = 20) {
  Mesh mesh = Level(Scene().floor(side, side)).meshes[0];
  mesh.object = std::move(object);
  mesh.material = std::move(material);
  return mesh;
}

Mesh onHill(Mesh mesh) {
  for (Vec3& vertex : mesh.vertices) vertex.y += vertex.x / 3;
  return mesh;
}

Mesh withoutBottom(Mesh box) {
  box.indices.erase(box.indices.begin() + 12, box.indices.begin() + 18);
  return box;
}

Mesh inward(Mesh mesh) {
  std::reverse(mesh.indices.begin(), mesh.indices.end());
  return mesh;
}

/// A pyramid that faces in stands for a dome.
Mesh dome(float radius) {
  return {"Shell",
          "Plain",
          {{0, radius, 0}, {radius, 0, 0}, {0, 0, radius}, {-radius, 0, 0}, {0, 0, -radius}},
          {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1}};
}

Mesh faint(Mesh mesh, float opacity, Transparency transparency = Transparency::blended) {
  mesh.opacity = opacity;
  mesh.transparency = transparency;
  return mesh;
}

Mesh withRole(Mesh mesh, Role role) {
  mesh.role = role;
  return mesh;
}

TEST_CASE("a mesh is taken for what its facts, its names and its shape say together") {
  constexpr Transparency kCutOut = Transparency::cutOut;
  const auto [mesh, wanted] = GENERATE_COPY(table<Mesh, std::string>({
      {solid("Wall", "M_OldBrick02"), "solid brick"},
      {solid("Wall", "Glass"), "solid glass"},
      {solid("Wall", "Concrete_Glass_Atlas"), "solid concrete"},
      {solid("Pane", "Concrete_Glass_Atlas", {2, 1, 0.01F}), "solid glass"},
      {faint(solid("Wall", "Brick"), 0.9F), "solid brick"},
      {faint(solid("A", "B", {2, 1, 0.02F}), 0.3F), "see_through glass"},
      {faint(solid("A", "B", {2, 2, 2}), 0.1F, Transparency::refracting), "see_through glass"},
      {faint(cards("A", "B"), 0.15F, kCutOut), "see_through solid"},
      {faint(cards("A", "B", 3, 1, 0.8F), 0.2F, kCutOut), "plant solid"},
      {faint(cards("A", "B", 4, 1, 1.2F), 0.6F, kCutOut), "plant solid"},
      {faint(cards("A", "B", 1, 1, 0.6F), 0.3F, kCutOut), "plant solid"},
      {faint(cards("A", "B", 1, 1, 1.1F), 0.3F, kCutOut), "see_through solid"},
      {faint(cards("A", "B", 8, 2, 1.5F), 0.5F, kCutOut), "solid foliage"},
      {cards("A", "textures/grass01", 2), "plant earth"},
      {cards("A", "Brick_Ivy"), "solid brick"},
      {cards("A", "Sea_Weed", 3, 4, 6), "solid foliage"},
      {cards("Cliff", "M_Grass", 1, 20, 9), "solid earth"},
      {onHill(cards("A", "Grass", 1, 30, 1)), "plant earth"},
      {cards("FX_Glint", "B"), "effect solid"},
      {level("A", "textures/base_fx/jumppad", 2), "solid solid"},
      {solid("NavMeshBoundsVolume", "B", {9, 9, 9}), "trigger solid"},
      {solid("KillZVolume_1", "B", {9, 9, 9}), "trigger solid"},
      {level("Lawn", "M_Grass"), "solid earth"},
      {solid("Bank", "M_Grass", {4, 1, 2}), "solid earth"},
      {cards("Fence", "MI_ChainLink"), "see_through solid"},
      {faint(cards("Fence", "MI_ChainLink"), 1), "solid solid"},
      {level("Plane", "MI_Water"), "water solid"},
      {level("River_Bed", "Sand"), "solid solid"},
      {level("Lake_Arena", "Mat_3"), "solid solid"},
      {solid("Water_Cooler", "Mat_3", {1, 2, 1}), "solid solid"},
      {solid("Trigger_01", "Material.003"), "trigger solid"},
      {solid("Trigger_Boss", "", {4, 3, 4}), "trigger solid"},
      {solid("Trigger_01", "Stone"), "solid stone"},
      {solid("Trigger_01", "Ziegel"), "solid solid"},
      {solid("Trigger_Room_Wall", "B", {4, 3, 4}), "solid solid"},
      {solid("Invisible_Man_Statue", "B"), "solid solid"},
      {solid("InvisibleWall_3", "Red"), "clip solid"},
      {solid("Counter", "M_ParticleBoard", {2, 1, 0.02F}), "solid solid"},
      {cards("Wall", "M_Brick_Decal"), "solid brick"},
      {level("Street", "M_Asphalt_Puddles"), "solid solid"},
      {solid("Glass_Factory_Wall", "Material_3"), "solid solid"},
      {withoutBottom(solid("Glass_Factory_Wall", "Material_3")), "solid solid"},
      {solid("Glass_Wall", "Material_3", {4, 3, 0.02F}), "solid glass"},
      {cards("ChainLink", "M_Steel"), "see_through metal"},
      {solid("brush7", "common/weapclip"), "clip solid"},
      {solid("brush7", "TOOLS/TOOLSNODRAW"), "clip solid"},
      {solid("brush7", "tools_toolshint.001"), "trigger solid"},
      {solid("brush7", "skip"), "trigger solid"},
      {solid("Dumpster", "M_Skip"), "solid solid"},
      {solid("brush7", "tools/toolsblack"), "solid solid"},
      {faint(cards("A", "B", 2, 6, 8), 0.1F, kCutOut), "plant solid"},
      {faint(cards("A", "B", 2, 6, 8), 1, kCutOut), "solid foliage"},
      {faint(solid("Wall", "Brick"), 1, Transparency::unread), "see_through brick"},
      {withRole(solid("Crate", "Wood", {2, 2, 2}), Role::moving), "moving wood"},
      {withRole(solid("Lift", "Steel", {3, 0.2F, 3}), Role::moving), "solid metal"},
      {faint(solid("A", "B", {6, 3, 6}), 0.2F), "trigger solid"},
      {solid("Landing_Zone", "B"), "solid solid"},
      {solid("BlockingVolume_2", "B"), "clip solid"},
      {faint(solid("A", "B"), 0), "clip solid"},
      {faint(cards("A", "B"), 0.4F, Transparency::glowing), "effect solid"},
      {faint(cards("Smoke", "B"), 0.4F), "effect solid"},
      {solid("Smoke_Stack", "B"), "solid solid"},
      {cards("Decal_Leaves", "B"), "decal foliage"},
      {dome(1000), "sky solid"},
      {dome(40), "solid solid"},
      {inward(dome(1000)), "solid solid"},
      {inward(solid("Arena", "B", {500, 100, 500})), "solid solid"},
      {inward(solid("A", "B", {900, 900, 900})), "sky solid"},
      {level("A", "Skybox_Top", 200), "sky solid"},
      {level("Sky_Island", "B", 200), "solid solid"},
      {withRole(solid("Wall", "Wood"), Role::collision), "collision wood"},
      {withRole(solid("Wall", "Wood"), Role::hidden), "hidden wood"},
  }));
  const MeshClass taken = classified(mesh, {});
  CAPTURE(mesh.object, mesh.material, explainClass(withGuess(mesh), {}));
  CHECK(std::string(toString(taken.kind)) + " " + taken.surface.name == wanted);
  CHECK(taken.blocks == !isAbsent(taken.kind));
  CHECK(taken.hides == (taken.kind == MeshKind::solid && taken.surface.name != "glass"));
  CHECK_FALSE(explainClass(withGuess(mesh), {}).empty());

  const MeshClass plain = classified(withRole(mesh, Role::object), {.nameRules = false});
  CHECK((plain.blocks && plain.hides && plain.surface.name == "solid"));
}

TEST_CASE("a clump of cards is taken for the same whichever way it is turned") {
  const float opacity = GENERATE(0.3F, 0.5F, 0.65F, 0.7F);
  Mesh clump = faint(cards("Bush", "B", 2, 1.5F, 1.5F), opacity, Transparency::cutOut);
  const MeshKind square = classified(clump, {}).kind;
  for (Vec3& vertex : clump.vertices) vertex = turn(vertex, 45);
  CHECK(classified(clump, {}).kind == square);
}

TEST_CASE("a rule overrules a guess, and an object's properties come between the two") {
  const auto stops = [](const Mesh& mesh, const Rule& rule) {
    const MeshClass taken = classified(mesh, {.surfaces = {{"reeds", true, 0, 0, false}}, .rules = {rule}});
    return std::string(taken.blocks ? "bodies " : "") + (taken.hides ? "sight" : "");
  };
  const Mesh hull = withRole(solid("Wall", "Wood"), Role::collision);
  const Mesh hidden = withRole(solid("Wall", "Wood"), Role::hidden);
  CHECK(stops(cards("Tuft", "Grass", 2), {.surface = "reeds"}) == "sight");
  CHECK(stops(cards("Tuft", "Grass", 2), {.blocks = true}) == "bodies ");
  CHECK(stops(faint(solid("Wall", "Wood"), 0.2F), {.surface = "wood"}) == "bodies sight");
  CHECK(stops(withRole(solid("Wall", "Wood"), Role::visual), {}) == "sight");
  CHECK(stops(hull, {.surface = "stone"}) == "bodies ");
  CHECK(stops(hull, {.hides = true}) == "bodies sight");
  CHECK(stops(hidden, {.surface = "stone"}).empty());
  CHECK(stops(hidden, {.ignore = false}) == "bodies sight");

  Mesh prop = solid("Prop", "Wood");
  prop.groups = {"Clutter"};
  CHECK(stops(prop, {.object = "clut*", .ignore = true}).empty());
  CHECK(stops(prop, {.object = "clut*", .material = "Stone", .ignore = true}) == "bodies sight");
  prop.properties = std::make_shared<Rule>(Rule{.ignore = true});
  CHECK(stops(prop, {}).empty());
  CHECK(stops(prop, {.ignore = false}) == "bodies sight");
}

TEST_CASE("rules and properties tag and favour the points behind an object, or keep points from it") {
  Mesh west = boxMesh("West", "Brick", {{-6, 0.55F, 0}, {4, 1.1F, 0.5F}});
  west.properties = std::make_shared<Rule>(Rule{.tags = {"flank"}, .favour = 0.5F});
  const Level scene = Scene().floor(24, 12).add(west).box("East", {4, 1.1F, 0.5F}, {6, 0, 0}).box("Drum", {2, 1.1F, 1});
  const Settings settings{.rules = {{.object = "*st", .tags = {"wall"}}, {.object = "Drum", .cover = false}}};
  const World world = bake(scene, settings).world;
  const Points points = pointsOf(world);
  REQUIRE(behind(points, "West").size() >= 6);
  REQUIRE(behind(points, "East").size() >= 6);
  CHECK(behind(points, "Drum").empty());
  for (const Point& point : points) {
    const bool isWest = point.object == nameId("West");
    CHECK((point.tags & world.tag("wall")) != 0);
    CHECK(((point.tags & world.tag("flank")) != 0) == isWest);
    CHECK(point.favour == (isWest ? 0.5F : 0));
  }
  CHECK(sameBytes(LiveLevel(scene, settings).snapshot(), world));
}

TEST_CASE("what is not there changes no byte of a bake, and the report counts it") {
  Scene scene = Scene().floor(20, 20).box("Barrier", {4, 1.1F, 0.5F});
  const Baked bare = bake(scene, {});
  const Baked dressed =
      bake(scene.add(dome(200'000)).add(solid("Trigger", "B", {8, 3, 8})).add(cards("Tuft", "Grass", 2)), {});
  CHECK(sameBytes(bare.world, dressed.world));
  CHECK(dressed.report.guesses == std::map<std::string, std::size_t>{{"plant", 1}, {"sky", 1}, {"trigger", 1}});
  CHECK(dressed.report.ignored.empty());
}

TEST_CASE("no telling word changes the cover of a thick opaque wall of a real material") {
  const std::vector<std::string> words{
      "Trigger", "KillZone", "PlayerClip", "Clip",   "Invisible", "BlockingVolume", "Decal",    "FX",   "Particle",
      "Glass",   "Water",    "Puddles",    "Lake",   "Sky",       "SkyBox",         "Grass",    "Ivy",  "Leaves",
      "Hedge",   "Grate",    "ChainLink",  "Smoke",  "Fire",      "Volume",         "Spawn",    "Skip", "Hint",
      "Room",    "Wall",     "01",         "Nodraw", "GodRay",    "LightProbe",     "Hologram", "Lava", "Door"};
  Dice dice(GENERATE(1U, 2U, 3U, 4U));
  const auto tellingName = [&] {
    std::string name = words[dice.below(words.size())];
    for (std::size_t more = dice.below(3); more > 0; --more) name += "_" + words[dice.below(words.size())];
    return name;
  };
  const std::string real = std::array{"Brick", "M_Concrete", "textures/stone/wall3", "Plaster", "Wood"}[dice.below(5)];
  const Vec3 size{dice.between(3, 60), dice.between(1.1F, 4), dice.between(0.3F, 3)};
  const Mesh plain = dice.below(2) == 0 ? solid("Plain", real, size) : withoutBottom(solid("Plain", real, size));
  const MeshClass wanted = classified(plain);
  const Points cover = coverOf(Scene().floor(70, 12).add(plain));
  REQUIRE(cover.size() >= 4);

  for (int round = 0; round < 1000; ++round) {
    Mesh wall = plain;
    wall.object = tellingName();
    wall.groups = {tellingName()};
    wall.material = std::array{real, tellingName() + "_" + real, real + "_" + tellingName()}[dice.below(3)];
    CAPTURE(wall.object, wall.material, wall.groups);
    const MeshClass taken = classified(wall);
    REQUIRE((taken.blocks && taken.hides && taken.surface.name == wanted.surface.name));
    if (round % 250 != 0) continue;
    const Points named = coverOf(Scene().floor(70, 12).add(wall));
    CHECK(std::ranges::equal(named, cover, {}, &Point::position, &Point::position));
    CHECK(std::ranges::equal(named, cover, {}, &Point::protection, &Point::protection));
  }
}

TEST_CASE("a word takes away a floor only if other ground lies under it, or nothing stands on it") {
  const Mesh named = GENERATE(level("Street", "M_Cobbles_Puddles"), level("Frozen_Lake", ""), level("Plaza_Decal", ""));
  const Scene street = Scene().add(named).floor(20, 4, {0, 0.15F, 12}).box("Car", {4, 1.2F, 1.8F});
  const Baked kept = bake(street, {});
  CHECK(behind(pointsOf(kept.world), "Car").size() >= 6);
  CHECK(kept.report.guesses.empty());
  CHECK(warningsOf(kept) == std::vector<std::string>{"doubtful-name"});

  const Baked overBed = bake(Scene(street).floor(20, 20, {0, -3, 0}), {});
  CHECK(behind(pointsOf(overBed.world), "Car").empty());
  const Baked afloat = bake(Scene().add(named).floor(20, 4, {0, 0.15F, 12}).box("Boat", {4, 2, 2}, {0, -0.5F, 0}), {});
  CHECK(behind(pointsOf(afloat.world), "Boat").empty());
}

TEST_CASE("a word that removes something large, or that the geometry overrules, is warned of until a rule settles it") {
  using Codes = std::vector<std::string>;
  const auto [mesh, codes] = GENERATE(table<Mesh, Codes>({{solid("Trigger", "", {6, 3, 6}), {"large-guess"}},
                                                          {solid("Trigger", "", {1, 2, 1}), {}},
                                                          {faint(solid("Trigger", "", {6, 3, 6}), 0.2F), {}},
                                                          {solid("Trigger", "Brick"), {"doubtful-name"}},
                                                          {solid("Glass_Factory_Wall", ""), {"doubtful-name"}},
                                                          {solid("Trigger_Room_Wall", "Brick"), {}},
                                                          {solid("Bank", "M_Grass"), {}}}));
  CAPTURE(mesh.object, mesh.material);
  const Level scene = Scene().floor(20, 20).box("Barrier", {4, 1.1F, 0.5F}, {0, 0, 6}).add(mesh);
  CHECK(warningsOf(bake(scene, {})) == codes);
  CHECK(warningsOf(bake(scene, {.rules = {{.object = mesh.object, .ignore = true}}})).empty());
}

}  // namespace
}  // namespace coverbake::test
