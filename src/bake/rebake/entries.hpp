// The two kinds of cache entry, as bytes. The readers trust nothing, and give nothing unless all is well.
#pragma once

#include "sight/records.hpp"
#include "tile_build.hpp"

namespace coverbake::baker {

std::vector<std::byte> encode(const TileBuild& built);
std::optional<TileBuild> decodeTileBuild(std::span<const std::byte> bytes);

struct SightEntry {
  std::vector<std::uint64_t> surroundings;  ///< The hashes of the tiles in sight range when it was cast.
  SightRecords records;
};

std::vector<std::byte> encode(const std::vector<std::uint64_t>& surroundings, const SightRecords& records);
std::optional<SightEntry> decodeSight(std::span<const std::byte> bytes);

}  // namespace coverbake::baker
