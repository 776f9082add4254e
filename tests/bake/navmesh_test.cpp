// The navmesh, with Recast's own first stages as the oracle for those that replace them.
#include <set>

#include "bake/baking.hpp"
#include "bake/nav_shape.hpp"
#include "bake/recast_heightfield.hpp"
#include "coverbake/path.hpp"
#include "navmesh/compact_heightfield.hpp"
#include "tiles/tiled_level.hpp"

using namespace coverbake;
using namespace coverbake::baker;
using namespace coverbake::test;

namespace {

/// The column and level of each walkable cell of the tile.
std::set<std::pair<int, int>> walkableCells(const rcCompactHeightfield& field, const Grid& grid) {
  std::set<std::pair<int, int>> cells;
  for (int column = 0; column < field.width * field.height; ++column) {
    const rcCompactCell cell = field.cells[column];
    for (int i = cell.index; i < cell.index + cell.count && grid.inTile(column); ++i)
      if (field.areas[i] != RC_NULL_AREA) cells.emplace(column, field.spans[i].y);
  }
  return cells;
}

Mesh hills(float height) {
  constexpr std::uint32_t kSide = 31;
  Mesh mesh{"Hills", "Plain"};
  for (std::uint32_t v = 0; v < kSide * kSide; ++v) {
    const std::uint32_t row = v / kSide;
    const float x = static_cast<float>(v % kSide) * 3 - 45;
    const float z = static_cast<float>(row) * 3 - 45;
    mesh.vertices.push_back({x, height * std::sin(x / 7) * std::cos(z / 9), z});
    if (v % kSide > 0 && row > 0)
      mesh.indices.insert(mesh.indices.end(), {v - kSide - 1, v - 1, v, v - kSide - 1, v, v - kSide});
  }
  return mesh;
}

/// What the navmesh has at a place, within a step's height.
std::optional<NavPolygon> polygonAt(const World& world, Vec3 place) {
  for (const auto& tile : world.data().tiles) {
    if (tile->coord != tileAt(place)) continue;
    NavTile nav = tile->nav;
    for (NavPolygon& polygon : nav.polygons) polygon.area = Area::ground;
    const NearPolygon near = PolygonFinder(nav).nearest(place - cornerOf(tile->coord), 0.001F, 0.5F);
    if (near.polygon != NavPolygon::kNone) return tile->nav.polygons[near.polygon];
  }
  return std::nullopt;
}

std::size_t islandCount(const World& world) {
  std::set<std::uint32_t> islands;
  for (const auto& tile : world.data().tiles) islands.insert(tile->islands.begin(), tile->islands.end());
  return islands.size();
}

bool canWalk(const World& world, Vec3 from, Vec3 to) {
  Workspace workspace;
  return findPath(world, {.from = from, .to = to}, workspace).reached();
}

}  // namespace

TEST_CASE(
    "a doorway 0.2 m wider than the body is open at any angle and offset, and a narrower one than the body shut") {
  Dice dice(GENERATE(range(1U, 41U)));
  const float thickness = std::array{0.02F, 0.2F, 0.6F, 2.0F}[dice.below(4)];
  const float degrees = dice.below(4) == 0 ? 45 : dice.between(0, 360);
  // Half of them are at the corner of four tiles.
  const Vec3 at = dice.below(2) == 0 ? dice.place(0.2F) : dice.place(300);
  const auto isOpen = [&](float width) {
    Scene scene = Scene().floor(8, 8);
    for (const float side : {-1.0F, 1.0F}) scene.box("Wall", {5, 3, thickness}, {side * (2.5F + width / 2), 0, 0});
    const World world = bake(scene.turned(degrees).moved(at), {}).world;
    return canWalk(world, turn({1, 0, 3}, degrees) + at, turn({-1, 0, -3}, degrees) + at);
  };
  CAPTURE(thickness, degrees, at.x, at.z);
  CHECK(isOpen(dice.between(0.8F, 0.85F)));
  CHECK(isOpen(dice.between(0.85F, 1.3F)));
  CHECK_FALSE(isOpen(dice.between(0.3F, 0.6F)));
}

