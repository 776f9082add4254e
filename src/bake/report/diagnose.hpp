// What the user should hear about a finished bake.
#pragma once

#include "corrections/corrections.hpp"
#include "coverbake/bake.hpp"
#include "rebake/store.hpp"
#include "tiles/tiled_level.hpp"

namespace coverbake::baker {

struct FinishedBake {
  const Settings& settings;
  const TiledLevel& level;
  const TileGrid& tiles;
  const Corrections& corrections;
  const World& world;
  const std::optional<Bounds>& region;
};

/// Adds warnings to the report, whose counts it reads. Throws a `Failure` if the level has no walkable ground.
void diagnose(const FinishedBake& bake, BakeReport& report);

/// Trims the cache, and says so if it could not be written.
void finishWith(const Store& store, const BakeOptions& options, BakeReport& report);

}  // namespace coverbake::baker
