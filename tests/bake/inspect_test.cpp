// Holding points against geometry, and tracing candidates.
#include "bake/inspect.hpp"

#include "bake/baking.hpp"

using namespace coverbake;
using namespace coverbake::baker;
using namespace coverbake::test;

TEST_CASE("a point that an edit made false is caught, with the reason") {
  const Scene scene = Scene().floor(20, 20).box("Barrier", {6, 1.1F, 0.4F});
  const World world = bake(scene, {}).world;
  const Point point = nearest(pointsOf(world), {0, 0, 1});
  const auto faultIn = [&](const Level& level) {
    return Inspector(level, {}).check(world, point).value_or(Diagnostic{}).code;
  };

  CHECK(faultIn(scene).empty());
  CHECK(faultIn(Scene(scene).moved({0, -1, 0})) == "no-ground");
  CHECK(faultIn(Scene(scene).box("Pole", {0.02F, 3, 0.02F}, point.position + Vec3{0.1F, 0, 0.1F})) == "no-room");
  CHECK(faultIn(Scene().floor(20, 20)) == "no-shelter");
  CHECK(faultIn(Scene().floor(20, 20).box("Barrier", {6, 0.9F, 0.4F})) == "wrong-height");
  CHECK(faultIn(Scene().floor(20, 20).box("Barrier", {6, 1.1F, 0.4F}, {}, "Hay")) == "wrong-material");
  CHECK(faultIn(Scene(scene).box("Wall", {6, 3, 0.2F}, {0, 0, -1.2F})) == "cannot-fire");
  CHECK(faultIn(Scene(scene).box("Shell", {14, 6, 14}, {0, -1, 0})) == "sealed");
}

TEST_CASE("a place with no navmesh is explained") {
  const Scene scene = Scene()
                          .floor(20, 20)
                          .box("Shelf", {3, 0.1F, 3}, {5, 1.2F, 5})
                          .box("Wall", {0.2F, 3, 4}, {-5, 0, 0})
                          .quad("Ramp", {0, 0, -5}, {2, 0, -5}, {2, 3, -6}, {0, 3, -6});
  const Inspector inspector(scene, {});
  const auto why = [&](Vec3 place) { return inspector.whyNoGround({}, place).value_or(Diagnostic{}).code; };
  CHECK(why({0, 0, 0}).empty());
  CHECK(why({50, 0, 0}) == "no-ground");
  CHECK(why({5, 0, 5}) == "low-ceiling");
  CHECK(why({-4.75F, 0, 0}) == "no-room");
  CHECK(why({1, 1.5F, -5.5F}) == "too-steep");
  CHECK(why({9.9F, 0, 0}) == "near-drop");
}

TEST_CASE("a trace gives the candidates that the report counts, with what was measured") {
  const Traced traced =
      trace(Scene().floor(20, 20).box("Kerb", {6, 0.56F, 0.4F}, {0, 0, 5}).box("Barrier", {6, 1.1F, 0.4F}), {});
  CHECK(traced.candidates.size() == traced.baked.report.candidates);
  CHECK(std::ranges::count(traced.candidates, RejectReason::none, &TracedCandidate::reason) ==
        std::ssize(traced.baked.world.points()));
  const auto low = std::ranges::find(traced.candidates, RejectReason::tooLow, &TracedCandidate::reason);
  REQUIRE(low != traced.candidates.end());
  CHECK(traced.baked.world.name(low->object) == "Kerb");
  CHECK(low->measured == Approx(0.56).margin(0.06));
}
