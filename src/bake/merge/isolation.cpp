#include "merge/isolation.hpp"

#include "merge/islands.hpp"

namespace coverbake::baker {
namespace {

/// Calls `visit` with the island of each point that the tile keeps.
template <class Visit>
void forEachIslandWithPoint(const TileResults& tile, const Visit& visit) {
  for (std::size_t i = 0; i < tile.outcomes.size(); ++i)
    if (const Island island = tile.islandOf(tile.built.points[i].polygon); tile.keeps(i) && island.id != 0)
      visit(island);
}

std::set<std::uint32_t> findPlayedIslands(TileSpan tiles, const BakeInputs& inputs) {
  std::set<std::uint32_t> played;
  std::vector<std::map<std::uint32_t, std::size_t>> pointsByIsland(inputs.settings.bodies.size());
  for (const TileResults* tile : tiles) {
    forEachIslandWithPoint(*tile, [&](const Island& island) { ++pointsByIsland[tile->key.body][island.id]; });
    for (const Island& island : tile->islands)
      if (island.leavesBake) played.insert(island.id);
  }
  for (const auto& counts : pointsByIsland)
    if (!counts.empty())
      played.insert(std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; })->first);

  const auto oneWays = listOneWays(inputs);
  for (bool spread = true; std::exchange(spread, false);)
    for (const auto [from, to] : oneWays)
      if (played.contains(from) && played.insert(to).second) spread = true;
  return played;
}

}  // namespace

std::vector<std::vector<std::uint32_t>> findIsolated(TileSpan tiles, const BakeInputs& inputs) {
  std::vector<std::vector<std::uint32_t>> isolated(tiles.size());
  if (!inputs.settings.seeds.empty()) return isolated;
  const std::set<std::uint32_t> played = findPlayedIslands(tiles, inputs);
  for (std::size_t i = 0; i < tiles.size(); ++i)
    forEachIslandWithPoint(*tiles[i], [&](const Island& island) {
      if (!played.contains(island.id) && std::ranges::count(isolated[i], island.id) == 0)
        isolated[i].push_back(island.id);
    });
  return isolated;
}

}  // namespace coverbake::baker
