// What the long rays found for each point, kept so that it need not be found again.
#pragma once

#include <map>

#include "core/sight_table.hpp"
#include "cover/placed_point.hpp"
#include "support/hash.hpp"

namespace coverbake::baker {

struct SightRecord {
  std::vector<std::uint8_t> tables;  ///< As runtime/sight.hpp lays them out.
};

/// By `sightKeyOf`.
using SightRecords = std::map<std::uint64_t, SightRecord>;

/// Of all about a point that its record depends on.
inline std::uint64_t sightKeyOf(const PlacedPoint& placed) {
  Hash key(placed.point.position, placed.point.facing, placed.rank == Rank::manual);
  for (const auto& muzzle : placed.point.muzzles)
    if (muzzle) key.add(*muzzle);
  return key.value();
}

}  // namespace coverbake::baker
