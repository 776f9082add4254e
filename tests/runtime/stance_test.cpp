// A choice is a stance: a place on its point's line, a facing and a muzzle, worked out for the threats.
#include <catch2/catch.hpp>

#include "core/silhouette.hpp"
#include "coverbake/claims.hpp"
#include "coverbake/sight.hpp"
#include "coverbake/slide.hpp"
#include "runtime/support.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

Scene pillar() { return Scene().floor(70, 70).box("Pillar", {2.5F, 3, 2.5F}); }

/// Whether the whole crouched body is out of the eye's sight, and the muzzle is in it.
bool wins(const World& world, const Choice* choice, Vec3 eye) {
  if (choice == nullptr || !choice->side) return false;
  const BodyMetrics body(world.bodies()[choice->point->body]);
  const auto isHidden = [&](Vec3 sample) { return testSight(world, {sample, eye}) == Visibility::blocked; };
  return std::ranges::all_of(silhouette(body, {choice->position, choice->facing}, body.crouchTop), isHidden) &&
         testSight(world, {choice->muzzle, eye}) == Visibility::clear;
}

float gapToOwnLine(const World& world, const Choice& choice) {
  const std::vector<const Line*> lines = world.lines();
  const auto line = std::ranges::find(lines, choice.point->line, &Line::id);
  return line == lines.end() ? kInfinity : distance(nearestPlace(**line, choice.position).position, choice.position);
}

/// An NPC behind the pillar, and a threat that sees it at a slant, so that the best stance is not on a point.
struct Slanted {
  static const World& world() {
    static const World built = baked(pillar());
    return built;
  }

  Choice best() {
    const Choice* choice = findCover(world(), query, workspace).best();
    REQUIRE(choice != nullptr);
    return *choice;
  }

  /// Turns the threat about the pillar until the best stance is well away from its point.
  Choice slidChoice() {
    for (float degrees = 5; degrees < 90; degrees += 5) {
      threats[0] = turn({0, 1.6F, -22}, degrees);
      if (const Choice choice = best(); distance(choice.position, choice.point->position) > 0.25F) return choice;
    }
    FAIL("every stance was on its point");
    return {};
  }

  Workspace workspace;
  std::array<Vec3, 1> threats{};
  CoverQuery query = makeQuery(Tactic::takeCover, {0, 0, 5}, threats);
};

}  // namespace

TEST_CASE("every duel across a square pillar is won from a line, and the bare points lose some") {
  const World world = baked(pillar().turned(GENERATE(0.0F, 37.0F)));
  Workspace workspace;
  int lostByPoints = 0;
  for (float degrees = 7; degrees < 360; degrees += 10) {
    CAPTURE(degrees);
    const std::array threats{turn({0, 1.6F, -22}, degrees)};
    CoverQuery query = makeQuery(Tactic::takeCover, turn({0, 0, 5}, degrees), threats);
    const Choice* stance = findCover(world, query, workspace).best();
    REQUIRE(wins(world, stance, threats[0]));
    CHECK(gapToOwnLine(world, *stance) < 0.1F);

    query.slide = false;
    const Choice* bare = findCover(world, query, workspace).best();
    lostByPoints += wins(world, bare, threats[0]) ? 0 : 1;
    if (bare == nullptr) continue;
    CHECK((bare->position == bare->point->position && bare->facing == bare->point->facing));
    if (bare->side) CHECK(bare->muzzle == bare->point->muzzle(*bare->side));
  }
  CHECK(lostByPoints > 0);
}

TEST_CASE("a stance keeps to the lean and the muzzle's height that the game gives") {
  const Body body{.lean = 0.55F, .standingMuzzle = 1.35F, .crouchedMuzzle = 0.8F};
  const World world = baked(clutter(3), {.bodies = {body}});
  std::mt19937 random(1);
  const auto anywhere = [&] { return Vec3{between(random, -15, 30), 0, between(random, -15, 30)}; };
  Workspace workspace;
  int leans = 0;
  for (int duel = 0; duel < 100; ++duel) {
    const std::array threats{anywhere() + kUp * 1.6F};
    CoverQuery query = makeQuery(Tactic::takeCover, anywhere(), threats);
    query.count = 5;
    query.needs.shot = true;
    for (const Choice& choice : findCover(world, query, workspace).choices) {
      const Vec3 arm = choice.muzzle - choice.position;
      CHECK(dot(arm, leftOf(choice.facing)) == Approx(signOf(choice.side.value_or(Side::over)) * 0.55).margin(0.005));
      CHECK(dot(arm, choice.facing) == Approx(0).margin(0.005));
      CHECK(std::min(std::abs(arm.y - 1.35F), std::abs(arm.y - 0.8F)) < 0.005F);
      leans += choice.side != Side::over ? 1 : 0;
    }
  }
  CHECK(leans > 50);
}

