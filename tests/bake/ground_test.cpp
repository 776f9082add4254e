// Ground that is closed, costly, inside a solid, or out of reach.
#include "bake/baking.hpp"
#include "coverbake/live.hpp"
#include "coverbake/path.hpp"
#include "coverbake/query.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

/// A channel along X with gentle banks, a bridge at X = 8, and a boulder on its bed.
Scene channel(const std::string& liquid, float depth) {
  const float shore = 3 + 2 * depth;
  const std::array<Vec3, 6> profile{
      {{0, 0, -16}, {0, 0, -shore}, {0, -depth, -3}, {0, -depth, 3}, {0, 0, shore}, {0, 0, 16}}};
  const Vec3 aside{10, 0, 0};
  Scene scene;
  for (std::size_t i = 0; i + 1 < profile.size(); ++i)
    scene.quad("Terrain", profile[i] - aside, profile[i + 1] - aside, profile[i + 1] + aside, profile[i] + aside);
  return scene.quad(liquid, {-10, -0.1F, -shore}, {-10, -0.1F, shore}, {10, -0.1F, shore}, {10, -0.1F, -shore})
      .box("Bridge", {3, 0.1F, 2 * shore + 2}, {8, -0.05F, 0})
      .box("Boulder", {2, 1.1F, 1}, {-5, -depth, 0});
}

/// The metres from one place to another, or infinity.
float walk(const World& world, Vec3 from, Vec3 to) {
  Workspace workspace;
  const Path path = findPath(world, {from, to}, workspace);
  if (!path.reached()) return kInfinity;
  return path.length;
}

float across(const World& world) { return walk(world, {0, 0, 12}, {0, 0, -12}); }

/// The way over the bridge is longer than this, and the way through the channel is shorter.
constexpr float kDetour = 26;

}  // namespace

TEST_CASE("water is ground as far as the body wades") {
  const World shallow = bake(channel("Water", 0.6F), {}).world;
  CHECK(across(shallow) < kDetour);
  CHECK_FALSE(behind(pointsOf(shallow), "Boulder").empty());

  const World deep = bake(channel("Water", 1.3F), {}).world;
  CHECK(across(deep) > kDetour);
  CHECK(across(deep) < kInfinity);
  CHECK(behind(pointsOf(deep), "Boulder").empty());

  CHECK(across(bake(channel("Water", 1.3F), {.bodies = {{.wade = 1.5F}}}).world) < kDetour);
  CHECK(across(bake(channel("Water", 1.3F), {.rules = {{.object = "Water", .walkable = true}}}).world) < kDetour);
}

TEST_CASE("lava is no ground, and nor is what lies under it") {
  const World world = bake(channel(GENERATE("Lava", "Acid_Pool"), GENERATE(0.3F, 3.0F)), {}).world;
  CHECK(across(world) > kDetour);
  CHECK(across(world) < kInfinity);
  CHECK(behind(pointsOf(world), "Boulder").empty());
}

TEST_CASE("a floor of lava rock is a floor") {
  CHECK(walk(bake(Scene().box("Ground", {20, 1, 20}, {0, -1, 0}, "Lava_Rock"), {}).world, {0, 0, 5}, {0, 0, -5}) ==
        Approx(10));
}

TEST_CASE("a path crosses costly ground only where that pays") {
  const Level level = Scene().floor(30, 30).quad("Mud", {-3, 0.01F, -3}, {-3, 0.01F, 3}, {3, 0.01F, 3}, {3, 0.01F, -3});
  const Bounds patch{{-3, -1, -3}, {3, 1, 3}};
  const auto crosses = [&](const Settings& settings) {
    const float metres = walk(bake(level, settings).world, {0, 0, 6}, {0, 0, -6});
    REQUIRE(metres < 16);  // The way round is 6 m, and twice the diagonal of 3 m.
    return metres < 12.5F;
  };
  CHECK(crosses({.rules = {{.object = "Mud", .cost = 1.1F}}}));
  CHECK_FALSE(crosses({.rules = {{.object = "Mud", .cost = 5.0F}}}));
  CHECK_FALSE(crosses({.rules = {{.object = "Mud", .walkable = false}}}));
  CHECK_FALSE(crosses({.zones = {{.bounds = patch, .cost = 5}}}));
  CHECK_FALSE(crosses({.zones = {{.bounds = patch, .walkable = false}}}));
}

