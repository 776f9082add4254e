// `bake --navmesh`, read back as another tool would: with nothing but Detour.
#include <DetourNavMeshQuery.h>

#include <array>
#include <sstream>

#include "app/support.hpp"

namespace coverbake::test {
namespace {

template <class T>
T take(std::istream& stream) {
  T value{};
  stream.read(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

void loadSet(const std::string& bytes, dtNavMesh& mesh) {
  std::istringstream stream(bytes);
  REQUIRE(take<int>(stream) == ('M' << 24 | 'S' << 16 | 'E' << 8 | 'T'));
  REQUIRE(take<int>(stream) == 1);
  const int tiles = take<int>(stream);
  const auto params = take<dtNavMeshParams>(stream);
  REQUIRE(dtStatusSucceed(mesh.init(&params)));
  for (int i = 0; i < tiles; ++i) {
    const auto reference = take<dtTileRef>(stream);
    const int size = take<int>(stream);
    auto* data = static_cast<unsigned char*>(dtAlloc(size, DT_ALLOC_PERM));
    stream.read(reinterpret_cast<char*>(data), size);
    REQUIRE(dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, reference, nullptr)));
  }
  CHECK(stream.peek() == EOF);
}

bool leadsAcross(const std::string& bytes) {
  dtNavMesh mesh;
  loadSet(bytes, mesh);
  dtNavMeshQuery query;
  query.init(&mesh, 2048);
  const dtQueryFilter filter;
  const std::array<Vec3, 2> ends{{{-25, 0, -3}, {25, 0, 3}}};
  const Vec3 extents{1, 1, 1};
  std::array<dtPolyRef, 2> polygons{};
  for (std::size_t i = 0; i < ends.size(); ++i) {
    query.findNearestPoly(&ends[i].x, &extents.x, &filter, &polygons[i], nullptr);
    REQUIRE(polygons[i] != 0);
  }
  std::array<dtPolyRef, 256> path{};
  int count = 0;
  query.findPath(polygons[0], polygons[1], &ends[0].x, &ends[1].x, &filter, path.data(), &count, path.size());
  return count > 0 && path[count - 1] == polygons[1];
}

}  // namespace

TEST_CASE("Detour loads each body's navmesh, and only the small one passes a doorway") {
  const Sandbox box;
  Scene hall;
  hall.floor(60, 10).box("North", {0.3F, 4, 4.4F}, {3, 0, -2.8F}).box("South", {0.3F, 4, 4.4F}, {3, 0, 2.8F});
  box.writeObj("hall.obj", hall);
  box.write("hall.json", R"({"bodies": {"human": {}, "ogre": {"radius": 0.8, "height": 3.2}}})");
  const Words bake{"bake", "hall.obj", "--config", "hall.json", "--navmesh", "hall.bin"};
  box.succeed(bake);
  CHECK(leadsAcross(box.read("hall.bin")));
  box.succeed(bake + Words{"--navmesh-body", "ogre"});
  CHECK_FALSE(leadsAcross(box.read("hall.bin")));
  checkRefused(box.run(bake + Words{"--navmesh-body", "elf"}), 2, "bad-option", "human, ogre");
}

}  // namespace coverbake::test