TEST_CASE("a stance on a flight of steps has its feet on one of them") {
  constexpr float kRise = 0.4F, kTread = 1.3F;
  Scene scene = Scene().floor(60, 60);
  for (float step = 0; step < 4; ++step) {
    const float x = (step + 0.5F) * kTread;
    scene.box("Step", {kTread, (step + 1) * kRise, 6}, {x, 0, 3});
    scene.box("Parapet", {kTread, (step + 1) * kRise + 1.3F, 0.3F}, {x, 0, -0.15F});
  }
  const World world = baked(scene);
  Workspace workspace;
  int slid = 0;
  for (float degrees = -70; degrees <= 70; degrees += 5) {
    const std::array threats{turn({0, 1.6F, -20}, degrees)};
    CoverQuery query = makeQuery(Tactic::takeCover, {-2, 0, 3}, threats);
    query.count = kAll;
    for (const Choice& choice : findCover(world, query, workspace).choices) {
      CHECK(testSight(world, {choice.position + kUp * 0.04F, choice.position - kUp * 0.04F}) == Visibility::blocked);
      slid += choice.position != choice.point->position ? 1 : 0;
    }
  }
  CHECK(slid > 10);
}

TEST_CASE("a stance does not lean out over a drop") {
  // The wall runs to the east edge of the floor, and the threat can be seen only round that end.
  const World world = baked(Scene().floor(20, 20).box("Wall", {20, 3, 0.4F}).floor(6, 6, {11, 0, -20}));
  Workspace workspace;
  const std::array threats{Vec3{11, 1.6F, -20}};
  CoverQuery query = makeQuery(Tactic::takeCover, {7, 0, 3}, threats);
  query.count = kAll;
  for (const Choice& choice : findCover(world, query, workspace).choices)
    if (choice.side) CHECK(choice.muzzle.x <= 10);
  CHECK(testSight(world, {{10.2F, 1.45F, 0.6F}, threats[0]}) == Visibility::clear);
}

TEST_CASE_METHOD(Slanted, "a claim takes the room at the stance, and the NPC keeps that stance") {
  const Choice chosen = slidChoice();
  Claims claims;
  query.npc = NpcId{1};
  query.claims = &claims;
  REQUIRE(claims.claim(query.npc, world(), chosen));
  std::vector<Claim> all;
  claims.within(kEverywhere, all);
  CHECK(all.at(0).position == chosen.position);

  threats[0].x += 0.3F;
  CHECK(best().position == chosen.position);
  CHECK(claims.releaseVoid(world()).empty());
}

TEST_CASE_METHOD(Slanted, "a check judges the body where it stands, and does not move it to safety") {
  const Choice chosen = slidChoice();
  const auto check = [&] { return checkCover(world(), query, chosen.point->id, Stance::crouched, workspace); };
  CHECK(check().choice.position == chosen.position);  // The NPC is still far off, so this is the stance to take.

  Claims claims;
  query.npc = NpcId{1};
  SECTION("by its feet") { query.from = chosen.position; }
  SECTION("by its claim") {
    REQUIRE(claims.claim(query.npc, world(), chosen));
    query.claims = &claims;
    query.slide = GENERATE(true, false);
  }
  CHECK(!check().compromised());
  CHECK(check().choice.side);

  // The threat walks round until it sees that place. The verdict follows the lines to that place all the way.
  const BodyMetrics body(world().bodies()[0]);
  int compromised = 0;
  for (int step = 0; step < 36; ++step) {
    threats[0] = turn(threats[0], 10);
    const CoverCheck now = check();
    CHECK(distance(now.choice.position, chosen.position) < 0.01F);
    if (testSight(world(), {chosen.position + kUp * body.crouchTop, threats[0]}) == Visibility::clear)
      CHECK(now.compromised());
    compromised += now.compromised() ? 1 : 0;
  }
  CHECK(compromised > 18);
}

TEST_CASE("an edge that hides a shoulder only by the file's rounding does not hide it") {
  // The body's shoulder is at 5.2, and the threat looks straight along that line.
  const float edge = GENERATE(5.1996F, 5.21F);
  const World world = baked(Scene().floor(18, 18, {9, 0, 9}).box("Wall", {3, 3, 0.3F}, {edge - 1.5F, 0, 9}),
                            {.points = {{.position = {5, 0, 9.6F}, .facing = {0, 0, -1}}}});
  const std::vector<const Point*> points = world.points();
  const auto manual = std::ranges::find_if(points, [](const Point* point) { return (point->tags & tag::manual) != 0; });
  REQUIRE(manual != points.end());
  const std::array threats{Vec3{5.1999F, 1.6F, 1}};
  CoverQuery query = makeQuery(Tactic::takeCover, (*manual)->position, threats);
  query.slide = false;
  Workspace workspace;
  CHECK(checkCover(world, query, (*manual)->id, Stance::crouched, workspace).compromised() == (edge < 5.2F));
}
