// Baked files, in either form, as the commands read and write them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "coverbake/world.hpp"
#include "files/output.hpp"

namespace coverbake::app::inline files {

/// Reads a `.cover` file, or the tiles of it that touch `region`. It refuses JSON, which has no navmesh or sight.
World readCover(const std::filesystem::path& file, const std::optional<Bounds>& region = {});

/// Reads only what stops the lines of sight within `region`.
World readSight(const std::filesystem::path& file, const Bounds& region);

/// Reads either form, which it tells apart by content. A world from JSON has points, but no navmesh or sight.
World readBaked(const std::filesystem::path& file);

/// Does the same more quickly, for a caller that needs nothing of what stops sight.
World readBakedPoints(const std::filesystem::path& file);

/// Throws unless the name ends in `.cover` or `.json`.
void checkBakedName(const std::filesystem::path& file);

/// Adds `world` to `outputs`, in the form that the file's name asks for. Returns false if the file holds it already.
bool addBaked(Outputs& outputs, const std::filesystem::path& file, const World& world);

/// Reads a whole file, or throws a `Failure` that says why it cannot.
std::string readInput(const std::filesystem::path& file);

}  // namespace coverbake::app::inline files
