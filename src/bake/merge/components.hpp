// The connected components of one tile's navmesh, and how they meet those of the next tile.
#pragma once

#include "core/world_data.hpp"

namespace coverbake::baker {

struct Components {
  static constexpr std::uint16_t kNone = 0xffff;

  /// A stretch of the tile's border, from `from` to `to` metres along it.
  struct Portal {
    float from, to, fromHeight, toHeight;
    std::uint16_t component;
  };

  Components() = default;
  explicit Components(const NavTile& nav);

  std::vector<std::uint16_t> ofPolygon;        ///< A polygon under diggable ground has kNone.
  std::vector<float> areas;                    ///< The area of each component, in square metres.
  std::array<std::vector<Portal>, 4> portals;  ///< Those on the -X, +Z, +X and -Z borders.
};

/// Each pair is a component of one tile and a component of the next, which a body can walk between.
using Stitches = std::vector<std::pair<std::uint16_t, std::uint16_t>>;

/// Joins portals by the rule that paths use, so that an island is just what paths can cross.
Stitches stitch(const std::vector<Components::Portal>& ours, const std::vector<Components::Portal>& theirs,
                float climb);

}  // namespace coverbake::baker
