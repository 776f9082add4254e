// Runs one step of the pipeline on the tiles that need it, and stores what it returns. This is where the threads, the
// dirty tiles, the cache, the statistics and the progress meet the steps, which know of none of them.
#pragma once

#include <concepts>

#include "bake/parallel.hpp"
#include "core/assert.hpp"
#include "inputs.hpp"
#include "rebake/dirty_tiles.hpp"
#include "report/statistics.hpp"
#include "sight/occluders.hpp"

namespace coverbake::baker {

class KeptBuilds;
class TileCache;

/// What tile builds keep besides their results.
struct BuildExtras {
  bool keepsFootprints = false;  ///< A live level needs them, to skip the tiles that an edit cannot affect.
  bool traces = false;           ///< `explain` and the viewer need the rejected candidates.
  std::optional<Bounds> traceRegion;
};

class StepRunner {
 public:
  using BuildTile = TileBuild(const TileJob&, Scenery, const RayDevice&);

  /// `cache` and `kept` may be null.
  StepRunner(const BakeInputs& inputs, const BuildExtras& extras, DirtyTiles& dirty, SightGrid& sight, TileCache* cache,
             KeptBuilds* kept, Statistics& statistics)
      : inputs_(inputs),
        extras_(extras),
        dirty_(dirty),
        sight_(sight),
        cache_(cache),
        kept_(kept),
        statistics_(statistics) {}

  /// Builds each dirty tile, unless an earlier world or the cache has it.
  void build(BuildTile* buildTile);

  /// Runs a step that gives one tile's result from that tile and its neighbours.
  template <class Result>
  void eachTile(Step step, Result TileResults::*field, Result (*compute)(const TileResults&, const BakeInputs&)) {
    const TileList tiles = dirty_.tilesFor(step);
    std::vector<Result> results(tiles.size());
    inputs_.workers.forEach(tiles.size(), [&](std::size_t i) { results[i] = compute(*tiles[i], inputs_); });
    store(step, tiles, field, results);
  }

  /// Runs a step that needs to see many tiles at once. It gives one result for each.
  template <class Result>
  void allTiles(Step step, Result TileResults::*field, std::vector<Result> (*compute)(TileSpan, const BakeInputs&)) {
    const TileList tiles = dirty_.tilesFor(step);
    std::vector<Result> results = compute(tiles, inputs_);
    store(step, tiles, field, results);
  }

  /// Finds what stops sight in each dirty column, unless the cache has it. All bodies share the result.
  void eachColumn(Vector<std::byte> (*findOccluders)(const TiledLevel&, TileCoord));

 private:
  template <class Result>
  void store(Step step, const TileList& tiles, Result TileResults::*field, std::vector<Result>& results) {
    COVERBAKE_ASSERT(results.size() == tiles.size());
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      if constexpr (std::equality_comparable<Result>)
        if (tiles[i]->*field == results[i]) continue;
      tiles[i]->*field = std::move(results[i]);
      dirty_.noteChanged(step, tiles[i]);
    }
    statistics_.finish(stageOf(step));
  }

  const BakeInputs& inputs_;
  const BuildExtras& extras_;
  DirtyTiles& dirty_;
  SightGrid& sight_;
  TileCache* cache_;
  KeptBuilds* kept_;
  Statistics& statistics_;
};

}  // namespace coverbake::baker
