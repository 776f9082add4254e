// Choosing cover: what is hidden, what has a shot, and each filter, score and tactic.
#include <catch2/catch.hpp>

#include "runtime/support.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

struct Range {
  static const World& world() {
    static const World built = baked(range());
    return built;
  }

  Answer ask() { return findCover(world(), query, workspace); }
  std::string_view best() {
    const Choice* choice = ask().best();
    return choice != nullptr ? world().name(choice->point->object) : "nothing";
  }

  Workspace workspace;
  CoverQuery query = makeQuery(Tactic::takeCover, {}, kNorth);
};

}  // namespace

TEST_CASE_METHOD(Range, "choices are on the far side from the threat, best first, and say why") {
  query.count = kAll;
  const Answer answer = ask();
  REQUIRE(answer.choices.size() >= 6);
  CHECK(best() == "Near");
  CHECK(answer.best()->action != 0);
  float last = kInfinity;
  for (const Choice& choice : answer.choices) {
    CHECK(choice.point->facing.z < -0.9F);
    CHECK(choice.pathLength >= length(choice.point->position));
    CHECK(choice.score <= std::exchange(last, choice.score));
    float sum = 0;
    for (const Term& term : choice.terms) sum += term.score;
    CHECK(sum == Approx(choice.score));
  }
}

TEST_CASE_METHOD(Range, "cover must hide from every threat, also one above") {
  const std::array<Vec3, 2> threats{kNorth[0], GENERATE(Vec3{-20, 1.6F, 12}, Vec3{2, 25, -4})};
  query.threats = threats;
  CHECK(ask().status == CoverStatus::noneSuitable);
  CHECK(rejected(ask(), Rejection::exposed) > 0);
}

TEST_CASE("each need keeps just the points that meet it") {
  // Every need divides this scene's points.
  Settings settings = withRule({.object = "Near", .health = 30});
  settings.zones.push_back({.bounds = {{-30, -1, -30}, {0, 3, 30}}, .tags = {"west"}});
  static const World world = baked(range().box("Column", {1.6F, 3, 1}, {-8, 0, 0}, "Concrete"), settings);
  const std::uint64_t west = world.tag("west");
  const Vec3 eye = kNorth[0];
  Workspace workspace;
  CoverQuery query = makeQuery(Tactic::takeCover, {}, kNorth);
  query.count = kAll;
  const Answer unfiltered = findCover(world, query, workspace);
  const std::vector<Choice> all(unfiltered.choices.begin(), unfiltered.choices.end());

  Needs& needs = query.needs;
  std::function<bool(const Choice&)> meets;
  const auto behind = [](std::string_view object) {
    return [object](const Choice& choice) { return choice.point->object == nameId(object); };
  };
  const auto range = [eye](const Choice& choice) { return distance(choice.position, eye); };
  SECTION("surface") { needs.surface = nameId("hay"), meets = behind("Behind"); }
  SECTION("protection") { needs.minProtection = 0.9F, meets = std::not_fn(behind("Behind")); }
  SECTION("health") { needs.minHealth = 31, meets = std::not_fn(behind("Near")); }
  SECTION("least range") { needs.minRange = 20, meets = behind("Behind"); }
  SECTION("greatest range") { needs.maxRange = 9, meets = behind("Far"); }
  SECTION("least advance") { needs.minAdvance = 5, meets = behind("Far"); }
  SECTION("greatest advance") {
    needs.maxAdvance = 0, meets = [&](const Choice& choice) { return range(choice) >= length(eye); };
  }
  SECTION("flank") { needs.minFlank = 22, meets = behind("Column"); }
  SECTION("type") { needs.type = CoverType::high, meets = behind("Column"); }
  SECTION("side fire") { needs.sideFire = true, meets = behind("Column"); }
  SECTION("actions") { needs.actions = action::popUp, meets = std::not_fn(behind("Column")); }
  SECTION("tags") {
    needs.tags = west, meets = [](const Choice& choice) { return choice.position.x <= 0; };
  }
  SECTION("without tags") {
    needs.withoutTags = west, meets = [](const Choice& choice) { return choice.position.x > 0; };
  }
  SECTION("path") { needs.maxPath = 6, meets = behind("Near"); }
  SECTION("radius") { query.radius = 6, meets = behind("Near"); }

  std::vector<PointId> expected;
  for (const Choice& choice : all)
    if (meets(choice)) expected.push_back(choice.point->id);
  REQUIRE(!expected.empty());
  REQUIRE(expected.size() < all.size());
  CHECK_THAT(idsOf(findCover(world, query, workspace)), Catch::UnorderedEquals(expected));
}

