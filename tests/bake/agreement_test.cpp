// The rules that the baker and the runtime share must give both the same answer.
#include "bake/baking.hpp"
#include "core/body_metrics.hpp"
#include "core/nav_rules.hpp"
#include "coverbake/path.hpp"
#include "merge/components.hpp"

using namespace coverbake;
using namespace coverbake::test;

TEST_CASE("a link joins islands exactly when a path can take it") {
  const Body body{"wide", GENERATE(0.3F, 0.6F)};
  const Scene scene = Scene()
                          .box("Near", {8, 0.2F, 8}, {0, -0.2F, 0})
                          .box("Far", {8, 0.2F, 8}, {12, -0.2F, 0})
                          .box("Barrier", {0.3F, 1.1F, 3}, {13, 0, 0});
  int joined = 0;
  const std::array<Vec3, 6> ends{{{9, 0, 0}, {7.85F, 0, 0}, {7.2F, 0, 0}, {6, 0, 0}, {9, 2, 0}, {9, 2.5F, 0}}};
  for (const Vec3 end : ends) {
    const World world = bake(scene, {.bodies = {body}, .seeds = {{}}, .links = {{{2, 0, 0}, end}}}).world;
    Workspace workspace;
    const bool walks = findPath(world, {.from = {}, .to = {11, 0, 0}}, workspace).status == PathStatus::reached;
    CHECK(walks == !world.points().empty());
    joined += walks ? 1 : 0;
  }
  CHECK(joined >= 2);
  CHECK(joined <= 4);
}

TEST_CASE("two tiles are joined by an overlap of one centimetre, and not by less") {
  const auto stitchesFor = [](float overlap) {
    return baker::stitch({{0, 1, 0, 0, 0}}, {{1 - overlap, 2, 0, 0, 0}}, 0.5F).size();
  };
  CHECK(stitchesFor(0.015F) == 1);
  CHECK(stitchesFor(0.005F) == 0);
  CHECK(portalsJoin(1, 1.5F, -1.5F, 0.5F));
  CHECK_FALSE(portalsJoin(1, 1.5F, 1.1F, 0.5F));
}

TEST_CASE("a post just wider than the shoulders hides the whole crouched body") {
  const float width = 2 * BodyMetrics(Body{}).shoulder + 0.02F;
  CHECK(width == Approx(0.42));
  const Points cover = coverOf(Scene().floor(12, 12).box("Post", {width, 3, width}));
  REQUIRE(cover.size() == 4);
  for (const Point& point : cover) CHECK(point.openness.crouched == 0);
}
