// Quicker ways to read a `.cover` file, for the program's own use.
#pragma once

#include "coverbake/world.hpp"

namespace coverbake::runtime {

/// Reads all the points, lines and navmeshes. Every line of sight in the world that it gives is unknown.
Result<World> loadWithoutSight(const std::filesystem::path& file);

/// Reads only what stops the lines of sight that lie within a region.
Result<World> loadSight(const std::filesystem::path& file, const Bounds& region);

}  // namespace coverbake::runtime
