// The nearest ground, straight walks, random places, places on cover lines, and debug drawing.
#include "coverbake/ground.hpp"

#include <catch2/catch.hpp>
#include <map>

#include "coverbake/draw.hpp"
#include "coverbake/slide.hpp"
#include "runtime/support.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

/// A wall across all of the floor but its east end.
const World& walled() {
  static const World world = baked(Scene().floor(30, 30).box("Wall", {26, 3, 0.4F}, {-2, 0, 0}));
  return world;
}

}  // namespace

TEST_CASE("the nearest ground is found in any direction, within the radius") {
  Workspace workspace;
  const auto ground = [&](Vec3 place, float radius) { return nearestGround(walled(), place, radius, workspace); };
  CHECK(distance(ground({3, 9, 7}, 10).value_or(Vec3{}), {3, 0, 7}) < 0.15F);
  CHECK(distance(ground({60, 0, 7}, kInfinity).value_or(Vec3{}), {14.7F, 0, 7}) < 0.3F);
  CHECK(!ground({60, 0, 7}, 44));
}

TEST_CASE("a straight walk ends at its goal, or in front of what stops it") {
  Workspace workspace;
  CHECK(walkStraight(walled(), {{-9, 0, 5}, {9, 0, 9}}, workspace).reached());
  const Walk atWall = walkStraight(walled(), {{0, 0, 5}, {0, 0, -5}}, workspace);
  CHECK(atWall.status == PathStatus::blocked);
  CHECK(atWall.end.z == Approx(0.5).margin(0.2));

  const std::array person{bodyAt({0, 0, 5})};
  const Walk atPerson = walkStraight(walled(), {{-9, 0, 5}, {9, 0, 5}, 0, false, {.capsules = person}}, workspace);
  CHECK(atPerson.status == PathStatus::blocked);
  CHECK(atPerson.end.x == Approx(-0.6).margin(0.1));
}

TEST_CASE("random places are within the walk, spread evenly, and follow the seed") {
  Workspace workspace;
  const Vec3 start{0, 0, 0.8F};
  const auto place = [&](std::uint64_t seed) { return randomReachable(walled(), {start}, 6, seed, workspace).end; };
  int west = 0, inner = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const Vec3 end = place(seed);
    REQUIRE(end.z > 0);  // The other side of the wall is near, but too far to walk.
    REQUIRE(flatDistance(end, start) <= 6.01F);
    west += end.x < 0 ? 1 : 0;
    inner += flatDistance(end, start) < 3 ? 1 : 0;
  }
  CHECK(west == Approx(200).margin(40));
  CHECK(inner == Approx(105).margin(35));
  CHECK(place(7) == place(7));
}

TEST_CASE("a body moves along a line, stops at its ends, and goes on round a closed one") {
  // These run from the body's left to its right, round three sides of a box that is 4 m by 2 m.
  const std::array vertices{Vec3{-2, 0, 1}, Vec3{2, 0, 1}, Vec3{2, 0, -1}, Vec3{-2, 0, -1}};
  const std::array heights{1.0F, 2.0F, 2.0F, 2.0F};
  Line line{.vertices = vertices, .heights = heights};
  CHECK(lengthOf(line) == 10);
  const LinePlace start = nearestPlace(line, {1, 0, 5});
  CHECK(start.position == Vec3{1, 0, 1});
  CHECK(start.facing == Vec3{0, 0, -1});
  CHECK(start.height == 1.75F);
  CHECK(!start.end);

  CHECK(moveAlong(start, 1).position == start.position + leftOf(start.facing));
  CHECK(moveAlong(start, -2).position == Vec3{2, 0, 0});
  CHECK(moveAlong(start, -2).facing == Vec3{-1, 0, 0});
  CHECK(moveAlong(start, 99).position == vertices.front());
  CHECK(moveAlong(start, 99).end == Side::left);
  CHECK(moveAlong(start, -99).end == Side::right);

  line.closed = true;
  CHECK(lengthOf(line) == 12);
  CHECK(moveAlong(start, 4).position == Vec3{-2, 0, 0});
  CHECK(moveAlong(start, -24).position == start.position);
}

TEST_CASE("the nearest line is found, and is one line across the borders of tiles") {
  const std::optional<LinePlace> place = nearestPlace(walled(), {5, 0, 2}, 2);
  REQUIRE(place);
  CHECK(distance(place->position, {5, 0, 0.6F}) < 0.05F);
  CHECK(place->facing.z == Approx(-1));
  CHECK(moveAlong(*place, 15).position.x == Approx(-10));
  CHECK(moveAlong(*place, -15).end == Side::right);
  CHECK(place->line->ends[1].kind == LineEndKind::open);
  CHECK(!nearestPlace(walled(), {5, 0, 2}, 1));
}

TEST_CASE("drawing gives the layers that are asked for, near the place that is asked for") {
  const World world = baked(range());
  std::map<DrawLayer, std::size_t> counts;
  DrawQuery query{.center = {3, 0, -2}, .radius = 3.5F};
  const DrawLine count = [&](Vec3 from, Vec3 to, DrawLayer layer, std::uint32_t /*color*/) {
    CHECK(distanceToSegment(from, to, query.center) <= query.radius);
    ++counts[layer];
  };
  draw(world, query, count);
  std::vector<const Point*> points;
  pointsWithin(world, query.center, query.radius, 0, points);
  CHECK(counts[DrawLayer::point] == 2 * points.size());
  CHECK(counts[DrawLayer::wall] >= 4);
  CHECK(counts[DrawLayer::line] >= 2);
  CHECK(counts[DrawLayer::occluder] == 0);

  counts.clear();
  query.layers = static_cast<std::uint32_t>(DrawLayer::occluder);
  draw(world, query, count);
  CHECK(counts.size() == 1);
  CHECK(counts[DrawLayer::occluder] >= 36);  // The barrier has twelve triangles.
}
