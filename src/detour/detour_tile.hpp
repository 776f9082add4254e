// Turns a stored tile into Detour's own bytes.
#pragma once

#include <DetourAlloc.h>

#include <memory>

#include "core/world_data.hpp"

namespace coverbake::detour {

struct DetourTile {
  struct Free {
    void operator()(unsigned char* memory) const { dtFree(memory); }
  };

  std::unique_ptr<unsigned char, Free> bytes;  ///< Null if the tile has no polygons, or memory ran out.
  int size = 0;
};

/// The links that start in the tile become its off-mesh connections.
DetourTile buildDetourTile(const Tile& tile, const Body& body, std::span<const Link> allLinks);

}  // namespace coverbake::detour
