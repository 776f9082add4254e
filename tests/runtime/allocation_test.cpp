// Counts every allocation, to show that warm calls make none, and that the game's allocator sees all the others.
#include <catch2/catch.hpp>
#include <cstdlib>

#include "coverbake/claims.hpp"
#include "coverbake/damage.hpp"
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

TEST_CASE("warm queries, squads and paths allocate nothing") {
  const World world =
      baked(clutter(1), {.rules = {{.object = "Block*", .health = 10}}, .links = {{{-9, 0, -9}, {20, 0, 20}}}});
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
        claims.release(query.npc);
        found += findCover(world, query, workspace).choices.size();
      }
      assignSquad(world, squad, claims, workspace);
      findPath(world, {anywhere(), anywhere(), 0, false, {boxes}}, workspace);
    }
    for (const std::uint64_t npc : {1, 2}) claims.release(NpcId{npc});
    return allocations - before;
  };
  CHECK(play() > 0);
  CHECK(play() == 0);
  CHECK(found > 100);
}
