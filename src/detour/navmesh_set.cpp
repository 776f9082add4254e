// Writes the `MSET` file.
#include <DetourNavMesh.h>

#include <bit>

#include "core/bytes.hpp"
#include "coverbake/detour.hpp"
#include "detour_mesh.hpp"
#include "detour_tile.hpp"

namespace coverbake {
namespace {

using namespace detour;

constexpr std::int32_t kMagic = 'M' << 24 | 'S' << 16 | 'E' << 8 | 'T';
constexpr std::int32_t kVersion = 1;

/// Detour joins a link only if its ends are within a step of the ground, so they are moved to where paths take them.
std::vector<Link> linksOnGround(runtime::Graph& graph, std::uint8_t body) {
  std::vector<Link> links(graph.world().links.begin(), graph.world().links.end());
  for (Link& link : links)
    for (Vec3* end : {&link.from, &link.to})
      if (const auto place = graph.locate(body, *end)) *end = place->position;
  return links;
}

/// Detour's links have no width, so each jump of the tiles round this one becomes a row of them. A tile must also be
/// told of those that land in it.
void addFoundLinks(runtime::Graph& graph, const Tile& tile, std::vector<Link>& links) {
  constexpr float kSpacing = 1.5F;  // Metres.
  const Vec3 middle = cornerOf(tile.coord) + Vec3{kTileSize, 0, kTileSize} / 2;
  forEachTile(graph.world(), tile.body, middle, kTileSize, [&](TileIndex near) {
    for (const runtime::Jump& jump : graph.tileWithJumps(near).jumps) {
      const std::span<const Link> found = graph.world().tiles[near]->links;
      if (std::ranges::none_of(found, [&](const Link& link) { return &link == jump.link; })) continue;
      const float count = std::max(1.0F, std::round(length(jump.fromAlong) / kSpacing));
      for (int place = 0; place < static_cast<int>(count); ++place) {
        const float fraction = (static_cast<float>(place) + 0.5F) / count;
        Link& link = links.emplace_back(*jump.link);
        link.from = jump.from.position + jump.fromAlong * fraction;
        link.to = jump.to.position + jump.toAlong * fraction;
      }
    }
  });
}

}  // namespace

Result<std::vector<std::byte>> navmeshSet(const World& world, std::uint8_t body) {
  if (body >= world.bodies().size()) return Diagnostic{"bad-option", "the world has no such body", ""};
  runtime::Graph graph;
  graph.follow(world);
  const std::vector<Link> placed = linksOnGround(graph, body);
  std::vector<DetourTile> tiles;
  int polygons = 1;
  for (TileIndex index = 0; index < world.data().tiles.size(); ++index) {
    const Tile& tile = *world.data().tiles[index];
    if (tile.body != body || tile.nav.polygons.empty()) continue;
    std::vector<Link> links = placed;
    addFoundLinks(graph, tile, links);
    const DetourTile& built = tiles.emplace_back(
        buildDetourTile({body, tile.coord, withShortBorders(graph, index)}, world.bodies()[body], links));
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

}  // namespace coverbake
