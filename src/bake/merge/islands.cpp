#include "merge/islands.hpp"

#include "bake/nav_shape.hpp"
#include "geometry/tiled_level.hpp"

namespace coverbake::baker {
namespace {

using OneWayLinks = std::vector<std::pair<PatchAt, PatchAt>>;

float snapReach(const Figure& figure) { return 1.0F * figure.wide; }

/// Joins along the two-way links, and gives the others.
OneWayLinks followLinks(const TileStates& tiles, const Settings& settings, JoinedPatches& patches) {
  OneWayLinks oneWay;
  for (std::size_t body = 0; body < settings.bodies.size(); ++body) {
    for (const Link& link : settings.links) {
      const auto from = patchAt(tiles, settings, static_cast<std::uint8_t>(body), link.from);
      const auto to = patchAt(tiles, settings, static_cast<std::uint8_t>(body), link.to);
      if (from && to && link.oneWay) oneWay.emplace_back(*from, *to);
      if (from && to && !link.oneWay) patches.join(*from, *to);
    }
  }
  return oneWay;
}

/// By body: whether any seed is on its navmesh. Marks the islands that they are on, and those that links lead on to.
std::vector<bool> spreadFromSeeds(const TileStates& tiles, const Settings& settings, const OneWayLinks& oneWay,
                                  JoinedPatches& patches) {
  std::vector<bool> seeded(settings.bodies.size());
  for (std::size_t body = 0; body < seeded.size(); ++body) {
    for (const Vec3 seed : settings.seeds) {
      const auto at = patchAt(tiles, settings, static_cast<std::uint8_t>(body), seed);
      if (at) patches.islandOf(*at).reachable = seeded[body] = true;
    }
  }
  for (bool spread = true; std::exchange(spread, false);) {
    for (const auto& [from, to] : oneWay)
      if (patches.islandOf(from).reachable && !std::exchange(patches.islandOf(to).reachable, true)) spread = true;
  }
  return seeded;
}

bool isNearSeedOrLink(const TileState& tile, const Settings& settings) {
  const Bounds near = columnOf(tile.key.coord).grown(2 * snapReach(Figure(settings.bodies[tile.key.body])));
  return std::ranges::any_of(settings.seeds, [&](Vec3 seed) { return near.contains(seed); }) ||
         std::ranges::any_of(settings.links,
                             [&](const Link& link) { return near.contains(link.from) || near.contains(link.to); });
}

template <class Visit>
void forEachWayOut(const JoinedPatches& group, const Visit& visit) {
  const auto leaves = [&](const TileState& tile, int dx, int dz) {
    return tile.beside(dx, dz) != nullptr && !group.holds(tile.beside(dx, dz));
  };
  group.forEachExit(leaves, visit);
}

Islands::Exits measureExits(JoinedPatches& group, const Settings& settings) {
  group.measure(settings.minIslandArea);
  Islands::Exits exits;
  forEachWayOut(group, [&](PatchAt exit) { exits.push_back(group.islandOf(exit)); });
  return exits;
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
  const float across = snapReach(figure);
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

TileList Islands::labelAll(TileStates& tiles, const std::function<bool(TileCoord)>& unbaked) {
  TileList all;
  for (auto& entry : tiles) all.push_back(&entry.second);
  JoinedPatches patches(all);
  const OneWayLinks oneWay = followLinks(tiles, settings_, patches);
  patches.measure(settings_.minIslandArea);
  const auto leftOut = [&](const TileState& tile, int dx, int dz) {
    return unbaked && unbaked({tile.key.coord.x + dx, tile.key.coord.z + dz});
  };
  patches.forEachExit(leftOut, [&](PatchAt exit) {
    Island& island = patches.islandOf(exit);
    island = {island.id, settings_.minIslandArea, true};
  });

  // Seeds that all miss the navmesh get a warning, and do not cost the level its cover.
  needsSeed_ = spreadFromSeeds(tiles, settings_, oneWay, patches);
  if (unbaked) needsSeed_.assign(needsSeed_.size(), !settings_.seeds.empty());
  return patches.label(needsSeed_);
}

std::optional<Islands::Exits> Islands::exitsOf(const TileList& group) const {
  if (std::ranges::any_of(group, [&](const TileState* tile) { return isNearSeedOrLink(*tile, settings_); }))
    return std::nullopt;
  JoinedPatches patches(group);
  return measureExits(patches, settings_);
}

std::optional<TileList> Islands::labelWithin(const TileList& group, const Exits& before) const {
  JoinedPatches patches(group);
  if (measureExits(patches, settings_) != before) return std::nullopt;
  forEachWayOut(patches, [&](PatchAt exit) { patches.islandOf(exit) = exit.tile->islands[exit.patch]; });
  return patches.label(needsSeed_);
}

}  // namespace coverbake::baker
