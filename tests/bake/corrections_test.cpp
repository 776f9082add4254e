// Islands, seeds, and what designers ask for.
#include "bake/baking.hpp"

using namespace coverbake;
using namespace coverbake::test;
using Codes = std::vector<std::string>;

namespace {

Scene barrier() { return Scene().floor(20, 20).box("Barrier", {8, 1.1F, 0.4F}); }

Scene twoFloors() { return barrier().floor(10, 10, {20, 0, 0}).box("Far", {4, 1.1F, 0.4F}, {20, 0, 0}); }

Diagnostic failureOf(const Level& level, const Settings& settings = {}) {
  try {
    bake(level, settings);
  } catch (const Failure& failure) {
    return failure.diagnostic();
  }
  return {};
}

}  // namespace

TEST_CASE("a scrap of ground holds no points, even across a seam") {
  const Scene scene = Scene().floor(30, 30).box("Block", {3.6F, 2.5F, 3.6F}).box("Lip", {3, 1, 0.2F}, {0, 2.5F, -1.7F});
  CHECK(behind(coverOf(scene), "Lip").empty());
  CHECK_FALSE(behind(coverOf(scene, {.minIslandArea = 4}), "Lip").empty());
}

TEST_CASE("points share an island if one can walk between them") {
  const auto islands = [](const Settings& settings) {
    const Points cover = coverOf(twoFloors(), settings);
    for (const Point& point : behind(cover, "Barrier")) CHECK(point.island == nearest(cover, {}).island);
    return std::pair(nearest(cover, {}).island, nearest(cover, {20, 0, 0}).island);
  };
  const auto [near, far] = islands({});
  CHECK(near != far);
  const auto [linkedNear, linkedFar] = islands({.links = {{{9, 0, 3}, {16, 0, 3}}}});
  CHECK(linkedNear == linkedFar);
}

TEST_CASE("seeds keep what they reach, by one-way links too") {
  const auto reaches = [](Vec3 seed, std::vector<Link> links, const char* object) {
    return !behind(coverOf(twoFloors(), {.seeds = {seed}, .links = std::move(links)}), object).empty();
  };
  const Link jump{{9, 0, 3}, {16, 0, 3}, 0, true};
  CHECK(reaches({0, 1.6F, 5}, {}, "Barrier"));
  CHECK_FALSE(reaches({0, 0, 5}, {}, "Far"));
  CHECK(reaches({0, 0, 5}, {jump}, "Far"));
  CHECK_FALSE(reaches({20, 0, 3}, {jump}, "Barrier"));
}

TEST_CASE("a door joins two rooms and gives no cover") {
  const Scene scene = Scene()
                          .floor(12, 30)
                          .box("Wall", {5.3F, 3, 0.3F}, {-3.35F, 0, 0})
                          .box("Wall", {5.3F, 3, 0.3F}, {3.35F, 0, 0})
                          .box("Hatch", {1.4F, 2.2F, 0.1F})
                          .box("Far", {4, 1.1F, 0.4F}, {0, 0, -8});
  CHECK(behind(coverOf(scene, {.seeds = {{0, 0, 8}}}), "Far").empty());
  const Points cover = coverOf(scene, {.rules = {{.object = "Hatch", .door = true}}, .seeds = {{0, 0, 8}}});
  CHECK_FALSE(behind(cover, "Far").empty());
  CHECK(behind(cover, "Hatch").empty());
}

TEST_CASE("zones forbid, tag and favour") {
  const Settings settings{.zones = {{.bounds = {{-9, -1, 0}, {9, 3, 9}}, .forbid = true},
                                    {.bounds = {{0, -1, -9}, {9, 3, 0}}, .tags = {"sniper"}, .favour = 2}}};
  const Baked baked = bake(barrier(), settings);
  CHECK(warningsOf(baked).empty());
  REQUIRE(baked.world.tag("sniper") != 0);
  CHECK(facing(pointsOf(baked.world), kSouth).size() >= 7);
  for (const Point& point : pointsOf(baked.world)) {
    CHECK(point.position.z <= 0);
    CHECK(tagged(point, baked.world.tag("sniper")) == (point.position.x >= 0));
    CHECK(point.favour == (point.position.x >= 0 ? 2 : 0));
  }
}

