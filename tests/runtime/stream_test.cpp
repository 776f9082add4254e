// Streaming tiles in and out, joining sub-levels, and what outlives both.
#include "coverbake/stream.hpp"

#include <catch2/catch.hpp>
#include <thread>

#include "coverbake/claims.hpp"
#include "coverbake/damage.hpp"
#include "coverbake/sight.hpp"
#include "runtime/support.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

constexpr Vec3 kWest{-190, 0, 0}, kEast{190, 0, 0};

/// A street 400 m long, with a crate near each end that can be destroyed.
const std::vector<std::byte>& street() {
  static const std::vector<std::byte> bytes =
      baked(Scene().floor(400, 10).box("West", {2, 1.1F, 1}, kWest).box("East", {2, 1.1F, 1}, kEast),
            withRule({.object = "*st", .health = 10}))
          .save();
  return bytes;
}

std::array<Bounds, 1> around(Vec3 place) { return {Bounds{place, place}.grown(8)}; }

/// The best point behind the crate at `place`, from a threat to its north.
Answer coverAt(const World& world, Vec3 place, Workspace& workspace, const Claims* claims = nullptr,
               NpcId npc = NpcId::none) {
  const std::array threats{place + Vec3{0, 1.6F, -4.5F}};
  CoverQuery query = makeQuery(Tactic::takeCover, place + Vec3{0, 0, 3}, threats);
  query.claims = claims;
  query.npc = npc;
  return findCover(world, query, workspace);
}

}  // namespace

TEST_CASE("a query that finds nothing says so if a tile that it needs is not loaded") {
  // The NPC is in one tile, and the only cover is in the next. The threat is five tiles further on.
  const std::vector<std::byte> bytes =
      baked(Scene().floor(150, 18, {60, 0, 9.6F}).box("Barrier", {0.5F, 1.1F, 3}, {26, 0, 9.6F})).save();
  const Vec3 from{12, 0, 9.6F};
  const std::array threats{Vec3{125, 1.6F, 9.6F}};
  CoverQuery query = makeQuery(Tactic::takeCover, from, threats);
  Workspace workspace;
  const auto statusWithin = [&](float east) {
    return findCover(*World::load(bytes, Bounds{{5, 0, 9}, {east, 0, 10}}), query, workspace).status;
  };
  CHECK(statusWithin(12) == CoverStatus::notLoaded);
  CHECK(statusWithin(30) == CoverStatus::found);

  query.needs.shot = true;  // Now the line to the threat must be known all the way.
  CHECK(statusWithin(40) == CoverStatus::notLoaded);
  CHECK(statusWithin(125) == CoverStatus::found);

  query.radius = 3;  // All that this can reach is loaded.
  CHECK(statusWithin(12) == CoverStatus::noneInRadius);
}

TEST_CASE("a stream reads only what is wanted, and what is not loaded is unknown") {
  WorldStream stream;
  std::size_t bytesRead = 0;
  const Reader whole = readerOf(street());
  REQUIRE(stream.open({whole.size, [&](std::uint64_t offset, std::span<std::byte> into) {
                         bytesRead += into.size();
                         return whole.read(offset, into);
                       }}));
  CHECK(stream.world().points().empty());
  REQUIRE(stream.update(around(kWest)));
  CHECK(bytesRead < street().size());

  Workspace workspace;
  const World west = stream.world();
  const SightQuery along{kWest + kUp * 2, kEast + kUp * 2};
  CHECK(coverAt(west, kWest, workspace).status == CoverStatus::found);
  CHECK(coverAt(west, kEast, workspace).status == CoverStatus::notLoaded);
  CHECK(testSight(west, along) == Visibility::unknown);
  CHECK(!west.isWhole());
  const auto reloaded = World::load(west.save());
  CHECK(!reloaded->isWhole());
  CHECK(coverAt(*reloaded, kEast, workspace).status == CoverStatus::notLoaded);
  CHECK(testSight(*reloaded, along) == Visibility::unknown);

  CHECK(stream.update(around(kEast))->dropped > 0);
  CHECK(coverAt(stream.world(), kWest, workspace).status == CoverStatus::notLoaded);
  CHECK(coverAt(west, kWest, workspace).status == CoverStatus::found);  // An older world stays as it was.

  const std::array everywhere{Bounds{kWest, kEast}.grown(50)};
  int frames = 1;
  while (stream.update(everywhere, {1})->pending > 0) ++frames;
  CHECK(frames > 20);
  CHECK(stream.world().isWhole());
  CHECK(testSight(stream.world(), along) == Visibility::clear);
  CHECK(stream.world().save() == street());
}

TEST_CASE("a read that fails leaves the world as it was") {
  WorldStream stream;
  bool failing = false;
  const Reader whole = readerOf(street());
  REQUIRE(stream.open({whole.size, [&](std::uint64_t offset, std::span<std::byte> into) {
                         return !failing && whole.read(offset, into);
                       }}));
  REQUIRE(stream.update(around(kWest)));
  const std::vector<std::byte> before = stream.world().save();
  failing = true;
  CHECK(!stream.update(around(kEast)));
  CHECK(stream.world().save() == before);
  failing = false;
  CHECK(stream.update(around(kWest))->loaded == 0);
}

