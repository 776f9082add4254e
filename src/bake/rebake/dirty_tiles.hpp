// Decides which tiles each step of the pipeline must redo after an edit. For a first bake, that is all of them.
//
// A rebake from the command line is a first bake whose builds come from the cache: see tile_cache.hpp.
#pragma once

#include "merge/islands.hpp"
#include "steps.hpp"

namespace coverbake::baker {

class DirtyTiles {
 public:
  /// `touched` are the tiles that have a changed triangle within reach, and `edits` are boxes round those triangles.
  /// It adds to the grid the tiles that now have something in them, and removes those that no longer do.
  DirtyTiles(TileGrid& tiles, const BakeInputs& inputs, std::span<const TileCoord> touched,
             std::span<const Bounds> edits);

  /// The tiles whose inputs to a step have changed. Ask when the steps before it have run.
  TileList tilesFor(Step step) const;

  /// Records that a step gave a tile a different result from last time.
  void noteChanged(Step step, TileResults* tile) { changed_[static_cast<std::size_t>(step)].push_back(tile); }

  /// The columns in which what stops sight may have changed.
  std::vector<TileCoord> columnsForSight() const;

 private:
  TileResults& addTile(TileKey key);
  void removeTile(TileKey key);
  TileList all() const;
  TileList inSightOfEdits() const;
  const TileList& changedBy(Step step) const { return changed_[static_cast<std::size_t>(step)]; }

  TileGrid& tiles_;
  const BakeInputs& inputs_;
  std::span<const TileCoord> touched_;
  std::span<const Bounds> edits_;
  bool firstBake_;
  TileList toBuild_;
  TileList neighboursOfRemoved_;
  TileList nearEdit_;                       ///< The two lists above, and the neighbours of the first.
  std::optional<IslandExits> exitsBefore_;  ///< Those of `nearEdit_`, before it was rebuilt.
  std::array<TileList, kSteps> changed_;
};

}  // namespace coverbake::baker
