// Triangles in, cover out.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "coverbake/level.hpp"
#include "coverbake/settings.hpp"
#include "coverbake/world.hpp"

namespace coverbake {

/// One of `count` shares of the tiles. `index` starts at 1.
struct Shard {
  int index = 1;
  int count = 1;
};

/// How a bake runs. Only `bounds` and `shard` change the cover that it gives.
struct BakeOptions {
  int threads = 0;                                       ///< 0 uses every core.
  std::optional<Bounds> bounds;                          ///< Bake only this region.
  std::filesystem::path cache;                           ///< A folder of tile results. Empty for none.
  std::uintmax_t cacheBytes = std::uintmax_t{2} << 30U;  ///< Past this, the entries used longest ago are deleted.
  std::optional<Shard> shard;                            ///< Fill the cache with one share, and give an empty world.

  /// Called as tiles finish, from any thread, one call at a time.
  std::function<void(std::string_view stage, std::size_t done, std::size_t total)> progress;

  /// The game's own job system. It must call `job` `count` times, on any threads and in any order, and return when all
  /// have finished. `count` is at most `threads`, and `job` throws nothing. If it is set, the bake starts no thread.
  std::function<void(std::size_t count, const std::function<void()>& job)> jobs;

  /// If another thread sets this, the bake finishes the tiles that it has begun, and throws the `Failure` "cancelled".
  const std::atomic<bool>* cancel = nullptr;

  /// The world, and the file that is saved from it, also keep what a `LiveLevel` needs to start without baking.
  bool forLive = false;
};

struct BakeReport {
  std::size_t tiles = 0;
  std::size_t tilesRebuilt = 0;  ///< Those whose navmesh and points did not come from the cache.
  std::size_t candidates = 0;
  std::size_t scanned = 0;                              ///< Candidates that reached the grid scan.
  std::uint64_t rays = 0;                               ///< Cast by this run.
  std::map<std::string, std::size_t> rejected;          ///< Candidates, by reason.
  std::vector<std::pair<std::string, double>> seconds;  ///< By stage, in order.
  std::vector<std::string> ignored;                     ///< Objects that rules left out.
  std::vector<Diagnostic> warnings;
  std::map<std::string, std::size_t>
      guesses;  ///< Objects that were not taken for plain solids, by what they were taken for.
};

struct Baked {
  World world;
  BakeReport report;
};

/// The same level and settings give the same world, whatever the threads, the cache or the order of the triangles.
/// Throws a `Failure` if the settings are wrong, or the level is past a limit or has no walkable ground.
Baked bake(Level level, const Settings& settings, const BakeOptions& options = {});

}  // namespace coverbake
