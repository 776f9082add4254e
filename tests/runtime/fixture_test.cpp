// These files are frozen. If a test here fails, files that games have shipped no longer read: add a version instead.
#include <catch2/catch.hpp>
#include <fstream>
#include <sstream>

#include "coverbake/sight.hpp"
#include "runtime/released_answers.hpp"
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
  const bool first = GENERATE(true, false);
  const std::string stored = fixture(first ? "version1.cover" : "version2.cover");
  const auto world = World::load(std::as_bytes(std::span(stored)));
  REQUIRE(world);
  CHECK(world->bodies()[0] == Body{});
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

TEST_CASE("a file of format version 1 gets the answers that the first release gave") {
  const auto world = World::load(test::sourceFile("tests/runtime/version1_yard.cover"));
  REQUIRE(world);
  std::istringstream expected(fixture("version1_yard.txt"));
  std::istringstream found(test::answersAboutYard(*world));
  int lines = 0;
  for (std::string theirs, ours; std::getline(found, ours); ++lines) {
    std::getline(expected, theirs);
    CHECK(ours == theirs);
  }
  CHECK(lines == 100);
}
