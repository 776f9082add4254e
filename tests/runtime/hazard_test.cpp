// Lines of sight, and paths that keep out of sight, out of danger and out of locked doors.
#include <catch2/catch.hpp>

#include "coverbake/damage.hpp"
#include "coverbake/sight.hpp"
#include "runtime/support.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

float clearance(const Path& path, Vec3 place) {
  float least = kInfinity;
  for (std::size_t i = 1; i < path.corners.size(); ++i)
    least = std::min(least, distanceToSegment(path.corners[i - 1], path.corners[i], place));
  return least;
}

/// A wall along X, with a doorway at x = 0 and another at x = 8.
Scene twoDoorways() {
  return Scene()
      .floor(30, 16)
      .box("West", {14.4F, 3, 0.3F}, {-7.8F, 0, 0})
      .box("Middle", {6.8F, 3, 0.3F}, {4, 0, 0})
      .box("East", {6.4F, 3, 0.3F}, {11.8F, 0, 0});
}

}  // namespace

TEST_CASE("a line is stopped at any range by what hides, and by nothing else") {
  const World world = baked(Scene()
                                .floor(30, 300)
                                .box("Barrier", {3, 1.2F, 0.5F})
                                .box("Distant", {3, 9, 1}, {0, 0, -120})
                                .box("Pane", {4, 3, 0.02F}, {10, 0, 0}, "Glass"));
  CHECK(testSight(world, {{0, 1.6F, -20}, {0, 1.5F, 5}}) == Visibility::clear);
  CHECK(testSight(world, {{0, 1.6F, -20}, {0, 0.5F, 2}}) == Visibility::blocked);
  CHECK(testSight(world, {{0, 1.6F, 140}, {0, 1.6F, -119}}) == Visibility::clear);
  CHECK(testSight(world, {{0, 1.6F, 140}, {0, 1.6F, -140}}) == Visibility::blocked);
  CHECK(testSight(world, {{5, 1, 5}, {5, -1, 6}}) == Visibility::blocked);
  CHECK(testSight(world, {{10, 1.6F, -20}, {10, 1, 5}}) == Visibility::clear);
  CHECK(testSight(world, {{0, std::nanf(""), 0}, {}}) == Visibility::invalid);

  const std::array truck{Box{{10, 1.5F, -5}, {6, 3, 2}, 20}};
  CHECK(testSight(world, {.from = {10, 1.6F, -20}, .to = {10, 1, 5}, .boxes = truck}) == Visibility::blocked);
  CHECK(testSight(world, {.from = {10, 1.6F, -5}, .to = {10, 1, 5}, .boxes = truck}) == Visibility::clear);
}

TEST_CASE("a destroyed object stops hiding, and the wall behind it does not") {
  const World world =
      baked(Scene().floor(40, 60).box("Shed", {6, 3, 2}, {0, 0, -8}).box("Wall", {30, 9, 0.3F}, {0, 0, -14}),
            withRule({.object = "Shed", .health = 10}));
  Damage damage;
  const auto sightTo = [&](float z) { return testSight(world, {{0, 1.6F, 0}, {0, 1.6F, z}, &damage}); };
  damage.apply(world, nameId("Shed"), 9);
  CHECK(sightTo(-12) == Visibility::blocked);
  damage.apply(world, nameId("Shed"), 1);
  CHECK(sightTo(-12) == Visibility::clear);
  CHECK(sightTo(-20) == Visibility::blocked);
}

TEST_CASE("a path goes behind a wall when being seen costs more than the detour") {
  const World world = baked(Scene().floor(60, 60).box("Wall", {18, 3, 0.4F}, {0, 0, 3}));
  Workspace workspace;
  const std::array threats{Vec3{0, 1.6F, -25}};
  PathQuery query{.from = {-11, 0, 1}, .to = {11, 0, 1}, .threats = threats};
  const Path hidden = findPath(world, query, workspace);
  REQUIRE(hidden.reached());
  CHECK(std::ranges::max(hidden.corners, {}, &Vec3::z).z > 3.2F);
  CHECK(hidden.exposed < 8);

  query.sightCost = 0.05F;
  const Path bold = findPath(world, query, workspace);
  CHECK(bold.length == Approx(22).margin(0.05));
  CHECK(bold.exposed == Approx(22).margin(0.05));
}

