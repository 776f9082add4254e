// What a game asks once its NPC has cover, or cannot find any: checking, staying, sliding, falling back and searching.
#include <catch2/catch.hpp>
#include <set>

#include "coverbake/claims.hpp"
#include "coverbake/damage.hpp"
#include "coverbake/sight.hpp"
#include "runtime/support.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

struct Fight {
  static const World& world() {
    static const World built = baked(range(), withRule({.object = "Near", .health = 10}));
    return built;
  }

  Choice best() {
    const Choice* choice = findCover(world(), query, workspace).best();
    REQUIRE(choice != nullptr);
    return *choice;
  }

  Workspace workspace;
  std::vector<Vec3> threats{kNorth[0]};
  CoverQuery query = makeQuery(Tactic::takeCover, {}, threats);
};

}  // namespace

TEST_CASE_METHOD(Fight, "a point is compromised by a threat that goes round it, by a grenade, and by its ruin") {
  const Choice held = best();
  const auto check = [&](Stance stance = Stance::crouched) {
    return checkCover(world(), query, held.point->id, stance, workspace);
  };
  CHECK(!check().compromised());
  CHECK(check().choice.side);
  CHECK(check(Stance::standing).compromised());
  CHECK(checkCover(world(), query, PointId{1}, Stance::crouched, workspace).choice.point == nullptr);

  const std::array grenade{Danger{held.position, 2}};
  Damage damage;
  damage.apply(world(), nameId("Near"), 10);
  SECTION("threat") { threats[0] = {20, 1.6F, 3}; }
  SECTION("grenade") { query.obstacles.dangers = grenade; }
  SECTION("ruin") { query.damage = &damage; }
  CHECK(check().compromised());
}

TEST_CASE_METHOD(Fight, "an NPC stays unless a move is clearly better") {
  query.from = {-3, 0, 9};
  query.needs.surface = nameId("hay");
  const Choice behindHay = best();
  query.needs = {};
  REQUIRE(world().name(behindHay.point->object) == "Behind");
  query.held = behindHay.point->id;

  // Concrete now scores about 4 more than hay, which is more than holding is worth, but not clearly more.
  const std::array<Criterion, 1> concrete{
      {{"concrete", 4, [](const Choice& choice) { return choice.protection > 0.9F ? 1.0F : 0.0F; }}}};
  query.criteria = concrete;
  CHECK(best().point == behindHay.point);
  query.moveMargin = 0;
  CHECK(best().point != behindHay.point);
}

TEST_CASE("an NPC that has lost its shot moves only if that will last, and the new shot will too") {
  // A screen stands between the west barrier and the threat. From the east barrier, the view is past its end, and
  // may be through a slit. If the screen ends further west, a few steps bring the threat back into view.
  const float screenEnd = GENERATE(-1.0F, 1.5F);
  const bool slit = GENERATE(false, true);
  Scene scene = Scene().floor(60, 60).box("West", {2, 1.1F, 0.4F}, {-6, 0, 0}).box("East", {4, 1.1F, 0.4F}, {17, 0, 0});
  scene.box("Screen", {12, 4, 0.3F}, {screenEnd - 6, 0, -10});
  if (slit) scene.box("Shutter", {12, 4, 0.3F}, {12.5F, 0, -10});
  const World world = baked(scene);
  Workspace workspace;
  const std::array threats{Vec3{0, 1.6F, -15}};
  const Point& held = *nearestCover(world, {-6, 0, 0.6F}, 1);
  CoverQuery query = makeQuery(Tactic::takeCover, held.position, threats);
  query.radius = 25;
  query.needs.type = CoverType::low;
  query.held = held.id;
  query.waited = 0;
  const CoverCheck check = checkCover(world, query, held.id, Stance::crouched, workspace);
  REQUIRE((!check.compromised() && !check.choice.side));
  CAPTURE(screenEnd, slit);
  CHECK((findCover(world, query, workspace).best()->point != &held) == (screenEnd > 0 && !slit));

  query.waitsForShot = true;
  CHECK(findCover(world, query, workspace).best()->point == &held);
  query.waitsForShot = false;
  query.moveMargin = 0;
  CHECK(findCover(world, query, workspace).best()->point->object == nameId("East"));
}

