// Walks the edges of a tile's navmesh, and finds where a body can drop, mantle or vault from them.
#pragma once

#include "core/body_metrics.hpp"
#include "core/world_data.hpp"
#include "rays/rays.hpp"

namespace coverbake::baker {

inline bool findsLinks(const Body& body) { return body.drop || body.mantle || body.vault; }

/// The body can sweep along the whole width of each link. Whether there is navmesh where it lands may be for the next
/// tile to say, and is left to `landLinks`. The links are measured from the tile's corner.
std::vector<Link> findLedgeLinks(const NavTile& nav, const Body& body, Rays& rays);

}  // namespace coverbake::baker
