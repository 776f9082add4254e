// The runtime beside the baker: its sight against Embree's, and its queries on a live level's snapshots.
#include <atomic>
#include <catch2/catch.hpp>
#include <thread>

#include "bake/inspect.hpp"
#include "coverbake/live.hpp"
#include "coverbake/sight.hpp"
#include "runtime/support.hpp"

using namespace coverbake;
using namespace coverbake::test;

TEST_CASE("sight from the file agrees with rays at the level's own triangles", "[baker]") {
  const Level level = clutter(GENERATE(1U, 2U)).turned(17);
  const World world = *World::load(bake(level, {}).world.save());
  const baker::Inspector rays(level, {});
  std::mt19937 random(1);
  const auto anywhere = [&] {
    return Vec3{between(random, -20, 35), between(random, 0.1F, 3), between(random, -20, 35)};
  };
  int blocked = 0, wrong = 0;
  for (int i = 0; i < 2000; ++i) {
    const Vec3 from = anywhere(), to = anywhere();
    blocked += rays.blocked(from, to) ? 1 : 0;
    wrong += rays.blocked(from, to) != (testSight(world, {from, to}) == Visibility::blocked) ? 1 : 0;
  }
  CHECK(blocked > 500);
  CHECK(blocked < 1500);
  CHECK(wrong <= 2);  // The file rounds to a millimetre, so a line that grazes an edge may differ.
}

TEST_CASE("what a query promises is true by rays, with or without the game's own", "[baker]") {
  const Level level = clutter(GENERATE(1U, 2U));
  const World world = bake(level, {}).world;
  const baker::Inspector rays(level, {});
  std::mt19937 random(1);
  Workspace workspace;
  int answered = 0;
  for (int i = 0; i < 120; ++i) {
    const auto anywhere = [&](float y) { return Vec3{between(random, -15, 30), y, between(random, -15, 30)}; };
    const std::array threats{anywhere(1.6F)};
    CoverQuery query = makeQuery(static_cast<Tactic>(i % 5), anywhere(0), threats);
    if (i % 2 == 0) query.blocked = [&](Vec3 a, Vec3 b) { return rays.blocked(a, b); };
    const Choice* best = findCover(world, query, workspace).best();
    if (best == nullptr) continue;
    ++answered;
    CHECK(best->confirmed);
    CHECK(rays.blocked(best->position + kUp * 0.6F, threats[0]));
    if (best->side) CHECK(!rays.blocked(best->muzzle, threats[0]));
  }
  CHECK(answered > 60);
}

TEST_CASE("a workspace follows a live level as a new one would", "[baker]") {
  LiveLevel live(clutter(3), {});
  Workspace used;
  std::mt19937 random(1);
  const auto anywhere = [&] { return Vec3{between(random, -15, 30), 0, between(random, -15, 30)}; };
  for (int edit = 0; edit < 6; ++edit) {
    // The slabs add tiles before all the others, which shifts every index.
    const Box box = edit % 2 == 0 ? Box{anywhere(), {6, 2.4F, 2}}
                                  : Box{{-10.0F * static_cast<float>(edit + 1), -0.5F, 0}, {20, 1, 8}};
    const World world = live.add(boxMesh("Added", "Plain", box)).get();
    for (int walk = 0; walk < 10; ++walk) {
      const PathQuery query{anywhere(), walk == 0 ? Vec3{-25, 0, 0} : anywhere()};
      Workspace fresh;
      CHECK(std::ranges::equal(findPath(world, query, used).corners, findPath(world, query, fresh).corners));
    }
  }
}

TEST_CASE("queries during live updates see the level before or after, never between", "[baker][threads]") {
  LiveLevel live(range(), {}, {}, {.threads = 2});
  const Vec3 from{0, 0, 4};
  const Vec3 to{0, 0, -3};
  std::atomic<bool> done = false;
  std::atomic<int> torn = 0;
  std::atomic<int> withCar = 0;
  const auto keepAsking = [&] {
    Workspace workspace;
    while (!done) {
      const World world = live.snapshot();
      CoverQuery query = makeQuery(Tactic::takeCover, from, kNorth);
      query.radius = 3;
      const Choice* best = findCover(world, query, workspace).best();
      const bool coverAtCar = best != nullptr && best->point->object == nameId("Car");
      const bool wayRoundCar = findPath(world, {from, to}, workspace).length > distance(from, to) + 0.5F;
      torn += coverAtCar != wayRoundCar ? 1 : 0;
      withCar += coverAtCar ? 1 : 0;
    }
  };
  std::array threads{std::thread(keepAsking), std::thread(keepAsking)};
  for (int round = 0; round < 5; ++round) {
    const int before = withCar;
    live.add(boxMesh("Car", "Metal", {{0, 0.55F, 2}, {4, 1.1F, 1.8F}})).get();
    while (withCar == before && torn == 0) std::this_thread::yield();
    live.remove("Car").get();
  }
  done = true;
  for (std::thread& thread : threads) thread.join();
  CHECK(torn == 0);
}
