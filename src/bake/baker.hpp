// The bake, as layers over a set of tiles. A cold bake, a cached one, a shard and a live edit all run the same
// `update`, and differ only in the tiles that they name.
#pragma once

#include <mutex>
#include <set>

#include "cache/tile_cache.hpp"
#include "core/stopwatch.hpp"
#include "coverbake/bake.hpp"
#include "merge/corrections.hpp"
#include "merge/islands.hpp"
#include "parallel.hpp"

namespace coverbake::baker {

class Baker {
 public:
  /// Keeps what later updates need, or frees it as soon as the first is done with it.
  enum class Use { once, live };

  Baker(Level level, Settings settings, BakeOptions options, Use use);

  /// Collects the candidates in a region, or all of them, from the next bake.
  void traceInto(std::vector<Candidate>& candidates, const std::optional<Bounds>& region);

  /// Bakes the tiles that the options ask for.
  Baked bakeAll();

  /// After an edit to `level`, rebakes what it touched.
  World rebake(const Change& change, NameId object);

  TiledLevel& level() { return level_; }
  const RayDevice& device() const { return device_; }

 private:
  World update(const std::vector<TileCoord>& coords, std::span<const Bounds> changes);
  std::vector<TileCoord> tilesToBake();
  TileList open(const std::vector<TileCoord>& coords, std::span<const Bounds> changes, TileList& bereaved);
  void surveyTiles(TileList tiles);
  TileList chooseAnew(const TileList& respaced, const std::optional<Islands::Exits>& exits);
  TileList seeAnew(TileList tiles, std::span<const Bounds> changes, TileList& refated);
  World publish(const TileList& tiles);
  void replacePublished(TileKey key, std::shared_ptr<const Tile> tile);
  void countCandidates();
  void timed(std::string stage, double seconds);
  std::function<void()> progressOf(std::string_view stage, std::size_t total);
  void forEach(const TileList& tiles, const std::function<void(TileState&)>& work) const;

  const Settings settings_;
  const BakeOptions options_;
  const Use use_;
  Stopwatch watch_;
  Workers workers_;
  RayDevice device_;
  TiledLevel level_;
  Corrections corrections_;
  Islands islands_;
  std::optional<TileCache> cache_;
  std::shared_ptr<const Catalogue> catalogue_;
  TileStates tiles_;
  std::vector<std::shared_ptr<const Tile>> published_;  ///< As `WorldData::tiles`.
  std::set<TileCoord> unbaked_;                         ///< Left out by bounds or a shard.

  std::mutex mutex_;  ///< For what follows, and for progress.
  BakeReport report_;
  std::vector<Candidate>* trace_ = nullptr;
  std::optional<Bounds> traceRegion_;
};

}  // namespace coverbake::baker