TEST_CASE_METHOD(Range, "the game's rays overrule the file, and are given up after too many points have failed") {
  // By these rays only the barrier behind the NPC hides, and the nearer points, which fail, are tried first.
  std::size_t rays = 0;
  query.blocked = [&](Vec3 from, Vec3 /*to*/) { return ++rays, from.z > 5 && from.y < 1; };
  query.maxConfirmed = kAll;
  CHECK(best() == "Behind");
  CHECK(ask().best()->confirmed);

  query.maxConfirmed = GENERATE(0U, 2U);
  rays = 0;
  CHECK(ask().status == CoverStatus::noneSuitable);
  CHECK(rays == (query.maxConfirmed + 1) * 2);  // A point fails as soon as two samples of the body are seen.
}

TEST_CASE_METHOD(Range, "each tactic picks its own barrier") {
  query = makeQuery(Tactic::advance, {3, 0, -1}, kNorth);
  CHECK(best() == "Far");
  query = makeQuery(Tactic::retreat, {3, 0, -1}, kNorth);
  CHECK(best() == "Behind");
  query = makeQuery(Tactic::defend, {3, 0, -1}, kNorth);
  query.center = Vec3{0, 0, -8};
  CHECK(best() == "Far");
  query = makeQuery(Tactic::flank, {3, 0, -1}, kNorth);
  CHECK(best() == "nothing");
  query = makeQuery(Tactic::flank, {-10, 0, -4}, kNorth);
  REQUIRE(ask().best() != nullptr);
  CHECK(ask().best()->point->position.x > -2);
}

TEST_CASE_METHOD(Range, "a game's own criteria filter and score") {
  const std::array<Criterion, 1> criteria{{{"southerly", 10, [](const Choice& choice) {
                                              const Vec3 place = choice.point->position;
                                              return place.x > -3 ? std::optional(place.z > 0 ? 1.0F : 0.0F)
                                                                  : std::nullopt;
                                            }}}};
  query.criteria = criteria;
  CHECK(best() == "Behind");
  CHECK(ask().best()->point->position.x > -3);
  CHECK(ask().best()->terms.back().name == "southerly");
}

TEST_CASE_METHOD(Range, "the point that is held wins over one that is a little better") {
  query.count = 2;
  query.held = ask().choices[1].point->id;
  CHECK(ask().best()->point->id == query.held);
}

TEST_CASE_METHOD(Range, "obstacles block shots, and take the points that they stand on") {
  const std::array truck{Box{{3, 2, -4}, {9, 4, 1}}};
  query.needs.shot = true;
  query.obstacles.boxes = truck;
  CHECK(best() != "Near");

  query.obstacles = {};
  const Point& taken = *ask().best()->point;
  std::vector bodies{bodyAt(query.from), bodyAt(flat(kNorth[0]))};
  query.obstacles.capsules = bodies;
  CHECK(ask().best()->point == &taken);  // Neither its own body nor its target's is in the way.
  bodies[0] = bodyAt(taken.position);
  CHECK(ask().best()->point != &taken);
}

TEST_CASE_METHOD(Range, "a safe route crosses no line of fire") {
  const std::array lines{Capsule{{-20, 1.3F, 3}, {20, 1.3F, 3}, 0.5F}};
  query.from = {8, 0, 6};
  query.linesOfFire = lines;
  query.weights.exposure = 0;
  CHECK(best() == "Near");
  query.needs.safeRoute = true;
  CHECK(best() == "Behind");
}

TEST_CASE_METHOD(Range, "a game's own navmesh can give the path lengths") {
  query.from = {0, 5, 0};
  CHECK(ask().status == CoverStatus::startOffNavmesh);
  query.pathLength = [](Vec3 /*from*/, const Point& to) {
    return to.position.z > 0 ? std::optional(33.0F) : std::nullopt;
  };
  CHECK(best() == "Behind");
  CHECK(ask().best()->pathLength == 33);
}

