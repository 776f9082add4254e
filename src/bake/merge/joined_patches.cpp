#include "merge/joined_patches.hpp"

#include <numeric>

#include "hash.hpp"

namespace coverbake::baker {

JoinedPatches::JoinedPatches(const TileList& tiles) : tiles_(tiles) {
  std::uint32_t patches = 0;
  for (TileState* tile : tiles) {
    tile->rank = firstPatches_.size();
    firstPatches_.push_back(patches);
    patches += static_cast<std::uint32_t>(tile->patches.areas.size());
  }
  parents_.resize(patches);
  std::iota(parents_.begin(), parents_.end(), 0U);

  for (const TileState* tile : tiles) {
    const std::array sewnTo{tile->beside(1, 0), tile->beside(0, 1)};
    for (std::size_t side = 0; side < sewnTo.size(); ++side)
      if (sewnTo[side] != nullptr && holds(sewnTo[side]))
        for (const auto& [ours, theirs] : tile->seams[side]) join({tile, ours}, {sewnTo[side], theirs});
  }
}

std::uint32_t JoinedPatches::find(PatchAt at) {
  std::uint32_t member = firstPatches_[at.tile->rank] + at.patch;
  while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
  return member;
}

void JoinedPatches::join(PatchAt a, PatchAt b) {
  const std::uint32_t first = find(a);
  const std::uint32_t second = find(b);
  parents_[std::max(first, second)] = std::min(first, second);
}

void JoinedPatches::measure(float mostArea) {
  islands_.assign(parents_.size(), Island{.reachable = false});
  for (const TileState* tile : tiles_) {
    const auto [body, coord] = tile->key;
    for (std::uint32_t patch = 0; patch < tile->patches.areas.size(); ++patch) {
      Island& island = islandOf({tile, static_cast<std::uint16_t>(patch)});
      if (island.id == 0)
        island.id = static_cast<std::uint32_t>(Hash(body, coord.x, coord.z, patch).value() >> 33U) | 1U;
      island.area = std::min(island.area + tile->patches.areas[patch], mostArea);
    }
  }
}

TileList JoinedPatches::label(const std::vector<bool>& needsSeed) {
  TileList changed;
  for (TileState* tile : tiles_) {
    bool same = tile->islands.size() == tile->patches.areas.size();
    tile->islands.resize(tile->patches.areas.size());
    for (std::size_t patch = 0; patch < tile->islands.size(); ++patch) {
      Island island = islandOf({tile, static_cast<std::uint16_t>(patch)});
      island.reachable = island.reachable || !needsSeed[tile->key.body];
      same = std::exchange(tile->islands[patch], island) == island && same;
    }
    if (!same) changed.push_back(tile);
  }
  return changed;
}

}  // namespace coverbake::baker