TEST_CASE("a query prefers the cover that is cheaper to reach") {
  const Level level =
      Scene().floor(40, 40).box("Near", {2, 1.1F, 0.5F}, {-6, 0, 0}).box("Far", {2, 1.1F, 0.5F}, {8, 0, 0});
  const std::array threats{Vec3{1, 1.6F, -18}};
  const auto chosen = [&](const Settings& settings) {
    const World world = bake(level, settings).world;
    Workspace workspace;
    return findCover(world, makeQuery(Tactic::takeCover, {0, 0, 1}, threats), workspace).best()->point->object;
  };
  CHECK(chosen({}) == nameId("Near"));
  CHECK(chosen({.zones = {{.bounds = {{-4, -1, -20}, {-1, 1, 20}}, .cost = 5}}}) == nameId("Far"));
}

TEST_CASE("there is no ground inside a solid, though there is in a shut room") {
  const float yaw = GENERATE(0.0F, 25.0F);
  const Scene solid = Scene().floor(60, 60).box("Block", {GENERATE(8.0F, 45.0F), 5, 12}, {0, -1, 0}).turned(yaw);
  CHECK(walk(bake(solid, {}).world, {-2, 0, 0}, {2, 0, 0}) == kInfinity);

  Scene room = Scene().floor(40, 40).box("Roof", {12, 0.3F, 12}, {0, 3, 0});
  for (const float side : {0.0F, 90.0F, 180.0F, 270.0F})
    room.box("Wall", {12, 3, 0.3F}, turn({0, 0, 5.85F}, side), "Plain", side);
  CHECK(walk(bake(room.turned(yaw), {}).world, {-2, 0, 0}, {2, 0, 0}) == Approx(4));
}

TEST_CASE("points that no way leads to are tagged, and seeds drop them") {
  const Level level = Scene()
                          .floor(40, 40)
                          .box("House", {10, 4, 10})
                          .box("Chimney", {1.5F, 1.2F, 1.5F}, {2, 4, 2})
                          .box("Barrier", {4, 1.1F, 0.5F}, {0, 0, 12});
  const Points points = coverOf(level);
  REQUIRE_FALSE(behind(points, "Chimney").empty());
  for (const Point& point : points) CHECK(tagged(point, tag::isolated) == (point.position.y > 3));

  const auto isolated = [&](const Link& link) {
    return where(coverOf(level, {.links = {link}}), [](const Point& point) { return tagged(point, tag::isolated); });
  };
  CHECK(isolated({{0, 0, 6}, {0, 4, 4}, 0, true}).empty());
  CHECK_FALSE(isolated({{0, 4, 4}, {0, 0, 6}, 0, true}).empty());

  Level seeded = level;
  seeded.seeds = {{0, 0, 15}};
  CHECK(behind(coverOf(seeded), "Chimney").empty());
}

TEST_CASE("a live level that is flooded and drained equals a fresh bake") {
  const Settings settings{.bodies = {{.drop = 2.0F, .mantle = 1.3F, .vault = true}}};
  LiveLevel live(Dice(3).clutter(20), settings);
  const World dry = live.snapshot();
  const Level flood = Scene().quad("Water", {-25, 1.5F, -5}, {-25, 1.5F, 8}, {12, 1.5F, 8}, {12, 1.5F, -5});
  const World wet = live.add(flood.meshes[0]).get();
  CHECK_FALSE(sameBytes(wet, dry));
  CHECK(sameBytes(wet, bake(live.level(), settings).world));
  CHECK(sameBytes(live.remove("Water").get(), dry));
}
