#include "rebake/dirty_tiles.hpp"

#include "corrections/corrections.hpp"
#include "cover/criteria.hpp"
#include "lines/join.hpp"
#include "tiles/tiled_level.hpp"

namespace coverbake::baker {
namespace {

TileList unionOf(std::initializer_list<TileList> lists) {
  TileList tiles;
  for (const TileList& list : lists) tiles.insert(tiles.end(), list.begin(), list.end());
  std::ranges::sort(tiles, {}, &TileResults::key);
  tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
  return tiles;
}

TileList withNeighbours(const TileList& tiles) {
  TileList all;
  for (const TileResults* tile : tiles) std::ranges::copy_if(tile->around, std::back_inserter(all), std::identity());
  return unionOf({all});
}

/// Whether a tile's last build looked at nothing in these boxes, so that it would come out the same.
bool isUnaffectedBy(const TileResults& tile, std::span<const Bounds> edits) {
  constexpr float kRoundingMetres = 0.05F;
  const std::vector<Bounds>& footprint = tile.built.footprint;
  const Vec3 corner = cornerOf(tile.key.coord);
  const auto touches = [&](const Bounds& edit) {
    const Bounds local = Bounds{edit.min - corner, edit.max - corner}.grown(kRoundingMetres);
    return std::ranges::any_of(footprint, [&](const Bounds& seen) { return seen.overlaps(local); });
  };
  return !footprint.empty() && std::ranges::none_of(edits, touches);
}

}  // namespace

TileList DirtyTiles::tilesFor(Step step) const {
  // All that a shard makes is in the cache, and the cache holds nothing of the merge.
  if (inputs_.options.shard && step >= Step::isolate) return {};
  if (firstBake_) return all();
  switch (step) {
    case Step::build:
    case Step::components:
      return toBuild_;
    case Step::stitch:
    case Step::land:
    case Step::space:
      return nearEdit_;
    case Step::islands:
      // If the ways out of the edited tiles are joined as they were, no island has changed outside them.
      return exitsBefore_ && exitsBefore_ == exitsOf(nearEdit_, inputs_.settings) ? nearEdit_ : all();
    case Step::filter:
      return unionOf({nearEdit_, changedBy(Step::islands)});
    case Step::seal:
      return unionOf({toBuild_, changedBy(Step::filter), inSightOfEdits()});
    case Step::isolate:
      return all();  // Any edit can change which island has the most points.
    case Step::trim:
      return toBuild_;
    case Step::link:
      // Two pieces are linked if each is the other's best fit, so a link depends on tiles that are two steps away.
      return unionOf({withNeighbours(nearEdit_), withNeighbours(changedBy(Step::seal))});
    case Step::join:
      // Where a run has been cut, each part of it ends in a tile whose links have changed.
      return unionOf({tilesAlongRuns(unionOf({nearEdit_, changedBy(Step::link)}))});
    case Step::assemble:
      // A point's neighbour, and its line, can be in the next tile.
      return unionOf({nearEdit_, changedBy(Step::islands), changedBy(Step::isolate),
                      withNeighbours(changedBy(Step::seal)), withNeighbours(changedBy(Step::join))});
  }
  return {};
}

DirtyTiles::DirtyTiles(TileGrid& tiles, const BakeInputs& inputs, std::span<const TileCoord> touched,
                       std::span<const Bounds> edits)
    : tiles_(tiles), inputs_(inputs), touched_(touched), edits_(edits), firstBake_(tiles.empty()) {
  for (std::size_t body = 0; body < inputs.settings.bodies.size(); ++body) {
    for (const TileCoord coord : touched) {
      const TileKey key{static_cast<std::uint8_t>(body), coord};
      if (inputs.level.reachHash(coord) == 0 && inputs.corrections.manualIn(key).empty())
        removeTile(key);
      else if (TileResults& tile = addTile(key); !isUnaffectedBy(tile, edits))
        toBuild_.push_back(&tile);
    }
  }
  if (firstBake_) return;
  nearEdit_ = unionOf({withNeighbours(toBuild_), neighboursOfRemoved_});
  if (neighboursOfRemoved_.empty()) exitsBefore_ = exitsOf(nearEdit_, inputs.settings);
}

// A bounded bake also takes what stops sight round its bounds, so that its points can be judged against threats there.
std::vector<TileCoord> DirtyTiles::columnsForSight() const {
  std::vector<TileCoord> columns(touched_.begin(), touched_.end());
  if (!inputs_.options.bounds || inputs_.options.shard) return columns;
  const Bounds inSight = inputs_.options.bounds->grown(inputs_.settings.sightRange);
  std::ranges::copy_if(inputs_.unbaked, std::back_inserter(columns),
                       [&](TileCoord column) { return columnOf(column).overlaps(inSight); });
  return columns;
}

TileResults& DirtyTiles::addTile(TileKey key) {
  TileResults& tile = tiles_[key];
  tile.key = key;
  for (int dx = -1; dx <= 1; ++dx) {
    for (int dz = -1; dz <= 1; ++dz) {
      const auto near = tiles_.find({key.body, {key.coord.x + dx, key.coord.z + dz}});
      if (near == tiles_.end()) continue;
      tile.around[TileResults::slot(dx, dz)] = &near->second;
      near->second.around[TileResults::slot(-dx, -dz)] = &tile;
    }
  }
  return tile;
}

void DirtyTiles::removeTile(TileKey key) {
  const auto found = tiles_.find(key);
  if (found == tiles_.end()) return;
  TileResults* removed = &found->second;
  for (TileResults* near : removed->around) {
    if (near == nullptr || near == removed) continue;
    std::ranges::replace(near->around, removed, nullptr);
    neighboursOfRemoved_.push_back(near);
  }
  std::erase(neighboursOfRemoved_, removed);
  tiles_.erase(found);
}

TileList DirtyTiles::all() const {
  TileList tiles;
  tiles.reserve(tiles_.size());
  for (auto& entry : tiles_) tiles.push_back(&entry.second);
  return tiles;
}

TileList DirtyTiles::inSightOfEdits() const {
  const Settings& settings = inputs_.settings;
  TileList tiles;
  for (std::size_t index = 0; index < settings.bodies.size(); ++index) {
    const auto body = static_cast<std::uint8_t>(index);
    for (const Bounds& edit : edits_) {
      const Bounds reach = edit.grown(settings.sightRange + buildReachOf(settings, settings.bodies[body]));
      const TileCoord first = tileAt(reach.min);
      const TileCoord last = tileAt(reach.max);
      for (int x = first.x; x <= last.x; ++x) {
        const auto end = tiles_.upper_bound({body, {x, last.z}});
        for (auto tile = tiles_.lower_bound({body, {x, first.z}}); tile != end; ++tile) tiles.push_back(&tile->second);
      }
    }
  }
  return tiles;
}

}  // namespace coverbake::baker
