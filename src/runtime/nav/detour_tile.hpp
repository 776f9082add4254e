// Turns a stored tile into Detour's own bytes.
#pragma once

#include <DetourAlloc.h>

#include <memory>

#include "core/world_data.hpp"

namespace coverbake::runtime {

struct DetourTile {
  struct Free {
    void operator()(unsigned char* memory) const { dtFree(memory); }
  };

  std::unique_ptr<unsigned char, Free> bytes;  ///< Null if the tile has no polygons, or memory ran out.
  int size = 0;
};

enum class Joins : bool {
  none,  ///< Its borders are walls, and its layer is its body's index.
  all,   ///< Detour joins it to its neighbours, and the links that start in it are off-mesh connections.
};

/// A polygon's area id is its `Area`, and its flags are that bit alone. A link's are `kLinkArea` and its bit.
inline constexpr unsigned char kLinkArea = 3;

DetourTile buildDetourTile(const WorldData& world, const Tile& tile, Joins joins);

/// How far, along the ground, a place may be from the navmesh and still count as on it. The mesh keeps a body's
/// radius from walls, and its simplified edges and shaved corners stray further.
inline float snapReach(const Body& body) { return body.radius + std::max(0.7F, body.radius); }

}  // namespace coverbake::runtime
