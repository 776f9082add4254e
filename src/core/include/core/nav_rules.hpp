// The rules by which places and tiles join a navmesh. The baker's islands and the runtime's paths both follow them, so
// an island is just what paths can cross.
#pragma once

#include <optional>

#include "coverbake/world.hpp"

namespace coverbake::inline core {

/// How far, along the ground, a place may be from the navmesh and still snap to it. The mesh keeps a body's radius from
/// walls, and its simplified edges and shaved corners stray further.
inline float snapReach(const Body& body) {
  constexpr float kLeastStrayMetres = 0.7F;
  return body.radius + std::max(kLeastStrayMetres, body.radius);
}

/// How far the ground may be above a place, and below it, in body heights. Games often pass the body's centre or eye.
inline constexpr float kSnapAbove = 0.6F, kSnapBelow = 1.2F;

/// Says how badly a spot on the navmesh, at `offset` from a place, stands in for it. The place snaps to the spot with
/// the least cost. Gives nothing if the spot is out of reach.
inline std::optional<float> snapCost(const Body& body, Vec3 offset) {
  if (length(flat(offset)) > snapReach(body) || offset.y > body.height * kSnapAbove ||
      -offset.y > body.height * kSnapBelow)
    return std::nullopt;
  // The navmesh follows the ground only roughly, so half a step of height costs nothing.
  return length({offset.x, std::max(0.0F, std::abs(offset.y) - body.climb / 2), offset.z});
}

/// Metres from the navmesh, as seen from above, within which a place counts as on it.
inline constexpr float kOnNavmeshGap = 0.02F;

/// Whether a place is on the navmesh itself, and not merely near it, if it snaps to a spot at `offset` from it. The
/// ends of the links that the bake finds must be.
inline bool isOnNavmesh(const Body& body, Vec3 offset) {
  return length(flat(offset)) <= kOnNavmeshGap && std::abs(offset.y) <= body.climb;
}

/// Whether the sides of two polygons, which face each other across a tile's border, are joined. They overlap for
/// `overlap` metres, and the steps are the differences of their heights at the two ends of that stretch. As in Detour,
/// the sides must cross or come within two climbs of each other.
inline bool portalsJoin(float overlap, float firstStep, float lastStep, float climb) {
  constexpr float kLeastOverlapMetres = 0.01F;
  return overlap >= kLeastOverlapMetres &&
         (firstStep * lastStep <= 0 || std::min(std::abs(firstStep), std::abs(lastStep)) <= 2 * climb);
}

}  // namespace coverbake::inline core