TEST_CASE("claims and damage outlive the tiles that they are in") {
  WorldStream stream;
  REQUIRE(stream.open(readerOf(street())));
  Workspace workspace;
  Claims claims;
  Damage damage;
  for (const auto& [npc, place] : {std::pair(NpcId{1}, kWest), std::pair(NpcId{2}, kEast)}) {
    REQUIRE(stream.update(around(place)));
    const World world = stream.world();
    REQUIRE(claims.claim(npc, world, *coverAt(world, place, workspace).best()));
  }
  CHECK(damage.apply(stream.world(), nameId("East"), 10) == Damage::Outcome::destroyed);
  const World eastAlone = GENERATE(false, true) ? stream.world() : *World::load(street(), around(kEast)[0]);
  const std::vector<Claim> lost = claims.releaseVoid(eastAlone, &damage);
  REQUIRE(lost.size() == 1);
  CHECK(lost[0].npc == NpcId{2});

  // An object can be destroyed while it is not loaded. Its NPC hears of that when it is loaded again.
  CHECK(damage.apply(stream.world(), nameId("West"), 10) == Damage::Outcome::destroyed);
  REQUIRE(stream.update(around(kWest)));
  CHECK(claims.releaseVoid(stream.world()).empty());
  CHECK(claims.releaseVoid(stream.world(), &damage).size() == 1);
}

TEST_CASE("sub-levels join into one world, whose paths and sight cross from one to the other") {
  // The two floors overlap in the middle of a tile.
  const auto west = baked(Scene().floor(30, 10, {-5, 0, 0}).box("Crate", {2, 1.1F, 1}, {-9, 0, 0})).save();
  const auto east = baked(Scene().floor(30, 10, {23, 0, 0}).box("Wall", {0.5F, 3, 3}, {14, 0, 0})).save();
  WorldStream stream;
  REQUIRE(stream.open(readerOf(west)));
  const Result<SubLevelId> second = stream.open(readerOf(east));
  REQUIRE(second);
  REQUIRE(stream.update(std::array{Bounds{{}, {}}.grown(99)}));
  Workspace workspace;
  const PathQuery across{{-15, 0, 3}, {30, 0, 3}};
  const SightQuery line{{0, 1.6F, 0}, {30, 1.6F, 0}};
  for (const World& world : {stream.world(), *World::load(stream.world().save())}) {
    CHECK(world.points().size() == World::load(west)->points().size() + World::load(east)->points().size());
    CHECK(findPath(world, across, workspace).reached());
    CHECK(findPath(world, across, workspace).length == Approx(45).margin(0.2));
    CHECK(testSight(world, line) == Visibility::blocked);
  }
  stream.close(*second);
  CHECK(!findPath(stream.world(), across, workspace).reached());
  CHECK(testSight(stream.world(), line) == Visibility::clear);

  const auto forOgres = baked(Scene().floor(10, 10), {.bodies = {{"ogre", 0.6F, 2.4F}}}).save();
  CHECK(stream.open(readerOf(forOgres)).error().code == "cannot-join");
}

TEST_CASE("tiles stream in and out under queries and claims", "[threads]") {
  WorldStream stream;
  REQUIRE(stream.open(readerOf(street())));
  Claims claims;
  std::atomic<bool> done = false;
  std::atomic<int> claimed = 0, wrong = 0;
  const auto keepAsking = [&](NpcId npc, Vec3 place) {
    Workspace workspace;
    while (!done) {
      const World world = stream.world();
      const Answer answer = coverAt(world, place, workspace, &claims, npc);
      if (const Choice* best = answer.best()) {
        const PointId held = claims.held(npc);
        const bool sound =
            best->confirmed && findPath(world, {place + Vec3{0, 0, 3}, best->position}, workspace).reached();
        wrong += sound && (held == PointId::none || held == best->point->id) ? 0 : 1;
        claimed += claims.claim(npc, world, *best) ? 1 : 0;
      } else {
        wrong += answer.status == CoverStatus::notLoaded ? 0 : 1;
      }
      std::this_thread::yield();
    }
  };
  std::array threads{std::thread(keepAsking, NpcId{1}, kWest), std::thread(keepAsking, NpcId{2}, kWest),
                     std::thread(keepAsking, NpcId{3}, kEast)};
  std::size_t released = 0;
  for (int round = 0; round < 40; ++round) {
    wrong += stream.update(around(round % 2 == 0 ? kWest : kEast)) ? 0 : 1;
    released += claims.releaseVoid(stream.world()).size();
    for (const int before = claimed; claimed < before + 4 && wrong == 0;) std::this_thread::yield();
  }
  done = true;
  for (std::thread& thread : threads) thread.join();
  CHECK(wrong == 0);
  CHECK(released == 0);
  CHECK(claims.held(NpcId{3}) != PointId::none);
}
