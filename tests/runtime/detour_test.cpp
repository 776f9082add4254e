// The adapter for Detour, and stock Detour as the judge of the MSET file and of our own paths.
#include "coverbake/detour.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <catch2/catch.hpp>
#include <cstring>
#include <set>

#include "core/bytes.hpp"
#include "runtime/support.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

/// A world's navmesh, loaded as RecastDemo would.
struct Stock {
  explicit Stock(const World& world) {
    const auto bytes = navmeshSet(world);
    REQUIRE(bytes);
    ByteReader in(*bytes);
    REQUIRE(in.get<std::uint32_t>() == 0x4d534554);
    REQUIRE(in.get<std::int32_t>() == 1);
    const auto tiles = in.get<std::int32_t>();
    dtNavMeshParams params{};
    std::memcpy(&params, in.getBytes(sizeof params).data(), sizeof params);
    REQUIRE(dtStatusSucceed(mesh.init(&params)));
    for (int tile = 0; tile < tiles; ++tile) {
      const auto ref = in.get<dtTileRef>();
      const auto stored = in.getBytes(in.get<std::uint32_t>());
      auto* data = static_cast<unsigned char*>(dtAlloc(stored.size(), DT_ALLOC_PERM));
      std::memcpy(data, stored.data(), stored.size());
      REQUIRE(dtStatusSucceed(mesh.addTile(data, static_cast<int>(stored.size()), DT_TILE_FREE_DATA, ref, nullptr)));
    }
    REQUIRE(in.done());
    query.init(&mesh, 4096);
  }

  std::optional<float> metres(Vec3 from, Vec3 to) const {
    return detourPathLength(query, filter)(from, {.position = to});
  }

  /// Each pair of polygons that Detour has linked, from the first to the second.
  std::set<std::pair<dtPolyRef, dtPolyRef>> links() const {
    std::set<std::pair<dtPolyRef, dtPolyRef>> pairs;
    for (int index = 0; index < mesh.getMaxTiles(); ++index) {
      const dtMeshTile* tile = mesh.getTile(index);
      for (int polygon = 0; tile->header != nullptr && polygon < tile->header->polyCount; ++polygon)
        for (unsigned link = tile->polys[polygon].firstLink; link != DT_NULL_LINK; link = tile->links[link].next)
          pairs.emplace(mesh.getPolyRefBase(tile) | static_cast<dtPolyRef>(polygon), tile->links[link].ref);
    }
    return pairs;
  }

  dtNavMesh mesh;
  dtNavMeshQuery query;
  dtQueryFilter filter;
};

/// Rolling ground over nine tiles, with posts that break up one side of a tile's border.
Scene hills() {
  const auto at = [](int x, int z) {
    const Vec3 place{2.0F * static_cast<float>(x), 0, 2.0F * static_cast<float>(z)};
    return place + kUp * (1.5F * std::sin(place.x / 5) * std::cos(place.z / 4));
  };
  Scene scene;
  for (int x = -12; x < 12; ++x)
    for (int z = -12; z < 12; ++z) scene.quad("Ground", at(x, z), at(x, z + 1), at(x + 1, z + 1), at(x + 1, z));
  for (int z = 1; z < 9; ++z) scene.box("Post", {0.3F, 8, 0.3F}, {1, -3, 2.0F * static_cast<float>(z)});
  return scene;
}

}  // namespace

TEST_CASE("stock Detour finds a way across tiles and along a link, even one that ends above the ground", "[baker]") {
  const float raised = GENERATE(0.0F, 0.9F);
  const Stock stock(
      bake(Scene().floor(50, 10).floor(10, 10, {32, 0, 0}), {.links = {{{24, raised, 0}, {28, raised, 0}}}}).world);
  CHECK(stock.metres({-22, 0, 0}, {34, 0, 0}).value_or(0) > 55.9F);
  CHECK(stock.metres({34, 0, 0}, {-22, 0, 0}).value_or(0) > 55.9F);
}

TEST_CASE("stock Detour takes the links that the bake found, and only their way", "[baker]") {
  const Stock stock(bake(Scene().floor(30, 30).box("Dock", {8, 1.8F, 8}), {.bodies = {{.drop = 2.0F}}}).world);
  CHECK(stock.metres({0, 1.8F, 0}, {0, 0, 9}).value_or(kInfinity) < 12);
  CHECK_FALSE(stock.metres({0, 0, 9}, {0, 1.8F, 0}));
}

TEST_CASE("stock Detour goes round costly ground once its filter has the costs", "[baker]") {
  Stock stock(
      bake(Scene().floor(18, 18, {9.6F, 0, 9.6F}), {.zones = {{.bounds = {{7, -1, 7}, {12, 1, 12}}, .cost = 8}}})
          .world);
  const auto metres = [&] { return stock.metres({9.5F, 0, 4}, {9.5F, 0, 15}).value_or(0); };
  CHECK(metres() == Approx(11));
  setAreaCosts(stock.filter);
  CHECK(metres() > 12);
}

TEST_CASE("stock Detour crosses every tile border both ways, on hills and beside many short sides", "[baker]") {
  Scene colonnade = Scene().floor(50, 50);
  for (int z = 1; z < 9; ++z) colonnade.box("Post", {0.3F, 3, 0.3F}, {1, 0, 2.0F * static_cast<float>(z)});
  const Stock stock(bake(GENERATE(true, false) ? hills() : colonnade, {}).world);
  const auto links = stock.links();
  const auto crossesBorder = [&](const auto& link) {
    return stock.mesh.decodePolyIdTile(link.first) != stock.mesh.decodePolyIdTile(link.second);
  };
  CHECK(std::ranges::count_if(links, crossesBorder) > 30);
  CHECK(std::ranges::count_if(links, [&](const auto& link) {
          return !links.contains({link.second, link.first});
        }) == 0);
}

TEST_CASE("our paths go wherever stock Detour's do, and are never longer", "[baker]") {
  const World world = bake(clutter(4), {}).world;
  const Stock stock(world);
  const std::vector<const Point*> points = world.points();
  std::mt19937 random(1);
  Workspace workspace;
  int compared = 0;
  for (int i = 0; i < 100; ++i) {
    const Vec3 from = points[random() % points.size()]->position, to = points[random() % points.size()]->position;
    const Path path = findPath(world, {from, to}, workspace);
    const std::optional<float> theirs = stock.metres(from, to);
    CHECK(path.reached() == theirs.has_value());
    if (!theirs) continue;
    // A point starts from its own polygon, where Detour takes the nearest. So both are given the same two ends.
    CHECK(path.length <= stock.metres(path.corners.front(), path.corners.back()).value_or(0) + 0.1F);
    ++compared;
  }
  CHECK(compared > 80);
}