TEST_CASE("a manual point is snapped to its wall, keeps its place along it, and makes room for itself") {
  const Vec3 given = GENERATE(Vec3{}, Vec3{0.2F, 0, -1});
  const Baked baked = bake(barrier(), {.points = {{.position = {1.23F, 0.9F, 1}, .facing = given}}});
  CHECK(warningsOf(baked).empty());
  const Points near = where(facing(pointsOf(baked.world), kNorth),
                            [](const Point& point) { return std::abs(point.position.x - 1.23F) < 0.6F; });
  REQUIRE(near.size() == 1);
  CHECK(near[0].position == Vec3{1.23F, 0, 0.6F});
  CHECK(near[0].tags == tag::manual);
  CHECK(near[0].object == nameId("Barrier"));
  CHECK(can(near[0], action::popUp));
}

TEST_CASE("a poor manual point is kept, with a warning that names it") {
  const Vec3 place = GENERATE(Vec3{0, 0, 6}, Vec3{500, 0, 0});
  const Baked baked = bake(barrier(), {.points = {{.name = "Lookout", .position = place, .facing = kNorth}}});
  REQUIRE(warningsOf(baked) == Codes{"poor-manual-point"});
  CHECK_THAT(baked.report.warnings[0].message, Catch::Contains("Lookout"));
  CHECK(nearest(pointsOf(baked.world), place).position == place);
  CHECK(nearest(pointsOf(baked.world), place).tags == tag::manual);
  CHECK_FALSE(can(nearest(pointsOf(baked.world), place), action::vault));
  CHECK(World::load(baked.world.save()));
}

TEST_CASE("one point can be removed, overridden or pinned") {
  const Points before = coverOf(barrier());
  const Point point = nearest(before, {0.5F, 0, 0.6F});

  const Points without = coverOf(barrier(), {.overrides = {{.id = point.id, .remove = true}}});
  CHECK(without.size() + 1 == before.size());
  for (const Point& other : without)
    CHECK(std::ranges::count(other.neighbours, point.id) + (other.id == point.id ? 1 : 0) == 0);

  const World changed = bake(barrier(), {.overrides = {{.id = point.id, .surface = "foliage"}}}).world;
  CHECK(changed.name(nearest(pointsOf(changed), point.position).surface) == "foliage");
  CHECK(nearest(pointsOf(changed), point.position).protection == 0);

  const Settings pin{.points = {{.position = point.position, .facing = point.facing, .id = point.id}}};
  const Point pinned = nearest(coverOf(barrier().moved({0, 0, -0.2F}), pin), point.position);
  CHECK(pinned.id == point.id);
  CHECK(pinned.position == point.position);
  CHECK(tagged(pinned, tag::pinned));
}

TEST_CASE("a correction with nothing to apply to is reported") {
  const Settings settings{.seeds = {{0, 50, 0}},
                          .links = {{{0, 0, 5}, {0, 30, 5}}},
                          .zones = {{.bounds = {{50, 0, 50}, {60, 3, 60}}}},
                          .overrides = {{.id = PointId{7}, .remove = true}}};
  const Baked baked = bake(barrier(), settings);
  CHECK(warningsOf(baked) == Codes{"seed-off-navmesh", "link-off-navmesh", "empty-zone", "stale-override"});
  CHECK(baked.world.points().size() == coverOf(barrier()).size());
}

TEST_CASE("a level with no walkable ground says why") {
  CHECK_THAT(failureOf(Scene().floor(0.4F, 0.4F)).help, Catch::Contains("--scale"));
  CHECK_THAT(failureOf(Scene().floor(-20, 20)).message, Catch::Contains("face down"));
  CHECK_THAT(failureOf(Scene().quad("Floor", {0, 0, 0}, {20, 0, 0}, {20, 20, 0}, {0, 20, 0})).help,
             Catch::Contains("--up z"));
  CHECK(failureOf({}).code == "no-walkable-ground");
}

TEST_CASE("what is malformed or past a limit is refused by name") {
  CHECK_THAT(failureOf(barrier().box("Sky", {1, 1, 1}, {0, 0, 2e5F})).message, Catch::Contains("'Sky'"));
  CHECK(failureOf(Scene().floor(90'000, 90'000)).code == "level-too-large");
  CHECK(failureOf(barrier().add({"Torn", "", {{0, 0, 0}}, {0, 1, 2}})).code == "bad-mesh");
  CHECK(failureOf(barrier().box("Lost", {1, 1, 1}, {std::nanf(""), 0, 0})).code == "bad-mesh");
  CHECK_THAT(failureOf(barrier(), {.bodies = {{"imp", -1}}}).message, Catch::Contains("bodies.imp.radius"));
  CHECK_THAT(failureOf(barrier(), {.spacing = std::nanf("")}).message, Catch::Contains("spacing"));
  CHECK_THAT(failureOf(barrier(), {.rules = {{.surface = "stoen"}}}).help, Catch::Contains("stone"));
}
