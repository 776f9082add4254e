// Cover lines: where they run, and what their ends say.
#include "bake/baking.hpp"
#include "bake/inspect.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

float lengthOf(const Line& line) {
  float metres = line.closed ? distance(line.vertices.back(), line.vertices.front()) : 0;
  for (std::size_t i = 1; i < line.vertices.size(); ++i) metres += distance(line.vertices[i - 1], line.vertices[i]);
  return metres;
}

/// The line of the point that is nearest to a place, among those that face a way.
const Line& lineAt(const World& world, Vec3 place, Vec3 way) {
  const std::vector<const Line*> lines = world.lines();
  const auto found = std::ranges::find(lines, nearest(facing(pointsOf(world), way), place).line, &Line::id);
  REQUIRE(found != lines.end());
  return **found;
}

}  // namespace

TEST_CASE("a straight wall has one line of two vertices on each side, however many tiles it crosses") {
  const float degrees = GENERATE(0.0F, 20.0F, 45.0F);
  const World world = bake(Scene().floor(90, 90).box("Wall", {80, 1.1F, 0.3F}).turned(degrees), {}).world;
  REQUIRE(world.lines().size() == 2);
  const Line& line = lineAt(world, {}, turn(kNorth, degrees));
  REQUIRE(line.vertices.size() == 2);
  // It runs from the body's left to its right, and stops where a shoulder would show.
  CHECK(distance(line.vertices[0], turn({-39.8F, 0, 0.55F}, degrees)) < 0.15F);
  CHECK(distance(line.vertices[1], turn({39.8F, 0, 0.55F}, degrees)) < 0.15F);
  CHECK(line.heights[0] == Approx(1.1).margin(0.011));
  CHECK(line.ends == std::array<LineEnd, 2>{});
  for (const Point* point : world.points()) CHECK(point->line != LineId::none);
}

TEST_CASE("a corrugated wall has one line, and its points face the wall rather than a rib") {
  Scene scene = Scene().floor(20, 20);
  constexpr std::array kProfile{0.0F, 0.0F, 0.04F, 0.04F};
  for (int i = 0; i < 88; ++i) {
    const Vec3 from{0.07F * static_cast<float>(i) - 3, 0, kProfile[i % 4]};
    const Vec3 to{from.x + 0.07F, 0, kProfile[(i + 1) % 4]};
    scene.quad("Container", from, to, to + kUp * 2.6F, from + kUp * 2.6F);
  }
  const float degrees = GENERATE(0.0F, 25.0F, 50.0F);
  const World world = bake(scene.turned(degrees), {}).world;
  CHECK(world.lines().size() == 2);
  for (const Line* line : world.lines()) CHECK(lengthOf(*line) > 5.3F);
  CHECK(world.points().size() == 4);
  for (const Point* point : world.points()) CHECK(std::abs(dot(point->facing, turn(kNorth, degrees))) > 0.98F);
}

TEST_CASE("a line's ends say what comes next") {
  const World world = bake(Scene()
                               .floor(20, 30, {7, 0, 0})
                               .box("Low", {8, 1.1F, 0.3F}, {-4, 0, 0})
                               .box("High", {5, 3, 0.3F}, {2.5F, 0, 0})
                               .box("Wing", {0.3F, 3, 6}, {5.15F, 0, 2.85F}),
                           {})
                          .world;
  const Line& low = lineAt(world, {-2, 0, 0.5F}, kNorth);
  const Line& wing = lineAt(world, {4.6F, 0, 5.5F}, kEast);
  const std::vector<const Line*> lines = world.lines();
  const auto high = std::ranges::find(lines, low.ends[1].next, &Line::id);
  REQUIRE(high != lines.end());
  CHECK(low.ends[0] == LineEnd{LineEndKind::ledge});
  CHECK((*high)->type == CoverType::high);
  CHECK((*high)->ends == std::array{LineEnd{LineEndKind::height, low.id}, LineEnd{LineEndKind::inner, wing.id}});
  CHECK(wing.ends == std::array{LineEnd{LineEndKind::inner, (*high)->id}, LineEnd{LineEndKind::open}});
}

TEST_CASE("a line closes round a pillar, within one tile or across four") {
  const World world =
      bake(Scene().floor(20, 20).add(column(1, 24, 1.1F)).moved(GENERATE(Vec3{}, Vec3{9, 0, 9})), {}).world;
  REQUIRE(world.lines().size() == 1);
  CHECK(world.lines()[0]->closed);
  CHECK(lengthOf(*world.lines()[0]) == Approx(2 * std::numbers::pi * 1.4).epsilon(0.03));
}

TEST_CASE("no line runs where a zone forbids cover, or where no point is kept") {
  const Scene scene = Scene()
                          .floor(30, 30)
                          .box("Wall", {12, 1.1F, 0.3F})
                          .floor(6, 6, {40, 0, 0})
                          .box("Far", {3, 1.1F, 0.3F}, {40, 0, 0});
  const World world =
      bake(scene, {.seeds = {{0, 0, 5}}, .zones = {{.bounds = {{-1, -1, -3}, {1, 2, 3}}, .forbid = true}}}).world;
  CHECK(world.lines().size() == 4);
  for (const Line* line : world.lines()) CHECK(lengthOf(*line) == Approx(4.8).margin(0.15));
}

TEST_CASE("in any clutter, every line runs along true cover") {
  const Level level = Dice(GENERATE(range(1U, 5U))).clutter(60, 15);
  const World world = bake(level, {}).world;
  const baker::Inspector inspector(level, {});
  int places = 0;
  for (const Line* line : world.lines()) {
    for (std::size_t i = 1; i < line->vertices.size(); ++i) {
      const Vec3 along = line->vertices[i] - line->vertices[i - 1];
      for (const float t : {0.1F, 0.3F, 0.5F, 0.7F, 0.9F}) {
        const Vec3 head = line->vertices[i - 1] + along * t + kUp * (line->type == CoverType::high ? 1.55F : 0.8F);
        ++places;
        CAPTURE(head.x, head.y, head.z, along.x, along.z);
        const Vec3 right = normalized(flat(along));
        const auto hides = [&](float aside) {
          return inspector.blocked(head + right * aside, head + right * aside + leftOf(right));
        };
        // A line may pass the crack between two props, as it does the slit between two planks.
        CHECK((hides(0) || (hides(-0.08F) && hides(0.08F))));
      }
    }
    for (std::size_t side = 0; side < 2; ++side) {
      const std::vector<const Line*> lines = world.lines();
      if (line->ends[side].next == LineId::none) continue;
      const auto next = std::ranges::find(lines, line->ends[side].next, &Line::id);
      REQUIRE(next != lines.end());
      CHECK((*next)->ends[1 - side].next == line->id);
    }
  }
  CHECK(places > 500);
}