TEST_CASE_METHOD(Range, "nonsense gets an empty answer") {
  const float nan = std::nanf("");
  const std::array<Vec3, 1> nowhere{{{nan, 0, 0}}};
  const std::array boxes{Box{{}, {1, nan, 1}}};
  SECTION("start") { query.from.y = nan; }
  SECTION("threat") { query.threats = nowhere; }
  SECTION("radius") { query.radius = nan; }
  SECTION("weight") { query.weights.travel = nan; }
  SECTION("obstacle") { query.obstacles.boxes = boxes; }
  SECTION("body") { query.body = 7; }
  CHECK(ask().status == CoverStatus::invalid);
  CHECK(ask().choices.empty());
}

TEST_CASE_METHOD(Range, "the nearest point is found across tile borders") {
  std::mt19937 random(1);
  const auto all = world().points();
  std::vector<const Point*> within;
  for (int i = 0; i < 100; ++i) {
    const Vec3 place{between(random, -25, 25), 0, between(random, -25, 25)};
    const auto gap = [&](const Point* point) { return distance(place, point->position); };
    CHECK(gap(nearestCover(world(), place, kInfinity)) == gap(std::ranges::min(all, {}, gap)));
    pointsWithin(world(), place, 12, 0, within);
    CHECK(std::ssize(within) == std::ranges::count_if(all, [&](const Point* point) { return gap(point) <= 12; }));
  }
}

TEST_CASE("cover is as far as the walk to it, and a column fires only round its side") {
  // A trench runs between the NPC and the barrier, and is bridged 12 m to the east.
  const World world = baked(Scene()
                                .floor(30, 8, {0, 0, 5})
                                .floor(30, 8, {0, 0, -5})
                                .floor(3, 4, {13.5F, 0, 0})
                                .box("Barrier", {3, 1.1F, 0.5F}, {0, 0, -3})
                                .box("Column", {1, 3, 1}, {-9, 0, 5}));
  Workspace workspace;
  CoverQuery query = makeQuery(Tactic::takeCover, {0, 0, 2}, kNorth);
  query.needs.type = CoverType::low;
  const Choice barrier = *findCover(world, query, workspace).best();
  CHECK(barrier.pathLength > 24);
  CHECK(barrier.pathLength ==
        Approx(findPath(world, {query.from, barrier.point->position}, workspace).length).epsilon(0.02));
  query.needs.maxPath = 20;
  CHECK(rejected(findCover(world, query, workspace), Rejection::unreachable) > 0);

  query.needs = {.sideFire = true};
  const Choice* column = findCover(world, query, workspace).best();
  REQUIRE(column != nullptr);
  CHECK(world.name(column->point->object) == "Column");
  CHECK(column->side != Side::over);
}

TEST_CASE("the way to cover over a hill is as long as its path") {
  const auto slope = [](Scene& scene, float z, float y, float toZ, float toY) {
    scene.quad("Hill", {-5, y, z}, {-5, toY, toZ}, {5, toY, toZ}, {5, y, z});
  };
  Scene scene = Scene().floor(10, 6, {0, 0, -9}).floor(10, 6, {0, 0, 9}).box("Barrier", {3, 1.1F, 0.4F}, {0, 0, -9});
  slope(scene, -6, 0, 0, 4);
  slope(scene, 0, 4, 6, 0);
  const World world = baked(scene);
  Workspace workspace;
  const Choice* best = findCover(world, {.from = {0, 0, 8}}, workspace).best();
  REQUIRE(best != nullptr);
  CHECK(best->pathLength == Approx(2 + 2 * std::hypot(6, 4) + 2.4).margin(0.3));
}

TEST_CASE("stopping early, and what was asked before, change no answer") {
  const World world = baked(clutter(GENERATE(1U, 2U)));
  std::mt19937 random(1);
  Workspace used;
  std::size_t compared = 0;
  for (int i = 0; i < 60; ++i) {
    const auto anywhere = [&](float y) { return Vec3{between(random, -15, 30), y, between(random, -15, 30)}; };
    const std::array threats{anywhere(1.6F)};
    CoverQuery query = makeQuery(static_cast<Tactic>(i % 5), anywhere(0), threats);
    query.count = 3;
    const std::vector<PointId> few = idsOf(findCover(world, query, used));
    Workspace fresh;
    CHECK(idsOf(findCover(world, query, fresh)) == few);
    query.count = kAll;
    std::vector<PointId> all = idsOf(findCover(world, query, used));
    all.resize(std::min<std::size_t>(all.size(), 3));
    CHECK(all == few);
    compared += few.size();
  }
  CHECK(compared > 90);
}
