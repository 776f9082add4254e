#include "runtime/navmesh_set.hpp"

#include <DetourNavMesh.h>

#include <bit>

#include "core/bytes.hpp"
#include "nav/detour_tile.hpp"

namespace coverbake::runtime {
namespace {

constexpr std::int32_t kMagic = 'M' << 24 | 'S' << 16 | 'E' << 8 | 'T';
constexpr std::int32_t kVersion = 1;

}  // namespace

Result<std::vector<std::byte>> navmeshSet(const World& world, std::uint8_t body) {
  std::vector<DetourTile> tiles;
  int polygons = 1;
  for (const auto& tile : world.data().tiles) {
    if (tile->body != body || tile->nav.polygons.empty()) continue;
    const DetourTile& built = tiles.emplace_back(buildDetourTile(world.data(), *tile, Joins::all));
    if (!built.bytes) return Diagnostic{"navmesh-too-large", "Detour could not build a tile of the navmesh", ""};
    polygons = std::max(polygons, reinterpret_cast<const dtMeshHeader*>(built.bytes.get())->polyCount);
  }

  const dtNavMeshParams params{{0, 0, 0},
                               kTileSize,
                               kTileSize,
                               static_cast<int>(std::bit_ceil(std::max<std::size_t>(tiles.size(), 2))),
                               static_cast<int>(std::bit_ceil(static_cast<unsigned>(polygons)))};
  dtNavMesh mesh;
  if (dtStatusFailed(mesh.init(&params)))
    return Diagnostic{"navmesh-too-large",
                      "the navmesh has " + std::to_string(tiles.size()) + " tiles of up to " +
                          std::to_string(polygons) + " polygons, more than Detour's references can tell apart",
                      "write it a region at a time, with --bounds"};

  ByteWriter out;
  out.put(kMagic);
  out.put(kVersion);
  out.put(static_cast<std::int32_t>(tiles.size()));
  out.putBytes(std::as_bytes(std::span(&params, 1)));
  for (std::size_t slot = 0; slot < tiles.size(); ++slot) {
    out.put(mesh.encodePolyId(1, static_cast<unsigned>(slot), 0));
    out.put(std::int32_t{tiles[slot].size});
    out.putBytes(std::as_bytes(std::span(tiles[slot].bytes.get(), static_cast<std::size_t>(tiles[slot].size))));
  }
  return out.take();
}

}  // namespace coverbake::runtime
