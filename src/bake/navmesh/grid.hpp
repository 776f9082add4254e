// The voxel grid of one body in one tile, in the tile's own coordinates.
#pragma once

#include "core/body_metrics.hpp"
#include "core/world_data.hpp"

namespace coverbake::baker {

/// The levels from `first` up to, but not including, `end`.
struct LevelRange {
  int first = 0, end = 0;

  friend bool operator==(const LevelRange&, const LevelRange&) = default;

  bool contains(int level) const { return level >= first && level < end; }
  bool overlaps(LevelRange other) const { return first < other.end && other.first < end; }
};

struct Grid {
  /// A body's radius is always this many cells: the cell is sized to make it so.
  static constexpr int kRadius = 2;
  /// The grid has this many more cells on each side than the tile, so that two tiles judge their border alike.
  static constexpr int kBorder = kRadius + 3;
  static constexpr int kTop = 0xfff0;  ///< The highest level that Recast can hold.
  static constexpr LevelRange kEveryLevel{0, kTop + 1};
  static constexpr float kEpsilon = 1e-3F;

  /// Holds ground between two heights. If they are kilometres apart, the levels are made coarser to fit.
  Grid(const BodyMetrics& metrics, float lowest, float highest)
      : cells(static_cast<int>(std::ceil(kTileSize * kRadius / metrics.radius - kEpsilon))),
        cellHeight(metrics.height / BodyMetrics::kLevelsInHeight) {
    const float spare = 4 * metrics.height;
    while ((highest - lowest + spare) / cellHeight > kTop) cellHeight *= 2;
    base = std::floor((lowest - metrics.height) / cellHeight);
    headroom = std::max(static_cast<int>(std::ceil(metrics.height / cellHeight - kEpsilon)), 1);
    climb = std::min(static_cast<int>(metrics.climb / cellHeight + kEpsilon), headroom - 1);
  }

  int cells;  ///< The cells along a side of the tile.
  int width = cells + 2 * kBorder;
  float cell = kTileSize / static_cast<float>(cells);
  float cellHeight;
  float base = 0;               ///< Level 0 is this whole number of levels above the origin, so no edit shifts them.
  int headroom = 0, climb = 0;  ///< The body's height and its highest step, in levels.

  float border() const { return kBorder * cell; }
  float heightOf(int level) const { return (base + static_cast<float>(level)) * cellHeight; }
  /// The level at or just under a height.
  int levelOf(float height) const {
    return static_cast<int>(std::clamp<float>(height / cellHeight - base - kEpsilon, 0, kTop));
  }
  Vec3 toCells(Vec3 p) const { return {p.x / cell + kBorder, p.y / cellHeight - base, p.z / cell + kBorder}; }
  /// Whether a column is in the tile, or at most `margin` cells outside it.
  bool inTile(int column, int margin = 0) const {
    const auto inside = [&](int at) { return at >= kBorder - margin && at < kBorder + cells + margin; };
    return inside(column % width) && inside(column / width);
  }
  Vec3 middleOf(int column, int level) const {
    const int x = column % width;
    const int z = column / width;
    return {(static_cast<float>(x - kBorder) + 0.5F) * cell, heightOf(level),
            (static_cast<float>(z - kBorder) + 0.5F) * cell};
  }
};

}  // namespace coverbake::baker