TEST_CASE("a path keeps out of a danger, and one that starts in it leaves by the shortest way") {
  const World world = baked(Scene().floor(60, 60));
  Workspace workspace;
  const std::array grenade{Danger{{0, 0, 9}, 5}};
  const Path round = findPath(world, {{-12, 0, 9}, {12, 0, 9}, 0, false, {.dangers = grenade}}, workspace);
  REQUIRE(round.reached());
  CHECK(clearance(round, grenade[0].center) > 4.9F);
  CHECK(round.length < 27.5F);  // Two tangents and an arc make 26.1 m.

  // The goal is across the grenade, and the way out is in the other direction.
  const Path out = findPath(world, {{-3, 0, 9}, {12, 0, 9}, 0, false, {.dangers = grenade}}, workspace);
  REQUIRE(out.reached());
  CHECK(clearance(out, grenade[0].center) > 2.9F);
}

TEST_CASE("a path takes the other doorway when one is filled or locked, and is blocked when both are") {
  const World world = baked(twoDoorways().box("Gate", {1.2F, 2.2F, 0.1F}), withRule({.object = "Gate", .door = true}));
  Workspace workspace;
  const auto across = [&](const Obstacles& obstacles) {
    return findPath(world, {{0, 0, 3}, {0, 0, -3}, 0, false, obstacles}, workspace);
  };
  const std::array people{bodyAt({0, 0, 0}), bodyAt({8, 0, 0})};
  const std::array gate{nameId("Gate")};
  CHECK(across({}).length == Approx(6).margin(0.1));
  for (const Obstacles& closed : {Obstacles{.capsules = std::span(people).first(1)}, Obstacles{.lockedDoors = gate}}) {
    const Path path = across(closed);
    CHECK(path.reached());
    CHECK(path.length == Approx(17).margin(1));
  }
  CHECK(across({.capsules = people}).status == PathStatus::blocked);
}

TEST_CASE("a locked link is not taken") {
  const World world = baked(Scene().floor(10, 10).floor(10, 10, {14, 0, 0}), {.links = {{{4, 0, 0}, {10, 0, 0}}}});
  Workspace workspace;
  PathQuery query{{0, 0, 0}, {14, 0, 0}};
  CHECK(findPath(world, query, workspace).reached());
  query.obstacles.lockedLinks = world.links();
  CHECK(findPath(world, query, workspace).status == PathStatus::blocked);
}

TEST_CASE("what a query calls reachable, a path reaches, at the same length and in the same sight") {
  const World world = baked(clutter(5));
  std::mt19937 random(1);
  const auto anywhere = [&] { return Vec3{between(random, -15, 30), 0, between(random, -15, 30)}; };
  Workspace workspace;
  int compared = 0;
  for (int i = 0; i < 24; ++i) {
    const std::array threats{anywhere() + kUp * 1.6F};
    const std::array people{bodyAt(anywhere()), bodyAt(anywhere())};
    const std::array grenade{Danger{anywhere(), 4}};
    CoverQuery query = makeQuery(Tactic::takeCover, anywhere(), threats);
    query.obstacles = {.capsules = people, .dangers = grenade};
    query.sightCost = i % 2 == 0 ? kSightCost : 0;
    query.count = 3;
    for (const Choice& choice : findCover(world, query, workspace).choices) {
      const Path path = findPath(
          world, {query.from, choice.position, 0, false, query.obstacles, threats, {}, query.sightCost}, workspace);
      CHECK(path.reached());
      const float toNavmesh = flatDistance(query.from, path.corners.front());
      CHECK(toNavmesh + path.length + query.sightCost * path.exposed ==
            Approx(choice.pathLength + query.sightCost * choice.exposed).epsilon(0.1).margin(0.5));
      CHECK(flatDistance(choice.position, grenade[0].center) >= grenade[0].radius);
      ++compared;
    }
  }
  CHECK(compared > 40);
}
