// Unpacks Draco-compressed meshes. Assimp 5.2 does too, but loses the indices of any that has over 65,535 vertices.
#pragma once

#include <optional>
#include <string_view>

#include "coverbake/level.hpp"

namespace coverbake::importer {

/// The triangles, with the attribute whose id is `positions` as their vertices. Nothing if the bytes are damaged.
std::optional<Mesh> decodeDraco(std::string_view bytes, std::uint32_t positions);

}  // namespace coverbake::importer
