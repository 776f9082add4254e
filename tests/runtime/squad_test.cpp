// Claims and squads, on one thread and on many.
#include <atomic>
#include <catch2/catch.hpp>
#include <map>
#include <thread>

#include "coverbake/claims.hpp"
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

TEST_CASE("a squad keeps out of its own fire, but nobody loses cover for it") {
  const Vec3 size{1.2F, 1.1F, 0.4F};
  Scene scene = Scene().floor(40, 40).box("Front", size).box("Back", size, {0, 0, 3});
  const bool roomAside = GENERATE(true, false);
  const World world = baked(roomAside ? scene.box("Aside", size, {5, 0, 3}) : scene);
  Workspace workspace;
  Claims claims;
  // Each member wants a box of its own, so that sharing one is no way out.
  std::array squad{queryFor(1, {0, 0, 1}), queryFor(2, {0, 0, 5})};
  squad[0].radius = 1;
  squad[1].needs.minRange = 17;
  const auto choices = assignSquad(world, squad, claims, workspace);
  REQUIRE((choices[0].point != nullptr && choices[1].point != nullptr));
  CHECK(world.name(choices[0].point->object) == "Front");
  CHECK(world.name(choices[1].point->object) == (roomAside ? "Aside" : "Back"));
}

TEST_CASE("a squad spreads out along a wall") {
  const World world = baked(Scene().floor(40, 40).box("Wall", {12, 1.1F, 0.5F}));
  Workspace workspace;
  const auto gapWith = [&](float bunching) {
    std::array squad{queryFor(1, {0, 0, 2}), queryFor(2, {0, 0, 2})};
    for (CoverQuery& query : squad) query.weights.bunching = bunching;
    Claims claims;
    const auto choices = assignSquad(world, squad, claims, workspace);
    return distance(choices[0].position, choices[1].position);
  };
  CHECK(gapWith(0) < 1.5F);
  CHECK(gapWith(Weights{}.bunching) > 2.5F);
}

TEST_CASE("threads that race for cover never share it, even for a moment", "[threads]") {
  const World world = baked(range());
  std::map<PointId, std::atomic<int>> holders;
  for (const Point* point : world.points()) holders[point->id] = 0;
  Claims claims;
  std::atomic<int> shared = 0;
  std::vector<std::thread> threads;
  for (std::uint64_t npc = 1; npc <= 6; ++npc)
    threads.emplace_back([&, npc] {
      Workspace workspace;
      for (int round = 0; round < 100; ++round) {
        // The others get a turn between the query and the claim, and again while the point is held.
        const Choice* best = findCover(world, queryFor(npc, {}, &claims), workspace).best();
        std::this_thread::yield();
        if (best == nullptr || !claims.claim(NpcId{npc}, world, *best)) continue;
        shared += holders.at(best->point->id)++;
        std::this_thread::yield();
        --holders.at(best->point->id);
        claims.release(NpcId{npc});
      }
    });
  for (std::thread& thread : threads) thread.join();
  CHECK(shared == 0);
}

TEST_CASE("a squad holds its points while it chooses again") {
  const World world = baked(range());
  Workspace workspace;
  Claims claims;
  std::array squad{queryFor(1, {}), queryFor(2, {})};
  const Point& held = *assignSquad(world, squad, claims, workspace)[0].point;

  // A criterion runs in the middle of the call, where another thread could.
  int tries = 0, stolen = 0;
  const Criterion thief{"thief", 0, [&](const Choice& /*choice*/) {
                          ++tries;
                          stolen += claims.claim(NpcId{9}, world, held) ? 1 : 0;
                          return 0.0F;
                        }};
  for (CoverQuery& query : squad) query.criteria = {&thief, 1};
  CHECK(assignSquad(world, squad, claims, workspace)[0].point == &held);
  CHECK(tries > 0);
  CHECK(stolen == 0);
}
