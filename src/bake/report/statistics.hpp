// Gathers the counts and times of a `BakeReport`.
#pragma once

#include <mutex>

#include "core/stopwatch.hpp"
#include "coverbake/bake.hpp"
#include "tile_results.hpp"

namespace coverbake::baker {

/// Its clock starts when it is made.
class Statistics {
 public:
  /// Counts the time since the last call toward a stage.
  void finish(std::string_view stage) { addSeconds(stage, watch_.lap()); }

  /// Counts a tile that was built, rather than loaded. Any thread may call it.
  void addBuild(const BuildCost& cost);
  /// Like `finish`, for the two stages that a tile's build holds.
  void finishBuilds();

  /// Gives what was gathered, with the counts of the tiles' candidates.
  BakeReport report(const TileGrid& tiles) const;

 private:
  void addSeconds(std::string_view stage, double seconds);

  Stopwatch watch_;
  std::mutex mutex_;
  BuildCost builds_;
  BakeReport report_;
};

/// Every candidate of a traced bake that lies in `region`, in an order that does not depend on the threads.
std::vector<TracedCandidate> tracedCandidates(const TileGrid& tiles, const std::optional<Bounds>& region);

}  // namespace coverbake::baker
