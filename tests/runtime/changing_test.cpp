// Damage, moving obstacles and digging.
#include <catch2/catch.hpp>

#include "coverbake/claims.hpp"
#include "coverbake/damage.hpp"
#include "coverbake/digging.hpp"
#include "runtime/support.hpp"

using namespace coverbake;
using namespace coverbake::test;

TEST_CASE("damage weakens an object's points, then disables them and voids their claims") {
  const World world = baked(range(), withRule({.object = "Near", .health = 100}));
  Workspace workspace;
  Damage damage;
  Claims claims;
  CoverQuery query = makeQuery(Tactic::takeCover, {}, kNorth);
  query.damage = &damage;
  const Point& point = *findCover(world, query, workspace).best()->point;
  REQUIRE(claims.claim(NpcId{1}, world, point));
  REQUIRE(claims.claim(NpcId{2}, world, *nearestCover(world, {0, 0, -8}, 2)));

  CHECK(damage.apply(world, nameId("Far"), 1e9F) == Damage::Outcome::unharmed);
  CHECK(damage.apply(world, nameId("Near"), std::nanf("")) == Damage::Outcome::unharmed);
  CHECK(damage.apply(world, nameId("Near"), 60) == Damage::Outcome::damaged);
  CHECK(damage.condition(point).health == 40);
  CHECK(damage.condition(point).protection == Approx(point.protection * 0.4));
  CHECK(claims.releaseVoid(world, &damage).empty());
  query.needs.minHealth = 50;
  CHECK(findCover(world, query, workspace).best()->point->object != nameId("Near"));
  const std::vector<std::byte> saved = damage.save();

  query.needs.minHealth = 0;
  CHECK(damage.apply(world, nameId("Near"), 40) == Damage::Outcome::destroyed);
  CHECK(damage.apply(world, nameId("Near"), 40) == Damage::Outcome::unharmed);
  CHECK(findCover(world, query, workspace).best()->point->object != nameId("Near"));
  const std::vector<Claim> lost = claims.releaseVoid(world, &damage);
  REQUIRE(lost.size() == 1);
  CHECK(lost[0].npc == NpcId{1});

  CHECK(Damage::load(damage.save())->ruins().size() == 1);
  CHECK(Damage::load(saved)->condition(point).health == 40);
  CHECK(!Damage::load(std::span(saved).first(saved.size() - 1)));
  damage.repair(nameId("Near"));
  CHECK(damage.save() == Damage().save());
}

TEST_CASE("points stop counting on a destroyed object to block sight") {
  const World world =
      baked(Scene().floor(40, 40).box("Barrier", {3, 1.1F, 0.5F}).box("Hoarding", {14, 4, 0.3F}, {0, 0, -7}),
            withRule({.object = "Hoarding", .health = 10}));
  Workspace workspace;
  Damage damage;
  CoverQuery query = makeQuery(Tactic::takeCover, {0, 0, 1}, kNorth);
  query.damage = &damage;
  query.radius = 3;
  query.count = kAll;
  const auto count = [&](auto test) { return std::ranges::count_if(findCover(world, query, workspace).choices, test); };
  const auto onThreatsSide = [](const Choice& choice) { return choice.point->position.z < -0.3F; };
  const auto hasShot = [](const Choice& choice) { return choice.side.has_value(); };
  CHECK(count(onThreatsSide) > 0);
  CHECK(count(hasShot) == 0);
  damage.apply(world, nameId("Hoarding"), 10);
  CHECK(count(onThreatsSide) == 0);
  CHECK(count(hasShot) > 0);
}