TEST_CASE("every storey of a tall tower has cover, and its ramps lead from the bottom to the top") {
  constexpr int kStoreys = 70;
  constexpr float kStorey = 3;
  Scene scene;
  for (int storey = 0; storey < kStoreys; ++storey) {
    const float y = kStorey * static_cast<float>(storey);
    // Each ramp leaves its slab's east side, turns on a landing, and comes back to the next slab.
    scene.box("Slab", {6, 0.2F, 6}, {0, y - 0.2F, 0}).box("Desk", {2, 1.1F, 0.6F}, {-1, y, 0});
    const float half = y + kStorey / 2;
    scene.quad("Up", {3, y, 0.2F}, {3, y, 3}, {7, half, 3}, {7, half, 0.2F}).floor(2, 6, {8, half, 0});
    scene.quad("Back", {3, y + kStorey, -3}, {3, y + kStorey, -0.2F}, {7, half, -0.2F}, {7, half, -3});
  }
  const float degrees = GENERATE(0.0F, 31.0F);
  const World world = bake(scene.turned(degrees), {}).world;
  std::set<long> storeys;
  std::set<std::uint32_t> islands;
  for (const Point& point : behind(pointsOf(world), "Desk")) {
    storeys.insert(std::lround(point.position.y / kStorey));
    islands.insert(point.island);
  }
  CHECK(storeys.size() == kStoreys);
  CHECK(islands.size() == 1);
  CHECK(canWalk(world, turn({1, 0, 2}, degrees), turn({1, kStorey * (kStoreys - 1), 2}, degrees)));
}

TEST_CASE("a triangle fills just the levels that it passes through in each cell") {
  Dice dice(GENERATE(range(1U, 31U)));
  const Grid grid(BodyMetrics(Body{}), -40, 40);
  const float size = std::array{0.3F, 3.0F, 30.0F}[dice.below(3)];
  Triangle triangle;
  for (Vec3& corner : triangle.corners) corner = Vec3{5, dice.between(-size, size), 5} + dice.place(size);
  if (dice.below(3) == 0) triangle.corners[2] = triangle.corners[0] + kUp * size;
  Heightfield field(grid);
  field.add(triangle, false);

  constexpr float kRounding = 0.05F;  // Levels.
  int wrong = 0;
  for (int column = 0; column < grid.width * grid.width; ++column) {
    const auto levelsWithin = [&](float cells) {
      const Vec3 middle = grid.middleOf(column, 0);
      const float half = cells * grid.cell / 2;
      Clipped part(triangle);
      part.between(&Vec3::x, middle.x - half, middle.x + half).between(&Vec3::z, middle.z - half, middle.z + half);
      Bounds bounds;
      for (const Vec3 corner : part.corners()) bounds.add(grid.toCells(corner));
      return std::pair(bounds.min.y, bounds.max.y);
    };
    const SolidSpan* span = field.lowest(column);
    const float bottom = span != nullptr ? static_cast<float>(span->bottom) : kInfinity;
    const float top = span != nullptr ? static_cast<float>(span->top) : -kInfinity;
    const auto [mustLow, mustHigh] = levelsWithin(0.99F);
    const auto [mayLow, mayHigh] = levelsWithin(1.01F);
    if (bottom > mustLow + kRounding || top < mustHigh - kRounding || bottom < mayLow - 1 - kRounding ||
        top > mayHigh + 1 + kRounding)
      ++wrong;
  }
  CHECK(wrong == 0);
}

TEST_CASE("the floors are Recast's, but for rounding") {
  Dice dice(GENERATE(range(1U, 9U)));
  const Settings settings;
  TiledLevel level(settings, 2);
  level.add(withGuess(hills(dice.between(0, 4))));
  for (int i = 0; i < 14; ++i) {
    const Vec3 at = dice.place(10) + Vec3{10, dice.between(-2, 4), 10};
    level.add(withGuess(boxMesh(
        "Slab", "", {at, {dice.between(1, 7), dice.between(0.1F, 2), dice.between(1, 7)}, dice.between(0, 90)})));
  }
  const std::vector<Triangle> triangles = level.near({0, 0}).triangles;
  const BodyMetrics metrics(Body{});
  const Grid grid(metrics, -5, 6);
  const auto scene = RayDevice(1).makeScene({triangles});
  Rays rays(*scene);
  const GroundInputs plain;
  const GroundRules rules(triangles, plain, 0, grid, metrics, rays);
  const auto ours =
      walkableCells(CompactHeightfield(triangles, grid, Grid::kEveryLevel, rules, metrics, rays).field(), grid);
  const auto theirs = walkableCells(*recastHeightfield(triangles, grid, metrics), grid);

  const auto missing = [](const auto& from, const auto& in) {
    return std::ranges::count_if(from, [&](auto cell) {
      const auto found = in.lower_bound({cell.first, cell.second - 1});
      return found == in.end() || *found > std::pair(cell.first, cell.second + 1);
    });
  };
  REQUIRE(theirs.size() > 5000);
  CHECK(missing(ours, theirs) + missing(theirs, ours) < std::ssize(theirs) / 200);
}

