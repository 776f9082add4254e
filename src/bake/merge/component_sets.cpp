#include "merge/component_sets.hpp"

#include <numeric>

#include "bake/nav_shape.hpp"
#include "core/assert.hpp"
#include "core/nav_rules.hpp"
#include "support/hash.hpp"

namespace coverbake::baker {
namespace {

/// The id is odd, so that it is never 0, and fits a signed 32-bit number, which every engine can hold.
std::uint32_t islandIdOf(TileKey tile, std::uint32_t component) {
  constexpr unsigned kSpareBits = 33;
  return static_cast<std::uint32_t>(Hash(tile.body, tile.coord.x, tile.coord.z, component).value() >> kSpareBits) | 1U;
}

}  // namespace

std::optional<ComponentRef> componentAt(const TileGrid& tiles, const Settings& settings, std::uint8_t body,
                                        Vec3 place) {
  const float across = snapReach(settings.bodies[body]);
  const TileCoord first = tileAt(place - Vec3{across, 0, across});
  const TileCoord last = tileAt(place + Vec3{across, 0, across});
  std::optional<ComponentRef> best;
  float least = kInfinity;
  for (int x = first.x; x <= last.x; ++x) {
    for (int z = first.z; z <= last.z; ++z) {
      const auto found = tiles.find({body, {x, z}});
      if (found == tiles.end()) continue;
      const TileResults& tile = found->second;
      const NearPolygon near = PolygonFinder(tile.built.nav).snap(place - cornerOf({x, z}), settings.bodies[body]);
      if (near.cost >= least) continue;
      least = near.cost;
      best = {&tile, tile.components.ofPolygon[near.polygon]};
    }
  }
  return best;
}

ComponentSets::ComponentSets(TileSpan tiles) : tiles_(tiles) {
  std::uint32_t members = 0;
  for (const TileResults* tile : tiles) {
    keys_.push_back(tile->key);
    firstMembers_.push_back(members);
    members += static_cast<std::uint32_t>(tile->components.areas.size());
  }
  COVERBAKE_ASSERT(std::ranges::is_sorted(keys_));
  parents_.resize(members);
  std::iota(parents_.begin(), parents_.end(), 0U);

  for (const TileResults* tile : tiles) {
    const std::array neighbours{tile->beside(1, 0), tile->beside(0, 1)};
    for (std::size_t side = 0; side < neighbours.size(); ++side)
      if (neighbours[side] != nullptr && holds(neighbours[side]))
        for (const auto& [ours, theirs] : tile->stitches[side]) join({tile, ours}, {neighbours[side], theirs});
  }
}

std::size_t ComponentSets::indexOf(const TileResults* tile) const {
  const auto found = std::ranges::lower_bound(keys_, tile->key);
  return found != keys_.end() && *found == tile->key ? found - keys_.begin() : keys_.size();
}

std::uint32_t ComponentSets::rootOf(ComponentRef component) {
  COVERBAKE_ASSERT(holds(component.tile) && component.component < component.tile->components.areas.size());
  std::uint32_t member = firstMembers_[indexOf(component.tile)] + component.component;
  while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
  return member;
}

void ComponentSets::join(ComponentRef a, ComponentRef b) {
  const std::uint32_t first = rootOf(a);
  const std::uint32_t second = rootOf(b);
  parents_[std::max(first, second)] = std::min(first, second);
}

void ComponentSets::makeIslands(float mostArea) {
  islands_.assign(parents_.size(), Island{.reachable = false, .enclosure = {}});
  for (const TileResults* tile : tiles_) {
    const std::vector<float>& areas = tile->components.areas;
    for (std::uint32_t component = 0; component < areas.size(); ++component) {
      Island& island = islandOf({tile, static_cast<std::uint16_t>(component)});
      if (island.id == 0) island.id = islandIdOf(tile->key, component);
      island.area = std::min(island.area + areas[component], mostArea);
      island.enclosure.add(tile->built.enclosures[component]);
    }
  }
}

}  // namespace coverbake::baker