TEST_CASE("a path bends round an obstacle on the side where there is ground, or says that it is blocked") {
  const World world = baked(Scene().floor(30, 5));
  Workspace workspace;
  const auto past = [&](const Obstacles& obstacles) {
    return findPath(world, {{-10, 0, 1}, {10, 0, 1}, 0, false, obstacles}, workspace);
  };
  const auto pastBox = [&](const Box& box) { return past({.boxes = {&box, 1}}); };
  const Path bent = pastBox({{0, 0.6F, 0.8F}, {2, 1.2F, 3}});
  REQUIRE(bent.reached());
  CHECK(std::ranges::min(bent.corners, {}, &Vec3::z).z == Approx(-1).margin(0.1));

  const Path blocked = pastBox({{0, 0.6F, 0}, {2, 1.2F, 4.6F}});
  CHECK(blocked.status == PathStatus::blocked);
  CHECK(blocked.corners.back().x == Approx(-1.3).margin(0.05));
  CHECK(pastBox({{10, 0.6F, 1}, {1, 1.2F, 1}}).status == PathStatus::blocked);
  CHECK(pastBox({{0, 3, 0}, {2, 1, 9}}).length == Approx(20));
  CHECK(pastBox({{0, 0.1F, 0}, {2, 0.2F, 9}}).length == Approx(20));
  CHECK(pastBox({{-9.4F, 0.6F, 1}, {1, 1.2F, 1}}).reached());  // It starts up against this one.

  const std::array people{Capsule{{0, 0.3F, 1}, {0, 1.5F, 1}, 0.3F}};
  const Path around = past({.capsules = people});
  CHECK(around.corners.size() > 2);
  for (const Vec3 corner : around.corners) CHECK(flatDistance(corner, {0, 0, 1}) >= 0.6F);
}

TEST_CASE("cover behind a blocked passage is out of reach") {
  const World world =
      baked(Scene().floor(3, 12, {0, 0, 8}).floor(12, 8, {0, 0, -2}).box("Barrier", {3, 1.1F, 0.5F}, {0, 0, -2}));
  Workspace workspace;
  CoverQuery query = makeQuery(Tactic::takeCover, {0, 0, 12}, kNorth);
  CHECK(findCover(world, query, workspace).best() != nullptr);
  const std::array boxes{Box{{0, 0.5F, 6}, {3, 1, 1}}};
  query.obstacles.boxes = boxes;
  CHECK(findCover(world, query, workspace).status == CoverStatus::noneSuitable);
}

TEST_CASE("digging is a last resort, and only for those who can") {
  const float gap = GENERATE(0.0F, 3.0F);
  const World world = baked(Scene().floor(20, 20).box("Dirt", {20 - gap, 3, 1}, {-gap / 2, 0, 3}),
                            withRule({.object = "Dirt", .diggable = true}));
  Workspace workspace;
  const Vec3 from{-4, 0, -2}, to{0, 0, 8};
  CHECK(findPath(world, {from, to}, workspace).reached() == (gap > 0));
  const Path path = findPath(world, {from, to, 0, true}, workspace);
  REQUIRE(path.reached());
  REQUIRE(path.crossings.size() == (gap > 0 ? 0 : 1));
  if (gap > 0) return;
  const Crossing& dig = path.crossings[0];
  CHECK(dig.kind == Crossing::Kind::dig);
  CHECK(world.name(dig.object) == "Dirt");
  CHECK(dig.enter.z == Approx(2.2).margin(0.3));
  CHECK(dig.exit.x == Approx(dig.enter.x).margin(0.2));  // Straight through, where it is thinnest.
  CHECK(path.length < distance(from, to) * 1.1F);
}

TEST_CASE("the digging loop waits, traces, digs and goes on") {
  using State = DigLoop::State;
  std::vector<std::string> dug;
  bool dirtAhead = true;
  DigLoop loop(
      [&](Vec3 from, Vec3 to) {
        return dirtAhead && to.x > from.x + 1 ? std::optional<std::string>("Dirt") : std::nullopt;
      },
      [&](const std::string& object) { dug.push_back(object); });
  const Vec3 goal{99, 0, 0};
  for (float x = 0; x < 5; ++x) CHECK(loop.update(0.25F, {x, 0, 0}, goal) == State::moving);
  const auto stand = [&] { return loop.update(0.25F, {4, 0, 0}, goal); };
  for (const State expected : {State::moving, State::digging, State::digging, State::digging, State::digging})
    CHECK(stand() == expected);
  CHECK(dug.empty());
  CHECK(stand() == State::dug);
  CHECK(dug == std::vector<std::string>{"Dirt"});
  dirtAhead = false;
  for (const State expected : {State::moving, State::moving, State::stuck}) CHECK(stand() == expected);
}
