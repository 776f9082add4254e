// Dense meshes and models: they cost what their shapes do, and give the cover and the sight that their triangles would.
#include "art/coverage.hpp"
#include "art/simplify.hpp"
#include "baking.hpp"
#include "core/geometry.hpp"
#include "coverbake/damage.hpp"
#include "coverbake/live.hpp"
#include "coverbake/path.hpp"
#include "coverbake/sight.hpp"
#include "coverbake/stream.hpp"
#include "mesh/instance.hpp"

namespace coverbake::test {
namespace {

/// A square of ground round the origin, as a grid of heights.
template <class Height>
Mesh scan(float side, std::uint32_t cells, const Height& heightAt) {
  Mesh mesh{"Scan", "Plain"};
  const auto along = [&](std::uint32_t i) { return side * (static_cast<float>(i) / static_cast<float>(cells) - 0.5F); };
  for (std::uint32_t x = 0; x <= cells; ++x) {
    for (std::uint32_t z = 0; z <= cells; ++z) {
      const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
      mesh.vertices.push_back({along(x), heightAt(along(x), along(z)), along(z)});
      if (x < cells && z < cells)
        mesh.indices.insert(mesh.indices.end(),
                            {here, here + 1, here + cells + 2, here, here + cells + 2, here + cells + 1});
    }
  }
  return mesh;
}

/// Rough ground, with a wall 1.2 m high along X from -2 to 2.
Mesh ruin() {
  return scan(8, 160, [](float x, float z) {
    return (std::abs(x) < 2.01F && std::abs(z) < 0.26F ? 1.2F : 0) + 0.004F * std::sin(37 * x) * std::sin(41 * z);
  });
}

/// Leaves that face every way, within a ball.
Mesh crown(int leaves, float radius, Vec3 middle) {
  Dice dice(1);
  Mesh mesh{"Crown", "Leaves"};
  for (int i = 0; i < leaves; ++i) {
    const auto anyWay = [&] { return normalized(dice.place(1) + kUp * dice.between(-1, 1)); };
    const Vec3 at = middle + anyWay() * dice.between(0, radius);
    for (int corner = 0; corner < 3; ++corner) {
      mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
      mesh.vertices.push_back(at + anyWay() * 0.4F);
    }
  }
  return mesh;
}

std::shared_ptr<const Geometry> geometryOf(const Mesh& mesh) {
  return std::make_shared<Geometry>(Geometry{mesh.vertices, mesh.indices, PlacedMesh(mesh).bounds()});
}

Mesh copyOf(const std::shared_ptr<const Geometry>& geometry, std::string name, std::string material, Vec3 at,
            float degrees = 0, Vec3 scale = {1, 1, 1}) {
  const Vec3 x = turn({scale.x, 0, 0}, degrees);
  const Vec3 z = turn({0, 0, scale.z}, degrees);
  return {.object = std::move(name),
          .material = std::move(material),
          .instance = std::make_shared<Instance>(
              Instance{geometry, {{{x.x, 0, z.x, at.x}, {0, scale.y, 0, at.y}, {x.z, 0, z.z, at.z}}}})};
}

/// Stout columns of 400 triangles each, turned and stretched, across a tile's corner.
Level colonnade() {
  const auto geometry = geometryOf(column(0.7F, 200));
  Scene scene = Scene().floor(30, 30);
  Dice dice(2);
  for (int i = 0; i < 6; ++i)
    scene.add(copyOf(geometry, "Column" + std::to_string(i), "Stone",
                     {4.1F * static_cast<float>(i) - 8.4F, 0, dice.between(-1, 1)}, dice.between(0, 360),
                     {dice.between(0.8F, 1.3F), dice.between(0.8F, 2), dice.between(0.8F, 1.3F)}));
  return scene;
}

Level flattened(Level level) {
  for (Mesh& mesh : level.meshes) unshare(mesh);
  return level;
}

Level forest(int trees) {
  const auto leaves = geometryOf(crown(1500, 2, {0, 6, 0}));
  Scene scene = Scene().floor(30, 30);
  Dice dice(3);
  for (int i = 0; i < trees; ++i)
    scene.add(copyOf(leaves, "Crown" + std::to_string(i), "Leaves", dice.place(12), dice.between(0, 360)));
  return scene;
}

bool sees(const World& world, Vec3 from, Vec3 to, const Damage* damage = nullptr) {
  return testSight(world, {from, to, damage}) == Visibility::clear;
}

}  // namespace

TEST_CASE("a simplified mesh strays no further than its tolerance, and keeps a spike") {
  const float tolerance = GENERATE(0.01F, 0.03F);
  const Mesh rough = scan(6, 120, [](float x, float z) {
    return flatDistance({x, 0, z}, {1, 0, 1}) < 0.01F ? 0.05F
                                                      : 0.3F * std::sin(x) * std::cos(2 * z) * (x < 0 ? 1.0F : 0.0F);
  });
  const auto fewer = baker::simplify(rough.vertices, rough.indices, tolerance, forEachInTurn);
  REQUIRE(fewer);
  CHECK(fewer->size() < rough.indices.size() / 5);
  CHECK(baker::covers(rough.vertices, *fewer, rough.vertices, tolerance));
  CHECK(std::ranges::any_of(*fewer, [&](std::uint32_t i) {
    return distance(rough.vertices[i], {1, 0.05F, 1}) < 0.01F;
  }));
}

TEST_CASE("a sample is covered by a triangle's face, its sides and its corners, and by nothing further") {
  const std::array<Vec3, 3> corners{{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}};
  const auto isCovered = [&](Vec3 sample) {
    return baker::covers(corners, std::array{0U, 1U, 2U}, {&sample, 1}, 0.1F);
  };
  for (const auto& [place, outward] :
       {std::pair<Vec3, Vec3>{{0.2F, 0, 0.2F}, kUp}, {{0, 0, 0.5F}, kWest}, {{1, 0, 0}, kEast}}) {
    CHECK(isCovered(place + outward * 0.09F));
    CHECK_FALSE(isCovered(place + outward * 0.11F));
  }
}

TEST_CASE("a light mesh is left as it is") {
  const Mesh hills = scan(40, 60, [](float x, float /*z*/) { return std::sin(x / 9); });
  CHECK_FALSE(baker::simplify(hills.vertices, hills.indices, 0.03F, forEachInTurn));
}

TEST_CASE("a scan is stored by its shape, and gives the cover of its wall") {
  const World world = bake(Scene().add(ruin()), {}).world;
  CHECK(world.save().size() < ruin().indices.size() / 6);
  CHECK_FALSE(sees(world, {0.3F, 1.15F, -3}, {0.3F, 1.15F, 3}));
  CHECK(sees(world, {0.3F, 1.25F, -3}, {0.3F, 1.25F, 3}));
  CHECK(sees(world, {2.1F, 0.5F, -3}, {2.1F, 0.5F, 3}));
  for (const Vec3 way : {kNorth, kSouth}) {
    const Points points = facing(pointsOf(world), way);
    CHECK(points.size() >= 3);
    for (const Point& point : points) CHECK(point.height == Approx(1.2).margin(0.04));
  }
}

TEST_CASE("a scan gives the same bytes in any order of its triangles, and on any number of threads") {
  Mesh shuffled = ruin();
  std::vector<std::array<std::uint32_t, 3>> triangles;
  for (std::size_t i = 0; i < shuffled.indices.size(); i += 3)
    triangles.push_back({shuffled.indices[i + 1], shuffled.indices[i + 2], shuffled.indices[i]});
  Dice(1).shuffle(triangles);
  shuffled.indices.clear();
  for (const auto& triangle : triangles)
    shuffled.indices.insert(shuffled.indices.end(), triangle.begin(), triangle.end());
  CHECK(sameBytes(bake(Scene().add(ruin()), {}, {.threads = 1}).world, bake(Scene().add(shuffled), {}).world));
}

TEST_CASE("models give the cover and the sight that their own triangles do", "[threads]") {
  const World placed = *World::load(bake(colonnade(), {}).world.save());
  const World plain = bake(flattened(colonnade()), {}).world;
  CHECK(placed.save().size() < plain.save().size());
  const Points points = pointsOf(placed);
  CHECK(points.size() > 20);
  CHECK(static_cast<double>(points.size()) == Approx(plain.points().size()).epsilon(0.1));
  for (const Point& point : points) CHECK_FALSE(sees(plain, point.position + kUp, point.position + kUp + point.facing));

  Dice dice(4);
  int blocked = 0;
  int differences = 0;
  for (int line = 0; line < 1000; ++line) {
    const Vec3 from = dice.place(14) + kUp * dice.between(0.1F, 5);
    const Vec3 to = dice.place(14) + kUp * dice.between(0.1F, 5);
    blocked += sees(placed, from, to) ? 0 : 1;
    differences += sees(placed, from, to) != sees(plain, from, to) ? 1 : 0;
  }
  CHECK(blocked > 100);
  CHECK(differences <= 2);  // The two are rounded to different millimetres.
}

TEST_CASE("one copy of a model can be destroyed, and the others still hide") {
  const auto geometry = geometryOf(column(0.7F, 200));
  const Level level = Scene()
                          .floor(20, 20)
                          .add(copyOf(geometry, "Weak", "Stone", {-4, 0, 0}))
                          .add(copyOf(geometry, "Strong", "Stone", {4, 0, 0}));
  const World world = *World::load(bake(level, {.rules = {{.object = "Weak", .health = 10}}}).world.save());
  Damage damage;
  CHECK_FALSE(sees(world, {-4, 1, -5}, {-4, 1, 5}, &damage));
  damage.apply(world, nameId("Weak"), 10);
  CHECK(sees(world, {-4, 1, -5}, {-4, 1, 5}, &damage));
  CHECK_FALSE(sees(world, {4, 1, -5}, {4, 1, 5}, &damage));
}

TEST_CASE("a mesh that was changed after it was expanded is baked as it now is") {
  Mesh mesh = copyOf(geometryOf(column(0.7F, 200)), "Column", "Stone", {});
  expand(mesh);
  for (Vec3& vertex : mesh.vertices) vertex.x += 5;
  const World world = bake(Scene().floor(20, 20).add(mesh), {}).world;
  CHECK(sees(world, {0, 1, -5}, {0, 1, 5}));
  CHECK_FALSE(sees(world, {5, 1, -5}, {5, 1, 5}));
}

TEST_CASE("a tree more adds a placement to the file, and not its leaves") {
  const World few = bake(forest(5), {}).world;
  const World many = bake(forest(25), {}).world;
  constexpr std::size_t kMostBytesForTree = 250;  // It may stand in four tiles.
  CHECK(many.save().size() < few.save().size() + 20 * kMostBytesForTree);
  const Vec3 tree = forest(1).meshes[1].instance->place({0, 6, 0});
  CHECK_FALSE(sees(few, tree + kWest * 3, tree + kEast * 3));
}

TEST_CASE("leaves stop a body where they hang in its way, and not overhead") {
  const float height = GENERATE(1.0F, 6.0F);
  const Level level = Scene()
                          .floor(18, 18, {9.5F, 0, 9.5F})
                          .add(copyOf(geometryOf(crown(1500, 2, {})), "Crown", "Leaves", {9, height, 9}));
  Workspace workspace;
  const Path path = findPath(bake(level, {.rules = {{.object = "Crown", .surface = "foliage"}}}).world,
                             {{4, 0, 9}, {14, 0, 9}}, workspace);
  REQUIRE(path.reached());
  CHECK((lengthAlong(path.corners) > 10.5F) == (height < 2));
}

TEST_CASE("a platform of a model is ground, even if it is made of leaves") {
  const auto deck = geometryOf(scan(6, 16, [](float /*x*/, float /*z*/) { return 0.0F; }));
  const Level level = Scene().floor(20, 20).add(copyOf(deck, "Deck", "Leaves", {0, 6, 0}));
  Workspace workspace;
  const Path path = findPath(bake(level, {.rules = {{.object = "Deck", .surface = "foliage"}}}).world,
                             {{-2, 6, 0}, {2, 6, 0}}, workspace);
  REQUIRE(path.reached());
  CHECK(path.corners.front().y == Approx(6).margin(0.1));
}

TEST_CASE("a model that is moved in a live level is where a new bake has it") {
  Level level = colonnade();
  if (GENERATE(false, true)) std::ranges::for_each(level.meshes, expand);
  const Vec3 foot = level.meshes[1].instance->place({});
  LiveLevel live(level, {});
  const World moved = live.move("Column0", {0, 0, 6}, 180, foot + kEast).get();
  CHECK(sees(moved, foot + kUp + kWest * 2, foot + kUp + kEast * 2));
  const Vec3 now = foot + Vec3{2, 1, 6};
  CHECK_FALSE(sees(moved, now + kWest * 2, now + kEast * 2));
  CHECK(sameBytes(moved, bake(live.level(), {}).world));
}

TEST_CASE("a streaming update keeps its limit within a dense tile, and what is half loaded is unknown") {
  const bool isModel = GENERATE(false, true);
  const Mesh leaves = crown(12000, 3, {9, 7, 9});
  const Level level =
      Scene().floor(16, 16, {9, 0, 9}).add(isModel ? copyOf(geometryOf(leaves), "Crown", "Leaves", {}) : leaves);
  const std::vector<std::byte> bytes = bake(level, {.rules = {{.object = "Crown", .surface = "foliage"}}}).world.save();
  const auto read = [&](std::uint64_t offset, std::span<std::byte> into) {
    std::ranges::copy(std::span(bytes).subspan(offset, into.size()), into.begin());
    return true;
  };
  WorldStream whole, gradual;
  REQUIRE(whole.open(Reader{bytes.size(), read}));
  REQUIRE(gradual.open(Reader{bytes.size(), read}));
  const std::array everywhere{Bounds{{}, {}}.grown(100)};
  const std::uint32_t allSteps = whole.update(everywhere)->steps;

  const SightQuery through{{4, 7, 9}, {14, 7, 9}};
  for (StreamUpdate update{.pending = 1}; update.pending > 0;) {
    CHECK(testSight(gradual.world(), through) == Visibility::unknown);
    update = *gradual.update(everywhere, {.steps = 200});
    CHECK(update.loaded > 0);
    CHECK(update.steps < allSteps / 5);
  }
  CHECK(testSight(gradual.world(), through) == Visibility::blocked);
  CHECK((gradual.world().save() == bytes));
}

}  // namespace coverbake::test
