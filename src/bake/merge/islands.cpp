#include "merge/islands.hpp"

#include "core/nav_rules.hpp"
#include "ground/ledges.hpp"
#include "merge/component_sets.hpp"
#include "tiles/tiled_level.hpp"

namespace coverbake::baker {
namespace {

/// The step to the tile across each border, in the order of `Components::portals`.
constexpr std::array<TileCoord, 4> kAcrossBorder{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};
enum Border : std::size_t { kMinusX, kPlusZ, kPlusX, kMinusZ };

using LinkEnds = std::vector<std::pair<ComponentRef, ComponentRef>>;

/// Gives the component behind each portal of the tiles for which `leadsOut(tile, step to the next tile)` holds.
template <class LeadsOut>
std::vector<ComponentRef> waysOut(TileSpan tiles, const LeadsOut& leadsOut) {
  std::vector<ComponentRef> ways;
  for (const TileResults* tile : tiles)
    for (std::size_t border = 0; border < kAcrossBorder.size(); ++border)
      if (leadsOut(*tile, kAcrossBorder[border]))
        for (const Components::Portal& portal : tile->components.portals[border])
          ways.push_back({tile, portal.component});
  return ways;
}

std::vector<ComponentRef> waysOutOfGroup(TileSpan group, const ComponentSets& sets) {
  return waysOut(group, [&](const TileResults& tile, TileCoord step) {
    const TileResults* next = tile.beside(step.x, step.z);
    return next != nullptr && !sets.holds(next);
  });
}

/// Each way along the links that were placed by hand, for every body.
LinkEnds placedLinks(const BakeInputs& inputs) {
  LinkEnds ways;
  for (std::size_t body = 0; body < inputs.settings.bodies.size(); ++body) {
    for (const Link& link : inputs.settings.links) {
      const auto from = componentAt(inputs.tiles, inputs.settings, static_cast<std::uint8_t>(body), link.from);
      const auto to = componentAt(inputs.tiles, inputs.settings, static_cast<std::uint8_t>(body), link.to);
      if (from && to) ways.emplace_back(*from, *to);
      if (from && to && !link.oneWay) ways.emplace_back(*to, *from);
    }
  }
  return ways;
}

/// Appends the way along each link that the bake found.
void addFoundLinks(const TileGrid& tiles, LinkEnds& ways) {
  for (const auto& [key, tile] : tiles)
    for (const auto [from, to] : tile.landings.ways)
      ways.push_back({{&tile, from}, {tile.around[to.slot], to.component}});
}

/// Joins each two sets that have a way from either to the other.
void joinBothWays(ComponentSets& sets, const LinkEnds& ways) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> roots;
  for (const auto& [from, to] : ways) roots.emplace_back(sets.rootOf(from), sets.rootOf(to));
  const std::set known(roots.begin(), roots.end());
  for (std::size_t i = 0; i < ways.size(); ++i)
    if (known.contains({roots[i].second, roots[i].first})) sets.join(ways[i].first, ways[i].second);
}

/// The components that the seeds are on, for every body.
std::vector<ComponentRef> findSeeds(const BakeInputs& inputs) {
  std::vector<ComponentRef> seeds;
  for (std::size_t body = 0; body < inputs.settings.bodies.size(); ++body)
    for (const Vec3 seed : inputs.settings.seeds)
      if (const auto found = componentAt(inputs.tiles, inputs.settings, static_cast<std::uint8_t>(body), seed))
        seeds.push_back(*found);
  return seeds;
}

void makeIslandsOfLevel(ComponentSets& sets, TileSpan tiles, std::span<const ComponentRef> seeds,
                        const BakeInputs& inputs) {
  const float enoughArea = inputs.settings.minIslandArea;
  const LinkEnds placed = placedLinks(inputs);
  LinkEnds ways = placed;
  addFoundLinks(inputs.tiles, ways);
  joinBothWays(sets, ways);
  sets.makeIslands(enoughArea);
  const auto leadsToUnbaked = [&](const TileResults& tile, TileCoord step) {
    return inputs.unbaked.contains({tile.key.coord.x + step.x, tile.key.coord.z + step.z});
  };
  for (const ComponentRef way : waysOut(tiles, leadsToUnbaked)) {
    Island& island = sets.islandOf(way);
    island = {island.id, enoughArea, true, true};
  }

  // Ground that a designer has marked is meant to be there, whichever way its walls face.
  for (const auto& [from, to] : placed) sets.islandOf(from).enclosure = sets.islandOf(to).enclosure = {false};
  for (const ComponentRef seed : seeds) {
    sets.islandOf(seed).enclosure = {false};
    sets.islandOf(seed).reachable = true;
  }
  for (bool spread = true; std::exchange(spread, false);)
    for (const auto& [from, to] : ways)
      if (sets.islandOf(from).reachable && !std::exchange(sets.islandOf(to).reachable, true)) spread = true;
}

/// An island that leaves the group is still the one that it was before the edit.
void makeIslandsOfGroup(ComponentSets& sets, TileSpan group, const Settings& settings) {
  sets.makeIslands(settings.minIslandArea);
  for (const ComponentRef way : waysOutOfGroup(group, sets)) sets.islandOf(way) = way.tile->islands[way.component];
}

bool isNearSeedOrLink(const TileResults& tile, const Settings& settings) {
  if (findsLinks(settings.bodies[tile.key.body])) return true;
  const Bounds near = columnOf(tile.key.coord).grown(2 * snapReach(settings.bodies[tile.key.body]));
  return std::ranges::any_of(settings.seeds, [&](Vec3 seed) { return near.contains(seed); }) ||
         std::ranges::any_of(settings.links,
                             [&](const Link& link) { return near.contains(link.from) || near.contains(link.to); });
}

}  // namespace

