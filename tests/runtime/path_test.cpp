// Paths: their length, their ends, and the ways they fail.
#include <catch2/catch.hpp>

#include "core/geometry.hpp"
#include "core/world_data.hpp"
#include "runtime/support.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

/// Whether a walk enters a box whose sides are each `margin` further out.
bool enters(const Box& box, float margin, Vec3 from, Vec3 to) {
  const Vec3 a = turn(from - box.center, -box.yaw);
  const Vec3 b = turn(to - box.center, -box.yaw);
  float first = 0, last = 1;
  for (const auto axis : {&Vec3::x, &Vec3::z}) {
    const float half = box.size.*axis / 2 + margin - 1e-3F;
    const float step = b.*axis - a.*axis + 1e-9F;
    first = std::max(first, std::min((-half - a.*axis) / step, (half - a.*axis) / step));
    last = std::min(last, std::max((-half - a.*axis) / step, (half - a.*axis) / step));
  }
  return first < last;
}

/// The shortest way among such boxes, by Dijkstra over their corners: an oracle that knows no navmesh.
float shortest(const std::vector<Box>& boxes, float margin, Vec3 from, Vec3 to) {
  std::vector<Vec3> stops{to, from};
  for (const Box& box : boxes)
    for (const float x : {-box.size.x / 2 - margin, box.size.x / 2 + margin})
      for (const float z : {-box.size.z / 2 - margin, box.size.z / 2 + margin})
        stops.push_back(flat(box.center) + turn({x, 0, z}, box.yaw));
  std::vector<float> metres(stops.size(), kInfinity);
  metres[1] = 0;
  for (;;) {
    const auto at = static_cast<std::size_t>(std::ranges::min_element(metres) - metres.begin());
    const Vec3 here = stops[at];
    const float sofar = metres[at];
    if (at == 0) return sofar;
    stops.erase(stops.begin() + static_cast<std::ptrdiff_t>(at));
    metres.erase(metres.begin() + static_cast<std::ptrdiff_t>(at));
    for (std::size_t i = 0; i < stops.size(); ++i)
      if (sofar + distance(here, stops[i]) < metres[i] &&
          std::ranges::none_of(boxes, [&](const Box& box) { return enters(box, margin, here, stops[i]); }))
        metres[i] = sofar + distance(here, stops[i]);
  }
}

/// Open ground of `side` by `side` tiles, made by hand, with a row missing but for its far end.
World plain(int side) {
  constexpr std::uint16_t kNone = NavPolygon::kNone, kPortal = NavPolygon::kPortal;
  auto data = std::make_shared<WorldData>();
  data->bodies.emplace_back();
  const NavTile quad{
      .vertices = {{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}},
      .polygons = {{{0, 1, 2, 3, kNone, kNone}, {kPortal, kPortal + 1, kPortal + 2, kPortal + 3, kNone, kNone}}}};
  for (int x = 0; x < side; ++x)
    for (int z = 0; z < side; ++z)
      if (z != side / 2 || x == side - 1) data->tiles.push_back(std::make_shared<Tile>(Tile{0, {x, z}, quad, {1}}));
  return World(data);
}

}  // namespace

TEST_CASE("a path over open ground is straight, along tile borders and through their corners too") {
  const World world = baked(Scene().floor(130, 130));
  Workspace workspace;
  std::mt19937 random(1);
  std::vector<std::pair<Vec3, Vec3>> walks{{{0, 0, 0}, {40, 0, 0}},      {{0, 0, -50}, {0, 0, 50}},
                                           {{-30, 0, -30}, {30, 0, 30}}, {{19.2F, 0, 0}, {0, 0, 19.2F}},
                                           {{0, 0, 0}, {-7, 0, -31}},    {{-7, 0, 31}, {0, 0, 0}}};
  const auto anywhere = [&] { return Vec3{between(random, -60, 60), 0, between(random, -60, 60)}; };
  while (walks.size() < 200) {
    const Vec3 from = anywhere();
    walks.emplace_back(from, anywhere());
  }
  for (const auto& [from, to] : walks) {
    const Path path = findPath(world, {from, to}, workspace);
    REQUIRE(path.reached());
    CHECK(path.length == Approx(distance(from, to)).epsilon(0.001));
  }
}

