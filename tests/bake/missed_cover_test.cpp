// Cover that is easy to miss: round walls, slits, posts, walls that lean, and walls beside a tile's border.
#include <set>

#include "bake/baking.hpp"
#include "bake/inspect.hpp"
#include "core/world_data.hpp"
#include "coverbake/slide.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

/// Metres from a place to the nearest line.
float distanceToLines(const World& world, Vec3 place) {
  const auto nearest = nearestPlace(world, place, 5);
  return nearest ? distance(nearest->position, place) : kInfinity;
}

}  // namespace

TEST_CASE("a tank, a silo or a tower has lines and points all round, and each point fires clear past it") {
  const auto [radius, sides] = GENERATE(table<float, int>({{1.5F, 16}, {2, 6}, {3, 5}, {3, 8}, {3, 16}, {5, 48}}));
  const Vec3 centre = GENERATE(Vec3{}, Vec3{8.3F, 0, 10.1F});
  CAPTURE(radius, sides, centre.x);
  const Level level = Scene().floor(40, 40).add(column(radius, sides)).moved(centre);
  const World world = bake(level, {}).world;
  const baker::Inspector inspector(level, {});
  const Points cover = pointsOf(world);
  // The corners of a pentagon are square enough for an ordinary lean, which is only tested for a short way.
  const float clear = sides > 5 ? 20 : 2;
  std::set<LineId> linesWithPoints;
  for (const Point& point : cover) {
    CHECK(inspector.check(world, point).value_or(Diagnostic{}).message.empty());
    CHECK(point.type == CoverType::high);
    CHECK(point.canFire());
    for (const auto& muzzle : point.muzzles)
      CHECK_FALSE((muzzle && inspector.blocked(*muzzle, *muzzle + point.facing * clear)));
    linesWithPoints.insert(point.line);
  }
  CHECK_FALSE(linesWithPoints.contains(LineId::none));
  CHECK(linesWithPoints.size() == world.lines().size());
  for (int side = 0; side < sides; ++side) {
    const Vec3 corner = centre + turn({radius, 0, 0}, 360 * static_cast<float>(side) / static_cast<float>(sides));
    CHECK(distance(nearest(cover, corner).position, corner) < 1.6F);
    CHECK(distanceToLines(world, corner) < 0.6F);
  }
}

TEST_CASE("an obtuse corner has points on both of its walls, and the walls have none elsewhere") {
  const float bend = GENERATE(30.0F, 45.0F, 60.0F, 75.0F);
  CAPTURE(bend);
  const Vec3 far = turn({30, 0, 0}, bend);
  const Points cover = coverOf(Scene()
                                   .floor(24, 24)
                                   .quad("West", {-30, 0, 0}, {}, kUp * 3, {-30, 3, 0})
                                   .quad("East", {}, far, far + kUp * 3, kUp * 3)
                                   .moved({5, 0, 5}));
  CHECK_FALSE(where(cover, [](const Point& point) { return can(point, action::leanLeft); }).empty());
  CHECK_FALSE(where(cover, [](const Point& point) { return can(point, action::leanRight); }).empty());
  for (const Point& point : cover) CHECK(distance(point.position, {5, 0, 5}) < 2.5F);
}

TEST_CASE("a body fires through a slit at any height that it can reach") {
  const float sill = 0.9F + 0.05F * static_cast<float>(GENERATE(range(0, 13)));
  CAPTURE(sill);
  constexpr float kSlit = 0.3F;
  const World world =
      bake(Scene().floor(8, 12).box("Sill", {8, sill, 0.5F}).box("Lintel", {8, 1.5F, 0.5F}, kUp * (sill + kSlit)), {})
          .world;
  const Points row = facing(pointsOf(world), kNorth);
  CHECK(row.size() >= 6);
  for (const Point& point : row) {
    CHECK(point.muzzle(Side::over).value_or(Vec3{}).y == Approx(sill + kSlit / 2).margin(kSlit / 2));
    CHECK(point.line != LineId::none);
  }
  for (const Line* line : world.lines()) CHECK(line->type == CoverType::low);
}

TEST_CASE("a line circles a post, and all of the post's points are on it") {
  const float width = GENERATE(0.45F, 0.6F, 0.8F);
  const Vec3 centre = GENERATE(Vec3{}, Vec3{0.5F, 0, 7}, Vec3{7, 0, 7});
  CAPTURE(width, centre.x);
  const World world = bake(Scene().floor(12, 12).box("Post", {width, 3, width}).turned(20).moved(centre), {}).world;
  REQUIRE(world.lines().size() == 1);
  const Line& line = *world.lines()[0];
  CHECK(line.closed);
  const float toCorner = width / std::numbers::sqrt2_v<float>;
  for (const Vec3 vertex : line.vertices) CHECK(distance(vertex, centre) - toCorner == Approx(0.35).margin(0.05));
  CHECK(world.points().size() == 4);
  for (const Point* point : world.points()) CHECK(point->line == line.id);
}

TEST_CASE("a line runs along a wall that leans either way") {
  const float overhang = GENERATE(0.6F, -1.9F);
  CAPTURE(overhang);
  const World world =
      bake(Scene().floor(20, 20).quad("Wall", {-3, 0, 0}, {3, 0, 0}, {3, 3, overhang}, {-3, 3, overhang}), {}).world;
  const Points row = facing(pointsOf(world), kNorth);
  REQUIRE(row.size() >= 2);
  CHECK(row.front().line != LineId::none);
  CHECK(row.front().line == row.back().line);
}

TEST_CASE("a wall keeps its points and its line as it moves across a tile's border in small steps") {
  Dice dice(GENERATE(range(1U, 5U)));
  const float quarterTurns = static_cast<float>(dice.below(4));
  const float degrees = 90 * quarterTurns + (dice.below(2) == 0 ? 0 : dice.between(-2, 2));
  const Settings settings{.bodies = {Body{.standoff = dice.between(0.35F, 0.5F)}},
                          .method = GENERATE(Method::edges, Method::fast)};
  const float start = dice.between(-0.75F, -0.7F);
  for (int step = 0; step < 20; ++step) {
    // The roof ends at its parapet, whose inner face is this far from the border.
    const float inner = start + 0.05F * static_cast<float>(step);
    CAPTURE(degrees, inner, settings.method, *settings.bodies[0].standoff);
    const World world = bake(Scene()
                                 .box("House", {8, 3.4F, 12}, {inner + 3.7F, -3.4F, 0})
                                 .box("Parapet", {0.3F, 1.1F, 12}, {inner - 0.15F, 0, 0})
                                 .turned(degrees)
                                 .moved(turn({0, 0, kTileSize / 2}, 90 * quarterTurns)),
                             settings)
                            .world;
    const Points row = facing(pointsOf(world), turn(kWest, degrees));
    REQUIRE(row.size() >= (settings.method == Method::fast ? 2 : 10));
    if (settings.method == Method::fast) continue;
    REQUIRE(world.lines().size() == 1);
    CHECK(lengthOf(*world.lines()[0]) > 11);
    for (const Point& point : row) CHECK(point.line == world.lines()[0]->id);
  }
}