Components findComponents(const TileResults& tile, const BakeInputs& /*inputs*/) { return Components(tile.built.nav); }

std::array<Stitches, 2> stitchBorders(const TileResults& tile, const BakeInputs& inputs) {
  const auto across = [&](Border ours, Border theirs) {
    const TileResults* next = tile.beside(kAcrossBorder[ours].x, kAcrossBorder[ours].z);
    if (next == nullptr) return Stitches{};
    return stitch(tile.components.portals[ours], next->components.portals[theirs],
                  inputs.settings.bodies[tile.key.body].climb);
  };
  return {across(kPlusX, kMinusX), across(kPlusZ, kMinusZ)};
}

std::vector<std::vector<Island>> findIslands(TileSpan tiles, const BakeInputs& inputs) {
  const std::vector<ComponentRef> seeds = findSeeds(inputs);
  ComponentSets sets(tiles);
  if (tiles.size() == inputs.tiles.size())
    makeIslandsOfLevel(sets, tiles, seeds, inputs);
  else
    makeIslandsOfGroup(sets, tiles, inputs.settings);

  // If all the seeds miss a body's navmesh, the bake warns of it and keeps the cover. But a seed may be in a tile
  // that was not baked.
  std::vector<bool> needsSeed(inputs.settings.bodies.size(), !inputs.unbaked.empty() && !inputs.settings.seeds.empty());
  for (const ComponentRef seed : seeds) needsSeed[seed.tile->key.body] = true;

  std::vector<std::vector<Island>> islands;
  islands.reserve(tiles.size());
  for (const TileResults* tile : tiles) {
    std::vector<Island>& ofTile = islands.emplace_back(tile->components.areas.size());
    for (std::size_t component = 0; component < ofTile.size(); ++component) {
      ofTile[component] = sets.islandOf({tile, static_cast<std::uint16_t>(component)});
      if (!needsSeed[tile->key.body]) ofTile[component].reachable = true;
    }
  }
  return islands;
}

Vector<std::array<std::uint32_t, 2>> listOneWays(const BakeInputs& inputs) {
  LinkEnds ways = placedLinks(inputs);
  addFoundLinks(inputs.tiles, ways);
  std::set<std::array<std::uint32_t, 2>> oneWays;
  for (const auto& [from, to] : ways) {
    const std::array islands{from.tile->islands[from.component].id, to.tile->islands[to.component].id};
    if (islands[0] != islands[1]) oneWays.insert(islands);
  }
  return {oneWays.begin(), oneWays.end()};
}

std::optional<IslandExits> exitsOf(TileSpan group, const Settings& settings) {
  if (std::ranges::any_of(group, [&](const TileResults* tile) { return isNearSeedOrLink(*tile, settings); }))
    return std::nullopt;
  ComponentSets sets(group);
  sets.makeIslands(settings.minIslandArea);
  IslandExits exits;
  for (const ComponentRef way : waysOutOfGroup(group, sets)) exits.push_back(sets.islandOf(way));
  return exits;
}

}  // namespace coverbake::baker