TEST_CASE("an NPC does not wait for ever for a threat that stands just out of view") {
  const World world = baked(Scene()
                                .floor(60, 60)
                                .box("West", {2, 1.1F, 0.4F}, {-6, 0, 0})
                                .box("East", {4, 1.1F, 0.4F}, {17, 0, 0})
                                .box("Screen", {12, 4, 0.3F}, {-7, 0, -10}));
  Workspace workspace;
  const std::array threats{Vec3{0, 1.6F, -15}};
  const Point& held = *nearestCover(world, {-6, 0, 0.6F}, 1);
  CoverQuery query = makeQuery(Tactic::takeCover, held.position, threats);
  query.radius = 25;
  query.needs.type = CoverType::low;
  query.npc = NpcId{1};
  const auto stays = [&] { return findCover(world, query, workspace).best()->point == &held; };

  SECTION("by the game's clock") {
    query.held = held.id;
    CHECK(!stays());  // Nothing counts its wait, so it does not start one.
    query.waited = query.patience - 0.1F;
    CHECK(stays());
    query.waited = query.patience;
    CHECK(!stays());
  }
  SECTION("by its claim, which counts half a second for each answer") {
    Claims claims;
    REQUIRE(claims.claim(query.npc, world, held));
    query.claims = &claims;
    const bool inSquad = GENERATE(false, true);
    int answers = 0;
    while (answers < 100 && (inSquad ? assignSquad(world, {&query, 1}, claims, workspace)[0].point == &held : stays()))
      ++answers;
    CHECK(answers == 2 * query.patience);
  }
}

TEST_CASE_METHOD(Fight, "a threat of little weight does not rule out cover from a heavy one") {
  threats.push_back({-20, 1.6F, 12});
  query.threats = threats;
  CHECK(findCover(world(), query, workspace).status == CoverStatus::noneSuitable);
  for (const std::size_t heavy : {0U, 1U}) {
    std::array<ThreatDetail, 2> details{};
    details[heavy].weight = 10;
    query.threatDetails = details;
    const Choice choice = best();
    CHECK(dot(choice.facing, threats[heavy] - choice.position) > 0);
    CHECK(choice.target == heavy);
    CHECK(choice.hidden == Approx(0.9).margin(0.25));
  }
}

TEST_CASE("doubt about where a threat is favours wide cover over near cover") {
  const World world =
      baked(Scene().floor(40, 40).box("Narrow", {1, 1.1F, 0.3F}).box("Wide", {9, 1.1F, 0.3F}, {0, 0, 5}));
  Workspace workspace;
  const std::array threats{Vec3{0, 1.6F, -8}};
  CoverQuery query = makeQuery(Tactic::takeCover, {0, 0, 1}, threats);
  CHECK(world.name(findCover(world, query, workspace).best()->point->object) == "Narrow");
  const std::array details{ThreatDetail{.doubt = 9}};
  query.threatDetails = details;
  CHECK(world.name(findCover(world, query, workspace).best()->point->object) == "Wide");
}

TEST_CASE_METHOD(Fight, "when no point will do, a fallback gives partial cover, or else a place to fire from") {
  threats.push_back({-20, 1.6F, 12});
  query.threats = threats;
  query.fallback = true;
  CHECK(findCover(world(), query, workspace).status == CoverStatus::nextBest);
  CHECK(best().refuge == Refuge::partial);
  CHECK(best().hidden == Approx(0.6).margin(0.3));

  query.from = {15, 0, 15};
  query.radius = 4;
  const Choice open = best();
  CHECK(open.refuge == Refuge::open);
  CHECK(open.point == nullptr);
  CHECK(distance(open.position, query.from) <= query.radius);
  CHECK(dot(open.facing, normalized(flat(threats[open.target] - open.position))) > 0.99F);
}

