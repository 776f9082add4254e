// All that a step of the pipeline may read.
#pragma once

#include <set>

#include "coverbake/bake.hpp"
#include "tile_results.hpp"

namespace coverbake::baker {

class Corrections;
class TiledLevel;
class Workers;

struct BakeInputs {
  const Settings& settings;
  const BakeOptions& options;
  const TiledLevel& level;
  const Corrections& corrections;
  const std::shared_ptr<const Catalogue>& catalogue;
  const TileGrid& tiles;               ///< What the earlier steps gave.
  const std::set<TileCoord>& unbaked;  ///< The tiles that the bounds or the shard left out.
  const RayDevice& device;
  const Workers& workers;
};

}  // namespace coverbake::baker
