// version1.cover is frozen. If this fails, files that games have shipped no longer read: add a version instead.
#include <catch2/catch.hpp>
#include <fstream>
#include <iterator>

#include "coverbake/damage.hpp"
#include "coverbake/query.hpp"
#include "support/source.hpp"

using namespace coverbake;

TEST_CASE("a file of format version 1 reads, answers, and writes back the same bytes") {
  const std::filesystem::path file = test::sourceFile("tests/runtime/version1.cover");
  const auto world = World::load(file);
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

  std::ifstream stream(file, std::ios::binary);
  const std::vector<char> stored(std::istreambuf_iterator<char>(stream), {});
  CHECK(std::ranges::equal(world->save(), std::as_bytes(std::span(stored))));
}
