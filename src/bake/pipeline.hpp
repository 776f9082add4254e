// The bake, stage by stage. docs/architecture.md has a picture of it.
#pragma once

#include "tile_build.hpp"

namespace coverbake::baker {

class StepRunner;

/// The `navmesh` and `cover` stages for one tile. `scenery` is what lies within its reach, measured from its corner.
TileBuild buildTile(const TileJob& job, Scenery scenery, const RayDevice& device);

/// Every stage, in order. A cold bake, a cached one, a shard and a live edit all come through here, and differ only in
/// the tiles that the runner takes through each step.
void runPipeline(StepRunner& run);

}  // namespace coverbake::baker
