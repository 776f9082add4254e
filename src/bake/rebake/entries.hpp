// A built tile as the bytes of a cache entry. The reader trusts nothing, and gives nothing unless all is well.
#pragma once

#include "tile_build.hpp"

namespace coverbake::baker {

std::vector<std::byte> encode(const TileBuild& built);
std::optional<TileBuild> decodeTileBuild(std::span<const std::byte> bytes);

}  // namespace coverbake::baker
