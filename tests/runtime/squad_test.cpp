// Claims and squads, on one thread and on many.
#include <atomic>
#include <catch2/catch.hpp>
#include <thread>

#include "coverbake/claims.hpp"
#include "coverbake/live.hpp"
#include "runtime/support.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

CoverQuery queryFor(std::uint64_t npc, Vec3 from, const Claims* claims = nullptr) {
  CoverQuery query = makeQuery(Tactic::takeCover, from, kNorth);
  query.npc = NpcId{npc};
  query.claims = claims;
  return query;
}

void checkApart(const Claims& claims, std::size_t expected) {
  std::vector<Claim> all;
  claims.within(Bounds{{}, {}}.grown(100), all);
  CHECK(all.size() == expected);
  for (std::size_t i = 0; i < all.size(); ++i)
    for (std::size_t j = 0; j < i; ++j)
      CHECK(flatDistance(all[i].position, all[j].position) >= all[i].radius + all[j].radius);
}

}  // namespace

TEST_CASE("a claimed point, and what overlaps it, is no one else's until it is released") {
  Settings settings;
  settings.bodies.push_back({"stout", 0.45F});
  const World world = baked(range(), settings);
  Workspace workspace;
  Claims claims;
  const Point& first = *findCover(world, queryFor(1, {}, &claims), workspace).best()->point;
  REQUIRE(claims.claim(NpcId{1}, world, first));
  CHECK(claims.held(NpcId{1}) == first.id);
  CHECK(!claims.claim(NpcId{2}, world, first));
  CHECK(!claims.claim(NpcId{2}, world, *nearestCover(world, first.position, 0.7F, 1)));
  CHECK(findCover(world, queryFor(1, {}, &claims), workspace).best()->point == &first);
  CHECK(findCover(world, queryFor(2, {}, &claims), workspace).best()->point != &first);
  claims.release(NpcId{1});
  CHECK(claims.claim(NpcId{2}, world, first));
}

TEST_CASE("a squad leaves a member the only point that it can have") {
  const World world = baked(range());
  Workspace workspace;
  Claims claims;
  const Point& prize = *findCover(world, queryFor(1, {}), workspace).best()->point;
  std::array squad{queryFor(1, {}), queryFor(2, prize.position + Vec3{0, 0, 3}), queryFor(3, {0, 9, 0})};
  squad[1].center = prize.position;
  squad[1].radius = 0.1F;
  squad[1].needs.maxPath = 10;
  const auto choices = assignSquad(world, squad, claims, workspace);
  REQUIRE(choices[0].point != nullptr);
  CHECK(choices[0].terms.front().name == "shot");
  CHECK(choices[1].point == &prize);
  CHECK(choices[2].point == nullptr);
  checkApart(claims, 2);
}

TEST_CASE("a squad larger than the cover fills all of it, and keeps it when asked again") {
  const World world = baked(range());
  Workspace workspace;
  CoverQuery all = queryFor(1, {});
  all.count = kAll;
  const std::size_t points = findCover(world, all, workspace).choices.size();
  std::vector<CoverQuery> squad;
  while (squad.size() < points + 5) squad.push_back(queryFor(squad.size() + 1, {}));
  Claims claims;
  assignSquad(world, squad, claims, workspace);
  checkApart(claims, points);
  const PointId held = claims.held(NpcId{3});
  assignSquad(world, squad, claims, workspace);
  CHECK(claims.held(NpcId{3}) == held);
}

TEST_CASE("threads that race for cover never share it", "[threads]") {
  const World world = baked(range());
  Claims claims;
  std::vector<std::thread> threads;
  for (std::uint64_t npc = 1; npc <= 6; ++npc)
    threads.emplace_back([&, npc] {
      Workspace workspace;
      for (int round = 0; round < 200; ++round) {
        claims.release(NpcId{npc});
        for (const Choice* best = nullptr; best == nullptr || !claims.claim(NpcId{npc}, world, *best->point);)
          best = findCover(world, queryFor(npc, {}, &claims), workspace).best();
      }
    });
  for (std::thread& thread : threads) thread.join();
  checkApart(claims, threads.size());
}

TEST_CASE("queries during live updates see the level before or after, never between", "[threads]") {
  LiveLevel live(range(), {}, 2);
  const Vec3 from{0, 0, 4};
  const Vec3 to{0, 0, -3};
  std::atomic<bool> done = false;
  std::atomic<int> torn = 0;
  std::atomic<int> withCar = 0;
  const auto keepAsking = [&] {
    Workspace workspace;
    while (!done) {
      const World world = live.snapshot();
      CoverQuery query = queryFor(1, from);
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