TEST_CASE("a path among walls, baked or moving, is as short as geometry allows and touches none") {
  std::mt19937 random(GENERATE(1U, 2U, 3U));
  const bool moving = GENERATE(false, true);
  const auto anywhere = [&] { return Vec3{between(random, -22, 22), 0, between(random, -22, 22)}; };
  std::vector<Box> boxes;
  Scene scene = Scene().floor(70, 70);
  while (boxes.size() < 12) {
    boxes.push_back({anywhere() + kUp, {between(random, 2, 14), 2, 0.5F}, between(random, 0, 180)});
    if (!moving) scene.add(boxMesh("Wall", "Plain", boxes.back()));
  }
  const World world = baked(scene);
  Workspace workspace;
  constexpr float kLeast = 0.1F, kMost = 0.6F;  // How far from a wall the navmesh can end.
  for (int walk = 0; walk < 15; ++walk) {
    const Vec3 from = anywhere(), to = anywhere();
    const float longest = shortest(boxes, kMost, from, to);
    if (std::isinf(longest)) continue;
    const Path path = findPath(world, {from, to, 0, false, {moving ? std::span(boxes) : std::span<Box>{}}}, workspace);
    REQUIRE(path.reached());
    CHECK(path.length <= longest * 1.005F);
    CHECK(path.length >= shortest(boxes, kLeast, from, to) - 0.01F);
    for (std::size_t i = 1; i < path.corners.size(); ++i)
      for (const Box& box : boxes) CHECK(!enters(box, kLeast, path.corners[i - 1], path.corners[i]));
  }
}

TEST_CASE("an open tile leads through every gap of a colonnade on its border") {
  Scene scene = Scene().floor(90, 90);
  for (float z = 1; z < 19; z += 2) scene.box("Post", {1, 3, 0.4F}, {19.2F, 0, z});
  const World world = baked(scene);
  Workspace workspace;
  for (float z = 2; z < 18; z += 2) CHECK(findPath(world, {{15, 0, z}, {25, 0, z}}, workspace).length == Approx(10));
}

TEST_CASE("a world of more tiles than Detour can refer to has paths from end to end") {
  constexpr int kSide = 224;
  const World world = plain(kSide);
  const float size = kSide * kTileSize;
  const Vec3 from{5, 0, 5}, to{5, 0, size - 5};
  const Vec3 gap{size - kTileSize, 0, size / 2};
  Workspace workspace;
  const Path path = findPath(world, {from, to}, workspace);
  CHECK(path.reached());
  CHECK(path.length == Approx(distance(from, gap) + distance(gap, to)).epsilon(0.02));
}

TEST_CASE("a goal that cannot be reached says so, and the path leads toward it") {
  const World world = baked(Scene().floor(20, 20).floor(20, 20, {25, 0, 0}));
  Workspace workspace;
  const Path path = findPath(world, {{0, 0, 0}, {25, 0, 3}}, workspace);
  CHECK(path.status == PathStatus::unreachable);
  CHECK(flatDistance(path.corners.back(), {10, 0, 3}) < 0.7F);
  CHECK(findPath(world, {{0, 0, 0}, {0, 0, 50}}, workspace).status == PathStatus::goalOffNavmesh);
  CHECK(findPath(world, {{0, 9, 0}, {1, 0, 0}}, workspace).status == PathStatus::startOffNavmesh);
  CHECK(findPath(world, {{0, 0, std::nanf("")}, {1, 0, 0}}, workspace).status == PathStatus::invalid);
  CHECK(findPath(world, {{}, {1e30F, 0, 0}}, workspace).status == PathStatus::invalid);
  CHECK(findPath(world, {{}, {}, 1}, workspace).status == PathStatus::invalid);
  CHECK(findPath(World(), {}, workspace).status == PathStatus::invalid);
}

