// The one door to Assimp.
#pragma once

#include "formats/source.hpp"

namespace coverbake::importer {

enum class AssimpFormat { glb, fbx, collada };

/// A node of this name has none. Left to itself, Assimp would name it by its place in the file.
inline constexpr std::string_view kUnnamedNode = "$unnamed$";

/// Reads a file that is whole in `bytes`, and that has been checked for what would make Assimp crash.
Source readWithAssimp(const std::filesystem::path& file, std::string bytes, AssimpFormat format);

}  // namespace coverbake::importer
