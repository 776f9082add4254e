// These files are frozen. If a test here fails, files that games have shipped no longer read: add a version instead.
#include <catch2/catch.hpp>
#include <fstream>
#include <sstream>

#include "coverbake/claims.hpp"
#include "coverbake/damage.hpp"
#include "coverbake/sight.hpp"
#include "support/source.hpp"

using namespace coverbake;

namespace {

std::string fixture(const std::string& name) {
  std::ostringstream bytes;
  bytes << std::ifstream(test::sourceFile("tests/runtime/" + name), std::ios::binary).rdbuf();
  return bytes.str();
}

}  // namespace

TEST_CASE("a file of each format version reads, answers, and writes back the same bytes") {
  const std::string name = GENERATE("version1.cover", "version2.cover", "version2_live.cover", "version3.cover");
  const bool first = name == "version1.cover";
  const std::string stored = fixture(name);
  const auto world = World::load(std::as_bytes(std::span(stored)));
  REQUIRE(world);
  CHECK(world->bodies()[0] == Body{.vault = !world->foundLinks().empty()});
  CHECK(world->foundLinks().empty() == (name != "version3.cover"));
  CHECK(Damage().health(*world, nameId("Crate")) == 50);

  // The crate spans 1 to 2 along X and Z, so from each side only the face opposite hides.
  Workspace workspace;
  for (const Vec3 toward : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
    const std::array threats{Vec3{1.5F, 1.6F, 1.5F} + toward * 15};
    const Choice* best = findCover(*world, makeQuery(Tactic::takeCover, {-3, 0, -3}, threats), workspace).best();
    REQUIRE(best != nullptr);
    CHECK(dot(best->point->facing, toward) > 0.9F);
    CHECK(best->side);
    CHECK(world->name(best->point->object) == "Crate");
  }
  CHECK(testSight(*world, {{0, 1, 0}, {3, 1, 3}}) == (first ? Visibility::unknown : Visibility::blocked));
  CHECK(std::ranges::equal(world->save(), std::as_bytes(std::span(stored))));
}

TEST_CASE("a file with a model reads, answers, and writes back the same bytes") {
  // One column is placed twice: 3 m high at (-2, 2), and half as high at (2, 2), where it can be destroyed.
  const std::string stored = fixture("version3_models.cover");
  const auto world = World::load(std::as_bytes(std::span(stored)));
  REQUIRE(world);
  Damage damage;
  const auto across = [&](float x, float y) { return testSight(*world, {{x, y, -4}, {x, y, 4}, &damage}); };
  CHECK(across(-2, 2) == Visibility::blocked);
  CHECK(across(2, 2) == Visibility::clear);
  CHECK(across(2, 1) == Visibility::blocked);
  damage.apply(*world, nameId("East"), 50);
  CHECK(across(2, 1) == Visibility::clear);
  CHECK(std::ranges::equal(world->save(), std::as_bytes(std::span(stored))));

  std::string broken = stored;
  broken[broken.size() - 100] ^= 1;  // The model comes last but for its index.
  CHECK_THAT(World::load(std::as_bytes(std::span(broken))).error().message, Catch::Contains("a model in tile"));
}

TEST_CASE("a query means the same whatever the file's version") {
  const std::string stored = fixture(GENERATE("version1.cover", "version2.cover"));
  const World world = *World::load(std::as_bytes(std::span(stored)));
  Workspace workspace;
  std::array threats{Vec3{1.5F, 1.6F, -15}};
  CoverQuery query = makeQuery(Tactic::takeCover, {-3, 0, -3}, threats);
  const Choice first = *findCover(world, query, workspace).best();

  SECTION("the held point gets the margin") {
    query.held = first.point->id;
    CHECK(findCover(world, query, workspace).best()->score ==
          Approx(first.score + query.weights.held + query.moveMargin));
  }
  SECTION("boxes hide, unless they are said not to") {
    // One threat is on each side of the crate, and a wall of a box shuts out the second.
    const std::array both{threats[0], Vec3{1.5F, 1.6F, 18}};
    const std::array wall{Box{{1.5F, 2, 10}, {30, 4, 1}}};
    query.threats = both;
    query.obstacles.boxes = wall;
    CHECK(findCover(world, query, workspace).status == CoverStatus::found);
    query.obstacles.boxesHide = false;
    CHECK(findCover(world, query, workspace).status == CoverStatus::noneSuitable);
  }
  SECTION("others' claims count against a point") {
    Claims claims;
    const Point beside{.id = PointId{1}, .position = first.position + Vec3{0, 0, 1.5F}};
    REQUIRE(claims.claim(NpcId{2}, world, beside));
    query.claims = &claims;
    const auto terms = findCover(world, query, workspace).best()->terms;
    CHECK(std::ranges::count(terms, "bunching", &Term::name) == 1);
  }
}

TEST_CASE("the sample yard of format version 1 gives a squad cover from every side") {
  const auto world = World::load(test::sourceFile("tests/runtime/version1_yard.cover"));
  REQUIRE(world);
  const std::array threats{GENERATE(Vec3{6, 1.6F, -13.5F}, Vec3{6, 1.6F, 13.5F}, Vec3{-13.5F, 1.6F, 0})};
  std::array<CoverQuery, 3> squad;
  for (std::size_t i = 0; i < squad.size(); ++i) {
    squad[i] = makeQuery(Tactic::takeCover, {6, 0, 1}, threats);
    squad[i].npc = NpcId{i + 1};
  }
  Workspace workspace;
  Claims claims;
  for (const Choice& choice : assignSquad(*world, squad, claims, workspace)) {
    REQUIRE(choice.point != nullptr);
    CHECK(choice.hidden >= 0.5F);
    CHECK(choice.position == choice.point->position);  // The file has no lines to slide along.
  }
}
