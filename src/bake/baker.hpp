// Owns a level and the results of its tiles, and takes them through the pipeline: once, or after each edit.
#pragma once

#include "corrections/corrections.hpp"
#include "rebake/kept_builds.hpp"
#include "rebake/tile_cache.hpp"
#include "step_runner.hpp"

namespace coverbake::baker {

class Baker {
 public:
  /// Runs the `tiles` stage. Throws a `Failure` if the settings are wrong or the level is past a limit.
  Baker(Level level, Settings settings, BakeOptions options, const BuildExtras& extras = {});

  /// Bakes the tiles that the options select. It takes from `earlier` the builds that still hold, if that kept any.
  Baked bakeAll(const World& earlier = {});

  /// Rebakes what an edit to one object of `level()` touched.
  World rebake(Change change, NameId object);

  TiledLevel& level() { return level_; }
  const TileGrid& tiles() const { return tiles_; }

 private:
  World update(std::span<const TileCoord> touched, std::span<const Bounds> edits);

  const Settings settings_;
  const BakeOptions options_;
  const BuildExtras extras_;
  Statistics statistics_;
  Workers workers_;
  RayDevice device_;
  TiledLevel level_;
  Corrections corrections_;
  std::unique_ptr<TileCache> cache_;
  std::optional<KeptBuilds> builds_;  ///< Only during `bakeAll`.
  std::shared_ptr<const Catalogue> catalogue_;
  std::vector<Diagnostic> guessWarnings_;  ///< An imported level has had its own already.
  TileGrid tiles_;
  SightGrid sight_;
  std::set<TileCoord> unbaked_;
  const BakeInputs inputs_{settings_, options_, level_, corrections_, catalogue_, tiles_, unbaked_, device_, workers_};
};

}  // namespace coverbake::baker