TEST_CASE("a place off the navmesh snaps to its own floor and its own side of a thin wall") {
  const float degrees = GENERATE(0.0F, 33.0F);
  const World world =
      baked(Scene().floor(20, 20).floor(8, 8, {5, 2.4F, 5}).box("Wall", {12, 2, 0.05F}, {0, 0, -4}).turned(degrees));
  Workspace workspace;
  const auto start = [&](Vec3 from) {
    const Vec3 place = turn(from, degrees);
    return turn(findPath(world, {place, place}, workspace).corners.front(), -degrees);
  };
  CHECK(start({0, 0, -3.8F}).z > -4);
  CHECK(start({0, 0, -4.2F}).z < -4);
  CHECK(start({5, 0.9F, 5}).y < 0.3F);
  CHECK(start({5, 2.4F, 5}).y > 2.3F);
  CHECK(start({1.05F, 2.4F, 5}).y > 2.3F);
}

TEST_CASE("a path follows the ground over a hill") {
  const World world = baked(Scene()
                                .floor(60, 6)
                                .quad("Up", {-10, 0, -3}, {-10, 0, 3}, {0, 5, 3}, {0, 5, -3})
                                .quad("Down", {0, 5, -3}, {0, 5, 3}, {10, 0, 3}, {10, 0, -3}));
  Workspace workspace;
  const Path path = findPath(world, {{-20, 0, 1}, {20, 0, 1}}, workspace);
  REQUIRE(path.reached());
  CHECK(path.length == Approx(20 + 2 * std::hypot(10, 5)).epsilon(0.01));
  for (float x = -19; x < 19; ++x) {
    const Vec3 ground{x, std::max(0.0F, 5 - std::abs(x) / 2), 1};
    float gap = kInfinity;
    for (std::size_t i = 1; i < path.corners.size(); ++i)
      gap = std::min(gap, distanceToSegment(path.corners[i - 1], path.corners[i], ground));
    CHECK(gap < 0.5F);
  }
}

TEST_CASE("links of any length join islands, one way or both, at their cost") {
  Settings settings;
  settings.links = {{{8, 0, 0}, {72, 6, 0}, 0, true}, {{72, 6, 8}, {8, 0, 8}, 100, false}};
  const World world = baked(Scene().floor(20, 20).floor(20, 20, {80, 6, 0}), settings);
  Workspace workspace;
  const auto linkTaken = [&](Vec3 from, Vec3 to) {
    const Path path = findPath(world, {from, to}, workspace);
    REQUIRE(path.reached());
    REQUIRE(path.crossings.size() == 1);
    CHECK(path.crossings[0].kind == Crossing::Kind::link);
    CHECK(path.corners[path.crossings[0].corner] == path.crossings[0].enter);
    return path.crossings[0].enter;
  };
  CHECK(flatDistance(linkTaken({0, 0, 8}, {80, 6, 8}), {8, 0, 0}) < 0.1F);
  CHECK(flatDistance(linkTaken({80, 6, 0}, {0, 0, 0}), {72, 6, 8}) < 0.1F);
}

TEST_CASE("a path names the door that it goes through") {
  Settings settings;
  settings.rules.push_back({.object = "Gate", .door = true});
  const World world = baked(Scene()
                                .floor(20, 20)
                                .box("Wall", {9, 3, 0.4F}, {-5.5F, 0, 3})
                                .box("Wall", {9, 3, 0.4F}, {5.5F, 0, 3})
                                .box("Gate", {2, 3, 0.1F}, {0, 0, 3}),
                            settings);
  Workspace workspace;
  const Path path = findPath(world, {{-5, 0, -3}, {-5, 0, 8}}, workspace);
  REQUIRE(path.reached());
  REQUIRE(path.crossings.size() == 1);
  CHECK(path.crossings[0].kind == Crossing::Kind::door);
  CHECK(world.name(path.crossings[0].object) == "Gate");
}
