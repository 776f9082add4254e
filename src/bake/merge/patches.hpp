// The connected pieces of one tile's navmesh, and how they meet those of the next tile.
#pragma once

#include "core/world_data.hpp"

namespace coverbake::baker {

struct Patches {
  static constexpr std::uint16_t kNone = 0xffff;

  /// A stretch of the tile's border, from `from` to `to` metres along it.
  struct Portal {
    float from, to, fromHeight, toHeight;
    std::uint16_t patch;
  };

  Patches() = default;
  explicit Patches(const NavTile& nav);

  std::vector<std::uint16_t> ofPolygon;        ///< kNone under diggable ground.
  std::vector<float> areas;                    ///< By patch, in square metres.
  std::array<std::vector<Portal>, 4> portals;  ///< On the -X, +Z, +X and -Z borders.
};

/// Pairs of a patch in one tile and a patch in the next.
using Seam = std::vector<std::pair<std::uint16_t, std::uint16_t>>;

/// Joins portals by the rule that Detour uses, so that an island is just what paths can cross.
Seam sew(const std::vector<Patches::Portal>& ours, const std::vector<Patches::Portal>& theirs, float climb);

}  // namespace coverbake::baker
