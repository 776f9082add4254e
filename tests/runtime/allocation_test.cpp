// Counts every allocation, to show that warm calls make none, and that the game's allocator sees all the others.
#include <catch2/catch.hpp>
#include <cstdlib>

#include "coverbake/claims.hpp"
#include "coverbake/coverbake.h"
#include "coverbake/damage.hpp"
#include "coverbake/ground.hpp"
#include "coverbake/sight.hpp"
#include "runtime/support.hpp"

namespace {

thread_local std::size_t allocations = 0;

void* allocate(std::size_t size) {
  ++allocations;
  return std::malloc(std::max<std::size_t>(size, 1));
}

}  // namespace

void* operator new(std::size_t size) { return allocate(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

using namespace coverbake;
using namespace coverbake::test;

namespace {

std::vector<std::byte> file(unsigned seed = 1) {
  const Settings settings{.rules = {{.object = "Block*", .health = 10}}, .links = {{{-9, 0, -9}, {20, 0, 20}}}};
  return bake(clutter(seed), settings).world.save();
}

/// What the game's allocator has given, and what it has not had back.
struct Ledger {
  std::size_t blocks = 0, bytesHeld = 0;

  Ledger() {
    setAllocator({[](std::size_t size, void* user) {
                    ++static_cast<Ledger*>(user)->blocks;
                    static_cast<Ledger*>(user)->bytesHeld += size;
                    return std::malloc(size);
                  },
                  [](void* memory, std::size_t size, void* user) {
                    static_cast<Ledger*>(user)->bytesHeld -= size;
                    std::free(memory);
                  },
                  this});
  }
  ~Ledger() { setAllocator({}); }
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;
};

}  // namespace

TEST_CASE("warm queries, squads and paths allocate nothing") {
  const World world = *World::load(file());
  Workspace workspace;
  Claims claims;
  Damage damage;
  damage.apply(world, nameId("Block2"), 10);
  const std::array boxes{Box{{3, 1, 3}, {4, 2, 2}, 30}, Box{{15, 1, 9}, {4, 2, 2}, 70}};
  const std::array<Criterion, 1> criteria{{{"height", 1, [](const Choice& choice) { return choice.point->height; }}}};

  std::size_t found = 0;
  const auto play = [&] {
    const std::size_t before = allocations;
    std::mt19937 random(1);
    const auto anywhere = [&] { return Vec3{between(random, -15, 30), 0, between(random, -15, 30)}; };
    for (int i = 0; i < 50; ++i) {
      const std::array threats{anywhere() + kUp * 1.6F};
      std::array<CoverQuery, 2> squad;
      for (std::size_t member = 0; member < squad.size(); ++member) {
        CoverQuery& query = squad[member] = makeQuery(static_cast<Tactic>(i % 5), anywhere(), threats);
        query.npc = NpcId{member + 1};
        query.claims = &claims;
        query.damage = &damage;
        query.obstacles.boxes = boxes;
        query.criteria = criteria;
        query.sightCost = i % 10 == 0 ? kSightCost : 0;
        query.slide = query.fallback = i % 2 == 0;
        claims.release(query.npc);
        found += findCover(world, query, workspace).choices.size();
      }
      assignSquad(world, squad, claims, workspace);
      findPath(world, {anywhere(), anywhere(), 0, false, {boxes}, threats}, workspace);
      checkCover(world, squad[0], claims.held(NpcId{1}), Stance::standing, workspace);
      testSight(world, {anywhere(), threats[0], &damage, boxes});
      randomReachable(world, {anywhere()}, 10, 1, workspace);
      walkStraight(world, {anywhere(), anywhere()}, workspace);
    }
    for (const std::uint64_t npc : {1, 2}) claims.release(NpcId{npc});
    return allocations - before;
  };
  CHECK(play() > 0);
  CHECK(play() == 0);
  CHECK(found > 100);
}

TEST_CASE("the game's allocator sees all of the runtime's memory, and gets it all back") {
  const std::array files{file(1), file(2)};
  std::array readers{readerOf(files[0]), readerOf(files[1])};
  const std::array threats{Vec3{30, 1.6F, -14}};
  const std::array people{bodyAt({9, 0, 9})};
  const std::array grenade{Danger{{0, 0, 0}, 3}};
  const Ledger ledger;
  const std::size_t before = allocations;
  std::size_t found = 0, bytesAtPeak = 0;
  {
    WorldStream stream;
    for (Reader& reader : readers) found += stream.open(std::move(reader)) ? 1 : 0;
    found += stream.update(std::array{Bounds{{}, {}}.grown(50)}) ? 1 : 0;
    Workspace workspace;
    Claims claims;
    Damage damage;
    for (const World& world : {*World::load(files[0]), stream.world()}) {
      damage.apply(world, nameId("Block2"), 10);
      CoverQuery query = makeQuery(Tactic::takeCover, {8, 0, 8}, threats);
      query.npc = NpcId{1};
      query.damage = &damage;
      query.obstacles = {.capsules = people, .dangers = grenade};
      query.sightCost = kSightCost;
      found += assignSquad(world, {&query, 1}, claims, workspace)[0].point != nullptr ? 1 : 0;
      found += findPath(world, {{-15, 0, -15}, {31, 0, 31}, 0, false, query.obstacles, threats}, workspace).reached();
    }
    bytesAtPeak = ledger.bytesHeld;
  }
  const std::size_t bypassed = allocations - before;
  CHECK(bypassed == 0);
  CHECK(found == 7);
  CHECK(bytesAtPeak > files[0].size() + files[1].size());
  CHECK(ledger.bytesHeld == 0);
}

TEST_CASE("the C interface uses the game's allocator too, and none once it is warm") {
  const std::vector<std::byte> bytes = file();
  const Ledger ledger;
  const std::size_t before = allocations;
  coverbake_world* world = coverbake_load_memory(bytes.data(), bytes.size(), nullptr, nullptr, 0);
  coverbake_workspace* workspace = coverbake_new_workspace();
  const coverbake_threat threat{{30, 1.6F, -14}, 1, 0};
  coverbake_situation situation;
  coverbake_default_situation(&situation, sizeof situation);
  situation.from = {8, 0, 8};
  situation.threats = &threat;
  situation.threat_count = 1;
  situation.battle = coverbake_new_battle(world);
  coverbake_wants wants;
  coverbake_default_wants(&wants, sizeof wants, COVERBAKE_TAKE_COVER);
  wants.rate = [](void* /*user*/, const coverbake_pick* pick) { return pick->point->shelter; };
  const auto play = [&] {
    const std::size_t blocksBefore = ledger.blocks;
    const coverbake_answer* answer = coverbake_choose_cover(world, &situation, &wants, workspace);
    if (answer->pick_count > 0) coverbake_find_route(world, &situation, answer->picks[0]->choice.position, workspace);
    return std::pair(answer->pick_count, ledger.blocks - blocksBefore);
  };
  const auto cold = play(), warm = play();
  coverbake_free_battle(situation.battle);
  coverbake_free_workspace(workspace);
  coverbake_free_world(world);
  const std::size_t bypassed = allocations - before;
  CHECK(bypassed == 0);
  CHECK(cold.second > 0);
  CHECK(warm == std::pair<std::size_t, std::size_t>(1, 0));
  CHECK(ledger.bytesHeld == 0);
}
