// Sight tables: how far one sees in each direction from a point's crouched body and from each of its muzzles.
//
// A table is a few rings of directions, at fixed elevations. Azimuths start at the point's facing and turn to its
// left, so a table does not depend on how the level is turned. A point has one table for the body, then one for each
// muzzle in the order of `Side`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "coverbake/point.hpp"
#include "coverbake/world.hpp"

namespace coverbake::detail {

struct SightRing {
  float slope;  ///< Metres of rise for each metre along the ground.
  int count;    ///< Evenly spaced azimuths.
};

/// Closest together just above level, where most threats are.
inline constexpr std::array<SightRing, 8> kSightRings{
    {{-0.6F, 16}, {-0.25F, 32}, {-0.09F, 32}, {0.015F, 64}, {0.11F, 64}, {0.24F, 32}, {0.45F, 32}, {0.95F, 16}}};

inline constexpr std::size_t kSightEntries = [] {
  std::size_t entries = 0;
  for (const SightRing& ring : kSightRings) entries += static_cast<std::size_t>(ring.count);
  return entries;
}();

/// An entry's low bits are the distance along the ground to what ends the view, on a logarithmic scale up to the
/// world's sight range. Its top bit says that this is a destructible object.
inline constexpr std::uint8_t kSightOpen = 0x7f;
inline constexpr std::uint8_t kSightDestructible = 0x80;

/// The size of all of a point's tables.
inline std::size_t sightBytes(const Point& point) {
  std::size_t tables = 1;
  for (const auto& muzzle : point.muzzles) tables += muzzle ? 1 : 0;
  return tables * kSightEntries;
}

}  // namespace coverbake::detail
