// Limits on work: every call says when it met one, and a path goes on from where it stopped.
#include <catch2/catch.hpp>

#include "coverbake/claims.hpp"
#include "coverbake/ground.hpp"
#include "coverbake/sight.hpp"
#include "runtime/support.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

/// A call may overrun its limit by what its last test takes.
constexpr std::uint32_t kOverrun = 100;

struct Cluttered {
  static const World& world() {
    static const World built = baked(clutter(1));
    return built;
  }

  Workspace workspace;
  const Vec3 from{-15, 0, -15}, to{31, 0, 31};
};

}  // namespace

TEST_CASE_METHOD(Cluttered, "a path that meets its limit says so, and resumes to the very same path") {
  const std::array threats{Vec3{30, 1.6F, -14}};
  PathQuery query{from, to};
  if (GENERATE(false, true)) query.threats = threats;
  const Path whole = findPath(world(), query, workspace);
  REQUIRE(whole.reached());
  REQUIRE(!whole.limited);
  const std::vector<Vec3> expected(whole.corners.begin(), whole.corners.end());

  query.limit = {20};
  Path path = findPath(world(), query, workspace);
  CHECK(path.status == PathStatus::searchLimit);
  CHECK(path.limited);
  CHECK(path.steps < query.limit.steps + kOverrun);
  int frames = 0;
  for (; path.limited; ++frames) {
    findCover(world(), makeQuery(Tactic::takeCover, {}, threats), workspace);  // Other calls may come in between.
    path = resumePath(workspace, {whole.steps / 8});
  }
  CHECK(frames > 3);
  CHECK(path.reached());
  CHECK(std::ranges::equal(path.corners, expected));
}

TEST_CASE_METHOD(Cluttered, "no part of a path under fire runs far past a limit") {
  const std::array threats{Vec3{30, 1.6F, -14}, Vec3{-14, 1.6F, 30}};
  const WorkLimit limit{100};
  Path path = findPath(world(), {.from = from, .to = to, .threats = threats, .limit = limit}, workspace);
  std::uint32_t most = path.steps;
  while (path.limited) {
    path = resumePath(workspace, limit);
    most = std::max(most, path.steps);
  }
  CHECK(path.reached());
  CHECK(most < limit.steps + kOverrun);
}

TEST_CASE_METHOD(Cluttered, "a crowd does not use up the default limit of a query") {
  std::mt19937 random(1);
  const auto anywhere = [&] { return Vec3{between(random, -12, 28), 0, between(random, -12, 28)}; };
  int found = 0;
  for (int i = 0; i < 40; ++i) {
    std::array<Capsule, 100> crowd;
    for (Capsule& person : crowd) person = bodyAt(anywhere());
    const std::array threats{anywhere() + kUp * 1.6F};
    CoverQuery query = makeQuery(Tactic::takeCover, anywhere(), threats);
    query.obstacles.capsules = crowd;
    const CoverStatus status = findCover(world(), query, workspace).status;
    CHECK(status != CoverStatus::searchLimit);
    found += status == CoverStatus::found ? 1 : 0;
  }
  CHECK(found > 30);
}

TEST_CASE_METHOD(Cluttered, "a query keeps to any limit, and what it gives by then is true") {
  const std::array threats{Vec3{30, 1.6F, -14}};
  CoverQuery query = makeQuery(Tactic::takeCover, {8, 0, 8}, threats);
  const std::uint32_t needed = findCover(world(), query, workspace).steps;
  query.limit = {1};
  CHECK(findCover(world(), query, workspace).status == CoverStatus::searchLimit);

  for (query.limit.steps = 5; query.limit.steps < 2 * needed; query.limit.steps += 5) {
    const Answer answer = findCover(world(), query, workspace);
    CHECK(answer.steps < query.limit.steps + kOverrun);
    if (answer.steps < needed) CHECK(answer.limited);
    if (answer.best() == nullptr) {
      CHECK(answer.status == CoverStatus::searchLimit);
      continue;
    }
    const PointId chosen = answer.best()->point->id;
    CHECK(!checkCover(world(), query, chosen, Stance::crouched, workspace).compromised());
  }
  CHECK(!findCover(world(), query, workspace).limited);
}

TEST_CASE_METHOD(Cluttered, "a squad shares one limit, and members that it could not serve keep their points") {
  std::array<CoverQuery, 4> squad;
  for (std::size_t i = 0; i < squad.size(); ++i) {
    squad[i] = makeQuery(Tactic::takeCover, {8, 0, 8}, kNorth);
    squad[i].npc = NpcId{i + 1};
  }
  Claims claims;
  CHECK(!assignSquad(world(), squad, claims, workspace).limited);
  const PointId held = claims.held(NpcId{4});
  REQUIRE(held != PointId::none);
  const SquadAnswer hurried = assignSquad(world(), squad, claims, workspace, {10});
  CHECK(hurried.limited);
  CHECK(hurried.steps < 10 + kOverrun);
  CHECK(claims.held(NpcId{4}) == held);
}

TEST_CASE_METHOD(Cluttered, "a call that is cancelled stops at once") {
  std::atomic<bool> cancel = false;
  const WorkLimit limit{0, &cancel};
  const PathQuery way{.from = from, .to = to, .limit = limit};
  const PathQuery alongEdge{.from = {-16, 0, -16}, .to = {32, 0, -16}, .limit = limit};
  const SightQuery overhead{.from = from + kUp * 5, .to = to + kUp * 5, .limit = limit};
  CoverQuery query = makeQuery(Tactic::takeCover, {8, 0, 8}, kNorth);
  query.limit = limit;
  for (const bool cancelled : {false, true}) {
    cancel = cancelled;
    const PathStatus expected = cancelled ? PathStatus::searchLimit : PathStatus::reached;
    CHECK(findPath(world(), way, workspace).status == expected);
    CHECK(walkStraight(world(), alongEdge, workspace).status == expected);
    CHECK(randomReachable(world(), way, 30, 1, workspace).status == expected);
    CHECK(testSight(world(), overhead) == (cancelled ? Visibility::searchLimit : Visibility::clear));
    CHECK(findCover(world(), query, workspace).status == (cancelled ? CoverStatus::searchLimit : CoverStatus::found));
  }
}

TEST_CASE_METHOD(Cluttered, "no query among eight characters takes thirty times the steps of a usual one") {
  std::mt19937 random(1);
  const auto anywhere = [&] { return Vec3{between(random, -15, 30), 0, between(random, -15, 30)}; };
  std::vector<std::uint32_t> alone, crowded;
  while (alone.size() < 100) {
    const std::array threats{anywhere() + kUp * 1.6F};
    CoverQuery query = makeQuery(Tactic::takeCover, anywhere(), threats);
    alone.push_back(findCover(world(), query, workspace).steps);
    std::array<Capsule, 8> people;
    for (Capsule& person : people)
      person = bodyAt(query.from + Vec3{between(random, -3, 3), 0, between(random, -3, 3)});
    query.obstacles.capsules = people;
    crowded.push_back(findCover(world(), query, workspace).steps);
  }
  std::ranges::sort(alone);
  CHECK(std::ranges::max(crowded) < 30 * alone[alone.size() / 2]);
}