TEST_CASE_METHOD(Fight, "a lost enemy is looked for where he could be hiding by now") {
  const auto placesWithin = [&](float metres) {
    std::set<std::string_view> objects;
    CoverQuery search = makeSearchQuery({0, 0, 0}, kNorth, metres);
    search.count = kAll;
    for (const Choice& choice : findCover(world(), search, workspace).choices) {
      CHECK(choice.facing.z < 0);
      CHECK(choice.pathLength <= metres);
      objects.insert(world().name(choice.point->object));
    }
    return objects;
  };
  CHECK(placesWithin(1).empty());
  CHECK(placesWithin(6) == std::set<std::string_view>{"Near"});
  CHECK(placesWithin(15) == std::set<std::string_view>{"Behind", "Far", "Near"});
}

TEST_CASE("a choice slides round a tree, to where the trunk is between it and the threat") {
  Scene scene = Scene().floor(40, 40);
  for (const float yaw : {0.0F, 30.0F, 60.0F, 90.0F, 120.0F, 150.0F})
    scene.box("Tree", {0.2F, 5, 0.746F}, {}, "Wood", yaw);  // Together, these make a trunk of twelve sides.
  const World world = baked(scene);
  Workspace workspace;
  int hiddenAtPoints = 0, hiddenBySliding = 0;
  for (float degrees = 0; degrees < 360; degrees += 10) {
    const std::array threats{turn({0, 1.6F, -15}, degrees)};
    CoverQuery query = makeQuery(Tactic::takeCover, {3, 0, 3}, threats);
    query.slide = false;
    const Choice* still = findCover(world, query, workspace).best();
    hiddenAtPoints += still != nullptr && still->hidden == 1 ? 1 : 0;
    query.slide = true;
    const Choice* slid = findCover(world, query, workspace).best();
    REQUIRE(slid != nullptr);
    hiddenBySliding += slid->hidden == 1 ? 1 : 0;
    CHECK(dot(normalized(flat(slid->position)), normalized(flat(threats[0]))) < -0.95F);
    REQUIRE(slid->side);
    CHECK(testSight(world, {slid->muzzle, threats[0]}) == Visibility::clear);
    CHECK(flatDistance(slid->muzzle, slid->position) < 0.9F);
  }
  CHECK(hiddenBySliding == 36);
  CHECK(hiddenAtPoints < 30);
}

TEST_CASE("a body is hidden by its own measures, crouched or lying down") {
  const Level level = Scene().floor(40, 80).box("Barrier", {4, 1.2F, 0.3F}).box("Kerb", {4, 0.5F, 0.3F}, {9, 0, 0});
  const World world = baked(level, {.bodies = {{.name = "low", .prone = 0.35F}, {.name = "tall", .crouch = 1.1F}}});
  Workspace workspace;
  const auto hides = [&](std::uint8_t body, float x, float eyeHeight, Stance stance) {
    const Point& point = *nearestCover(world, {x, 0, 0.6F}, 1, body);
    const std::array threats{Vec3{x, eyeHeight, -10}};
    const CoverQuery query{point.position, threats, body};
    return !checkCover(world, query, point.id, stance, workspace).compromised();
  };
  // From 5 m up, the line over the barrier's back edge has come down to 1.05 m where the body is.
  CHECK(hides(0, 0, 5, Stance::crouched));
  CHECK(!hides(1, 0, 5, Stance::crouched));
  CHECK(hides(1, 0, 1.6F, Stance::crouched));
  CHECK(hides(0, 9, 1.6F, Stance::prone));
  CHECK(!hides(0, 9, 1.6F, Stance::crouched));

  const std::array threats{Vec3{9, 1.6F, -15}};
  CoverQuery query = makeQuery(Tactic::takeCover, {9, 0, 2}, threats);
  query.radius = 4;
  const Choice* lying = findCover(world, query, workspace).best();
  REQUIRE(lying != nullptr);
  CHECK(lying->point->type == CoverType::prone);
  query.body = 1;
  CHECK(findCover(world, query, workspace).best() == nullptr);
}
