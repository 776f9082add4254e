// Joins the tiles' patches into islands, and finds those that the seeds can reach.
#pragma once

#include <functional>

#include "merge/joined_patches.hpp"

namespace coverbake::baker {

/// Sews a tile to those at +X and +Z.
void sewSeams(TileState& tile, const Settings& settings);

/// Sets tiles' `islands`. Each way of doing so gives the tiles for which they changed.
class Islands {
 public:
  /// All that the rest of the level can tell of a group of tiles: for each way out of it, the island that it would be
  /// on if there were no other tiles.
  using Exits = std::vector<Island>;

  /// `settings` must outlive this.
  explicit Islands(const Settings& settings) : settings_(settings) {}

  /// `unbaked` is given when only part of the level is baked. It says whether a tile was left out; an island that runs
  /// into one is taken to be large, and reachable.
  TileList labelAll(TileStates& tiles, const std::function<bool(TileCoord)>& unbaked);

  /// Of a sorted group, before an edit. Nothing if a seed or a link is near it, since those reach past its borders.
  std::optional<Exits> exitsOf(const TileList& group) const;

  /// After an edit that spared the group's outer tiles. Labels nothing if the exits changed, as any island may have.
  std::optional<TileList> labelWithin(const TileList& group, const Exits& before) const;

 private:
  const Settings& settings_;
  std::vector<bool> needsSeed_;  ///< By body.
};

/// The tile and patch under a place, such as a seed or the end of a link.
std::optional<PatchAt> patchAt(const TileStates& tiles, const Settings& settings, std::uint8_t body, Vec3 place);

}  // namespace coverbake::baker
