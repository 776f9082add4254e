// Prepares a Collada file for Assimp, with pugixml.
#pragma once

#include <filesystem>
#include <string>

namespace coverbake::importer {

/// Rewrites what Assimp would needlessly refuse. Throws a `Failure` for what would overflow its stack or its memory.
std::string tidyCollada(const std::filesystem::path& file, std::string text);

}  // namespace coverbake::importer