TEST_CASE("hills are one island whose navmesh follows them, whether or not their tiles are open ground") {
  const Mesh ground = hills(GENERATE(0.0F, 1.0F, 3.5F));
  const World world = bake(Scene().add(ground).box("Pole", {0.3F, 20, 0.3F}, {7.5F, -10, 7.5F}), {}).world;
  CHECK(islandCount(world) == 1);
  for (const Vec3 vertex : ground.vertices)
    if (std::max(std::abs(vertex.x), std::abs(vertex.z)) < 44) CHECK(polygonAt(world, vertex).has_value());
}

TEST_CASE("a tile of flat open ground is one quad, but not if it has a hole or a cliff") {
  const auto polygonsInFirstTile = [](const Level& level) {
    const World world = bake(level, {}).world;
    return (*std::ranges::find(world.data().tiles, TileCoord{}, &Tile::coord))->nav.polygons.size();
  };
  CHECK(polygonsInFirstTile(Scene().floor(100, 100)) == 1);
  CHECK(polygonsInFirstTile(Scene().box("Slab", {100, 0.2F, 100}).floor(100, 100, {0, 30, 0})) == 2);
  CHECK(islandCount(bake(Scene().floor(60, 100, {-20, 0, 0}).floor(60, 100, {40, 1, 0}), {}).world) == 2);
  CHECK(islandCount(bake(Scene().floor(60, 100, {-20, 0, 0}).floor(60, 100, {40.4F, 0, 0}), {}).world) == 2);
}

TEST_CASE("a step is walkable up to the body's climb") {
  const auto islandsWithStep = [](float height) {
    return islandCount(bake(Scene().floor(18, 10).box("Step", {8, height, 10}, {5, 0, 0}), {}).world);
  };
  CHECK(islandsWithStep(0.5F) == 1);
  CHECK(islandsWithStep(0.56F) == 2);
}

TEST_CASE("floors kilometres apart in one tile are both kept") {
  const Points cover = coverOf(Scene()
                                   .floor(12, 12)
                                   .box("Low", {4, 1.1F, 0.4F})
                                   .floor(12, 12, {0, 5000, 0})
                                   .box("High", {4, 1.1F, 0.4F}, {0, 5000, 0}));
  CHECK(facing(behind(cover, "Low"), kNorth).size() >= 3);
  CHECK(facing(behind(cover, "High"), kNorth).size() >= 3);
}

TEST_CASE("a tower with more strips of floor in a row than the row has cells keeps them all") {
  Scene scene;
  for (int storey = 0; storey < 30; ++storey)
    for (int strip = 0; strip < 8; ++strip)
      scene.floor(2, 6, {1.2F + 2.4F * static_cast<float>(strip), 2.5F * static_cast<float>(storey), 9});
  CHECK(islandCount(bake(scene, {}).world) == 240);
}

TEST_CASE("ground under a stack of diggable blocks names one that is in a body's way") {
  Scene scene = Scene().floor(20, 20);
  for (int level = 0; level < 6; ++level)
    scene.box("Dirt" + std::to_string(level), {3, 2, 3}, {5, 2 * static_cast<float>(level), 5});
  const World world = bake(scene, {.rules = {{.object = "Dirt*", .diggable = true}}}).world;
  CHECK(polygonAt(world, {3.4F, 0, 5}).value_or(NavPolygon{}).object == nameId("Dirt0"));
}

TEST_CASE("the navmesh goes on under diggable ground, but not into rock") {
  const float height = GENERATE(1.2F, 4.0F);
  const Scene scene = Scene().floor(30, 30).box("Dirt", {8, height, 8}).box("Rock", {0.5F, 3, 2}, {2, 0, 0});
  const World world = bake(scene, {.rules = {{.object = "Dirt", .diggable = true}}}).world;

  const auto areaAt = [&](Vec3 place) { return polygonAt(world, place).value_or(NavPolygon{.area = Area::door}).area; };
  CHECK(areaAt({-2, 0, 1}) == Area::diggable);
  CHECK(polygonAt(world, {-2, 0, 1}).value_or(NavPolygon{}).object == nameId("Dirt"));
  CHECK(areaAt({-4.1F, 0, 1}) == Area::diggable);
  CHECK(areaAt({-5, 0, 1}) == Area::ground);
  CHECK(areaAt({-2, height, 1}) == Area::ground);
  CHECK_FALSE(polygonAt(world, {2, 0, 0.5F}).has_value());

  const Points onFloor = where(pointsOf(world), [](const Point& point) { return point.position.y == 0; });
  CHECK(behind(onFloor, "Dirt").size() >= 8);
  for (const Point& point : onFloor) CHECK(std::max(std::abs(point.position.x), std::abs(point.position.z)) > 4.3F);
}
