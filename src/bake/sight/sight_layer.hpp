// Brings the sight records of many tiles up to date, casting only the rays that it must.
#pragma once

#include <functional>

#include "sight/caster.hpp"
#include "support/parallel.hpp"
#include "tile_results.hpp"
#include "tiles/tiled_level.hpp"

namespace coverbake::baker {

class SightJob {
 public:
  /// For the points that the tile keeps. Its records were right before `changes`.
  SightJob(TileResults& tile, const Settings& settings, std::span<const Bounds> changes);

  TileResults& tile() const { return *tile_; }
  bool idle() const { return casters_.empty(); }
  /// The space that its rays cross.
  const Bounds& needed() const { return needed_; }
  std::size_t size() const { return casters_.size(); }
  std::size_t rays() const;

  /// For one of its `size` points.
  void cast(std::size_t index, Rays& rays) const { casters_[index].first.cast(rays, *casters_[index].second); }

 private:
  TileResults* tile_;
  Bounds needed_;
  std::vector<std::pair<SightCaster, SightRecord*>> casters_;
};

/// Runs the jobs that are not idle, a part of the level at a time so that memory is bounded. Gives the rays cast.
std::uint64_t castSight(std::vector<const SightJob*> jobs, const TiledLevel& level, const RayDevice& device,
                        const Workers& workers, const std::function<void()>& tileDone);

}  // namespace coverbake::baker
