// The navmesh components of a list of tiles, as disjoint sets that are joined along the stitches among those tiles.
#pragma once

#include "coverbake/settings.hpp"
#include "tile_results.hpp"

namespace coverbake::baker {

struct ComponentRef {
  const TileResults* tile;
  std::uint16_t component;
};

/// The component that a place snaps to, such as a seed or the end of a link.
std::optional<ComponentRef> componentAt(const TileGrid& tiles, const Settings& settings, std::uint8_t body, Vec3 place);

class ComponentSets {
 public:
  /// `tiles` must be sorted by key, and outlive this.
  explicit ComponentSets(TileSpan tiles);

  bool holds(const TileResults* tile) const { return indexOf(tile) < tiles_.size(); }
  void join(ComponentRef a, ComponentRef b);
  /// A number that the members of one set share, until the next `join`.
  std::uint32_t rootOf(ComponentRef component);

  /// Makes an island of each set, and sums its area up to `mostArea`. None is reachable yet. An island is named after
  /// its first component, so that edits elsewhere do not rename it.
  void makeIslands(float mostArea);
  Island& islandOf(ComponentRef component) { return islands_[rootOf(component)]; }

 private:
  /// Gives the number of tiles if this is not one of them.
  std::size_t indexOf(const TileResults* tile) const;

  TileSpan tiles_;
  std::vector<TileKey> keys_;
  std::vector<std::uint32_t> firstMembers_;  ///< Where each tile's components start among the members.
  std::vector<std::uint32_t> parents_;       ///< The root of a set is its least member.
  std::vector<Island> islands_;              ///< Only a root's is used.
};

}  // namespace coverbake::baker
