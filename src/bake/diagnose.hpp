// What the user should hear about a finished bake.
#pragma once

#include "cache/store.hpp"
#include "coverbake/bake.hpp"
#include "geometry/tiled_level.hpp"
#include "merge/corrections.hpp"

namespace coverbake::baker {

struct Outcome {
  const Settings& settings;
  const TiledLevel& level;
  const TileStates& tiles;
  const Corrections& corrections;
  const World& world;
  const std::optional<Bounds>& region;
};

/// Adds warnings to the report, whose counts it reads. Throws a `Failure` if the level has no walkable ground.
void diagnose(const Outcome& outcome, BakeReport& report);

/// Trims the cache, and says so if it could not be written.
void finishWith(const Store& store, const BakeOptions& options, BakeReport& report);

}  // namespace coverbake::baker
