// The patches of a sorted list of tiles, as disjoint sets that are joined along the seams among those tiles.
#pragma once

#include "nav/floors.hpp"
#include "tile_state.hpp"

namespace coverbake::baker {

struct PatchAt {
  const TileState* tile;
  std::uint16_t patch;
};

/// A tile can be in only one of these at a time.
class JoinedPatches {
 public:
  explicit JoinedPatches(const TileList& tiles);

  bool holds(const TileState* tile) const { return tile->rank < tiles_.size() && tiles_[tile->rank] == tile; }
  void join(PatchAt a, PatchAt b);

  /// Names each set after its first patch, so that edits elsewhere do not rename it, and sums its area up to
  /// `mostArea`. None is reachable yet.
  void measure(float mostArea);
  Island& islandOf(PatchAt at) { return islands_[find(at)]; }

  /// Visits the patch of each portal that leads from one of the tiles to a side that `leadsOut(tile, dx, dz)`.
  template <class LeadsOut, class Visit>
  void forEachExit(const LeadsOut& leadsOut, const Visit& visit) const {
    for (const TileState* tile : tiles_)
      for (int border = 0; border < 4; ++border)
        if (leadsOut(*tile, Floors::kStepX[border], Floors::kStepZ[border]))
          for (const Patches::Portal& portal : tile->patches.portals[border]) visit(PatchAt{tile, portal.patch});
  }

  /// Sets the tiles' `islands`, and gives the tiles for which they changed. `needsSeed` is by body.
  TileList label(const std::vector<bool>& needsSeed);

 private:
  std::uint32_t find(PatchAt at);

  const TileList& tiles_;
  std::vector<std::uint32_t> firstPatches_;  ///< By tile.
  std::vector<std::uint32_t> parents_;       ///< A set's root is its least member.
  std::vector<Island> islands_;              ///< By root.
};

}  // namespace coverbake::baker
