// The live level.
#include "coverbake/live.hpp"

#include "bake/baking.hpp"
#include "core/world_data.hpp"

using namespace coverbake;
using namespace coverbake::test;

TEST_CASE("after any changes, a live level equals a fresh bake") {
  Dice dice(GENERATE(range(1U, 7U)));
  const Settings settings{.rules = {{.material = "Wood", .health = 50.0F}, {.object = "Thing1?", .diggable = true}},
                          .seeds = {{-28, 0, -28}},
                          .zones = {{.bounds = {{0, -1, 0}, {12, 3, 12}}, .forbid = true}},
                          .points = {{.position = {3, 0, -4}}}};
  Level level = dice.clutter(30);
  LiveLevel live(level, settings);
  for (int edit = 0; edit < 10; ++edit) {
    const auto chosen = level.meshes.begin() + 1 + static_cast<std::ptrdiff_t>(dice.below(level.meshes.size() - 1));
    // Some land off the floor, in tiles that are made for them and deleted after them.
    const Vec3 place = dice.place(edit % 3 == 0 ? 60 : 25);
    std::future<World> changed;
    switch (dice.below(3)) {
      case 0:
        changed = live.add(level.meshes.emplace_back(dice.obstacle("New" + std::to_string(edit), place)));
        break;
      case 1:
        changed = live.remove(chosen->object);
        level.meshes.erase(chosen);
        break;
      default:
        changed = live.move(chosen->object, place);
        for (Vec3& vertex : chosen->vertices) vertex = vertex + place;
    }
    CHECK(sameBytes(changed.get(), bake(level, settings).world));
  }
  CHECK(sameBytes(live.snapshot(), bake(live.level(), settings).world));
}

TEST_CASE("an edit at any distance from a seam leaves both tiles as a fresh bake has them") {
  Dice dice(GENERATE(1U, 2U));
  const Scene scene =
      Scene().floor(24, 16).box("Barrier", {0.3F, 1.1F, 6}, {-0.8F, 0, 0}).box("Wall", {7, 3, 0.3F}, {-2, 0, 4.5F});
  LiveLevel live(scene, {});
  for (int edit = 0; edit < 12; ++edit) {
    const Vec3 at{0.6F + 0.35F * static_cast<float>(edit), 1, dice.between(1, 6)};
    const World changed = live.add(boxMesh("Post", "Plain", {at, {0.5F, 2, 2}})).get();
    CHECK(sameBytes(changed, bake(live.level(), {}).world));
    live.remove("Post");
  }
}

TEST_CASE("a far change can seal ground, or cut it off from the seeds") {
  const Settings settings{.seeds = {{-50, 0, 0}}};
  LiveLevel live(Scene().floor(120, 12).box("Barrier", {0.4F, 1.1F, 4}, {45, 0, 0}), settings);
  const World open = live.snapshot();
  const Box change = GENERATE(Box{{-30, 1.5F, 0}, {1, 3, 14}}, Box{{45, 4, 0}, {60, 10, 60}});
  const World shut = live.add(boxMesh("Block", "Plain", change)).get();
  CHECK(behind(pointsOf(shut), "Barrier").empty());
  CHECK(sameBytes(shut, bake(live.level(), settings).world));
  CHECK(sameBytes(live.remove("Block").get(), open));
}

TEST_CASE("islands stay those of a fresh bake as walls cut and join a maze of paths") {
  Dice dice(GENERATE(range(1U, 5U)));
  // Paths 3 m wide in a ladder, so that some cuts have a way round nearby, some far away, and some none.
  Scene scene;
  for (const float z : {-9.0F, 9.0F}) scene.box("Path", {190, 1, 3}, {0, -1, z});
  for (const float x : {-80.0F, -10.0F, 10.0F}) scene.box("Rung", {3, 1, 18}, {x, -1, 0});
  for (const float x : {-60.0F, 30.0F, 70.0F}) scene.box("Barrier", {3, 1.1F, 0.3F}, {x, 0, 10.3F});
  const Settings settings{.seeds = {{-90, 0, 9}}, .links = {{.from = {-70, 0, 9}, .to = {90, 0, -9}, .oneWay = true}}};
  LiveLevel live(scene, settings);
  std::array<bool, 4> standing{};
  for (int edit = 0; edit < 12; ++edit) {
    const std::size_t wall = dice.below(standing.size());
    const std::string name = "Wall" + std::to_string(wall);
    const Box box{{dice.between(-85, 85), 1, wall % 2 == 0 ? -9.0F : 9.0F},
                  {dice.between(1, 6), 2, dice.between(1, 6)}};
    standing[wall] = !standing[wall];
    const World changed = (standing[wall] ? live.add(boxMesh(name, "Plain", box)) : live.remove(name)).get();
    CHECK(sameBytes(changed, bake(live.level(), settings).world));
  }
}

TEST_CASE("a car gives cover, a breach gives corners, and far tiles are shared") {
  LiveLevel live(Scene()
                     .floor(300, 30)
                     .box("West", {6, 3, 0.3F}, {-4, 0, 0})
                     .box("Middle", {2, 3, 0.3F})
                     .box("East", {6, 3, 0.3F}, {4, 0, 0}),
                 {});
  const World before = live.snapshot();
  CHECK(behind(pointsOf(live.add(boxMesh("Car", "Metal", {{5, 0.6F, 8}, {4, 1.2F, 2}, 30})).get()), "Car").size() >= 8);
  const World breached = live.remove("Middle").get();
  CHECK(nearest(facing(pointsOf(breached), kNorth), {1, 0, 0}).position.x == Approx(1.35).margin(0.01));
  CHECK(behind(pointsOf(before), "Car").empty());
  CHECK(breached.data().tiles.front() == before.data().tiles.front());
}

TEST_CASE("a refused change changes nothing") {
  LiveLevel live(Scene().floor(20, 20).box("Crate", {2, 1, 2}), {});
  const World before = live.snapshot();
  CHECK_THROWS_WITH(live.remove("Nothing").get(), Catch::Contains("'Nothing'"));
  CHECK_THROWS_AS(live.add(boxMesh("Dot", "Plain", {})).get(), Failure);
  CHECK_THROWS_AS(live.move("Crate", {1e9F, 0, 0}).get(), Failure);
  CHECK_THROWS_AS(live.move("Crate", {std::nanf(""), 0, 0}).get(), Failure);
  CHECK(sameBytes(live.move("Crate", {}).get(), before));
}

TEST_CASE("a trace finds diggable ground unless rock is in front of it") {
  const LiveLevel live(Scene().floor(20, 20).box("Dirt", {2, 3, 8}).box("Rock", {1, 3, 2}, {-3, 0, 2}),
                       {.rules = {{.object = "Dirt", .diggable = true}}});
  CHECK(live.traceDiggable({-6, 1, -2}, {6, 1, -2}) == "Dirt");
  CHECK_FALSE(live.traceDiggable({-6, 1, 2}, {6, 1, 2}).has_value());
  CHECK_FALSE(live.traceDiggable({-6, 1, -2}, {-2, 1, -2}).has_value());
}
