#include "bake/merge/islands.hpp"

#include <numeric>

#include "bake/hash.hpp"
#include "bake/nav/floors.hpp"
#include "bake/nav/nav_shape.hpp"

namespace coverbake::detail {
namespace {

/// Disjoint sets, each named by its least member.
class Sets {
 public:
  explicit Sets(std::size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0U); }

  std::uint32_t find(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  void join(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t first = find(a);
    const std::uint32_t second = find(b);
    parents_[std::max(first, second)] = std::min(first, second);
  }

 private:
  std::vector<std::uint32_t> parents_;
};

using Step = std::pair<std::uint32_t, std::uint32_t>;

std::uint32_t numberOf(const PatchAt& at) { return at.tile->firstPatch + at.patch; }

/// Joins along seams and two-way links, and gives the one-way links.
std::vector<Step> connect(const TileStates& tiles, const Settings& settings, Sets& sets) {
  for (const auto& [key, tile] : tiles) {
    for (const auto& [ours, theirs] : tile.seams[0])
      sets.join(tile.firstPatch + ours, tile.beside(1, 0)->firstPatch + theirs);
    for (const auto& [ours, theirs] : tile.seams[1])
      sets.join(tile.firstPatch + ours, tile.beside(0, 1)->firstPatch + theirs);
  }
  std::vector<Step> oneWay;
  for (std::size_t body = 0; body < settings.bodies.size(); ++body) {
    for (const Link& link : settings.links) {
      const auto from = patchAt(tiles, settings, static_cast<std::uint8_t>(body), link.from);
      const auto to = patchAt(tiles, settings, static_cast<std::uint8_t>(body), link.to);
      if (from && to && link.oneWay) oneWay.emplace_back(numberOf(*from), numberOf(*to));
      if (from && to && !link.oneWay) sets.join(numberOf(*from), numberOf(*to));
    }
  }
  return oneWay;
}

/// By body: whether any seed is on its navmesh. Marks the islands that they are on, and those that links lead on to.
std::vector<bool> spreadFromSeeds(const TileStates& tiles, const Settings& settings, const std::vector<Step>& oneWay,
                                  Sets& sets, std::vector<Island>& islands) {
  std::vector<bool> seeded(settings.bodies.size());
  for (std::size_t body = 0; body < seeded.size(); ++body) {
    for (const Vec3 seed : settings.seeds) {
      const auto at = patchAt(tiles, settings, static_cast<std::uint8_t>(body), seed);
      if (at) islands[sets.find(numberOf(*at))].reachable = seeded[body] = true;
    }
  }
  for (bool spread = true; std::exchange(spread, false);) {
    for (const auto& [from, to] : oneWay)
      if (islands[sets.find(from)].reachable && !std::exchange(islands[sets.find(to)].reachable, true)) spread = true;
  }
  return seeded;
}

}  // namespace

void sewSeams(TileState& tile, const Settings& settings) {
  const float climb = settings.bodies[tile.key.body].climb;
  const TileState* east = tile.beside(1, 0);
  const TileState* south = tile.beside(0, 1);
  tile.seams[0] = east != nullptr ? sew(tile.patches.portals[2], east->patches.portals[0], climb) : Seam{};
  tile.seams[1] = south != nullptr ? sew(tile.patches.portals[1], south->patches.portals[3], climb) : Seam{};
}

std::optional<PatchAt> patchAt(const TileStates& tiles, const Settings& settings, std::uint8_t body, Vec3 place) {
  // A seed is often given at eye level, and a ladder ends against a wall.
  const Figure figure(settings.bodies[body]);
  const Vec3 below = place - kUp * (figure.height / 4);
  const float across = 1.0F * figure.wide;
  const TileCoord first = tileAt(place - Vec3{across, 0, across});
  const TileCoord last = tileAt(place + Vec3{across, 0, across});
  std::optional<PatchAt> best;
  float least = kInfinity;
  for (int x = first.x; x <= last.x; ++x) {
    for (int z = first.z; z <= last.z; ++z) {
      const auto found = tiles.find({body, {x, z}});
      if (found == tiles.end()) continue;
      const TileState& tile = found->second;
      const NearPolygon near =
          PolygonFinder(tile.survey.nav).nearest(below - cornerOf({x, z}), across, figure.height * 0.8F);
      if (near.gap >= least) continue;
      least = near.gap;
      best = {&tile, tile.patches.ofPolygon[near.polygon]};
    }
  }
  return best;
}

std::vector<TileState*> labelIslands(TileStates& tiles, const Settings& settings,
                                     const std::function<bool(TileCoord)>& unbaked) {
  std::size_t patches = 0;
  for (auto& [key, tile] : tiles) {
    tile.firstPatch = static_cast<std::uint32_t>(patches);
    patches += tile.patches.areas.size();
  }
  Sets sets(patches);
  const std::vector<Step> oneWay = connect(tiles, settings, sets);

  // An island is named after its first patch, so that edits elsewhere do not rename it.
  std::vector<Island> islands(patches, Island{.reachable = false});
  for (const auto& [key, tile] : tiles) {
    for (std::uint32_t patch = 0; patch < tile.patches.areas.size(); ++patch) {
      Island& island = islands[sets.find(tile.firstPatch + patch)];
      if (island.id == 0)
        island.id = static_cast<std::uint32_t>(Hash(key.body, key.coord.x, key.coord.z, patch).value() >> 33U) | 1U;
      island.area = std::min(island.area + tile.patches.areas[patch], settings.minIslandArea);
    }
    for (int border = 0; unbaked && border < 4; ++border) {
      if (!unbaked({key.coord.x + Floors::kStepX[border], key.coord.z + Floors::kStepZ[border]})) continue;
      for (const Patches::Portal& portal : tile.patches.portals[border]) {
        Island& island = islands[sets.find(tile.firstPatch + portal.patch)];
        island = {island.id, settings.minIslandArea, true};
      }
    }
  }
  const std::vector<bool> seeded = spreadFromSeeds(tiles, settings, oneWay, sets, islands);

  std::vector<TileState*> changed;
  for (auto& [key, tile] : tiles) {
    bool same = tile.islands.size() == tile.patches.areas.size();
    tile.islands.resize(tile.patches.areas.size());
    for (std::uint32_t patch = 0; patch < tile.islands.size(); ++patch) {
      Island island = islands[sets.find(tile.firstPatch + patch)];
      // Seeds that all miss the navmesh get a warning, and do not cost the level its cover.
      if (settings.seeds.empty() || (!seeded[key.body] && !unbaked)) island.reachable = true;
      same = std::exchange(tile.islands[patch], island) == island && same;
    }
    if (!same) changed.push_back(&tile);
  }
  return changed;
}

}  // namespace coverbake::detail
