// What each step of the pipeline gave for each tile. Steps only read these, and the `StepRunner` stores what they
// return.
#pragma once

#include <map>

#include "lines/links.hpp"
#include "merge/components.hpp"
#include "tile_build.hpp"

namespace coverbake::baker {

struct TileKey {
  std::uint8_t body = 0;
  TileCoord coord;

  friend auto operator<=>(const TileKey&, const TileKey&) = default;
};

/// A connected stretch of navmesh, across any number of tiles.
struct Island {
  std::uint32_t id = 0;
  float area = 0;  ///< Square metres, counted no further than the least that can hold points.
  bool reachable = true;
  bool leavesBake = false;  ///< It runs into a tile that was not baked.
  Enclosure enclosure{false};

  friend bool operator==(const Island&, const Island&) = default;
};

/// One `BakeRejection` for each of a tile's points, which is empty if the point stays.
using BakeRejections = std::vector<BakeRejection>;

/// A component of one of the tiles in `TileResults::around`.
struct NearComponent {
  std::uint8_t slot = 0;
  std::uint16_t component = 0;

  friend bool operator==(const NearComponent&, const NearComponent&) = default;
};

/// What one of a tile's links joins.
struct Way {
  std::uint16_t from = 0;  ///< A component of the tile itself.
  NearComponent to;

  friend bool operator==(const Way&, const Way&) = default;
};

struct Landings {
  std::vector<Link> links;
  std::vector<Way> ways;  ///< One for each link.
};

/// The whole lines that cross a tile.
struct TileLines {
  std::vector<SharedLine> sorted;  ///< By id.

  void add(const SharedLine& line) {
    const auto place = std::ranges::lower_bound(sorted, line->id, {}, &Line::id);
    if (place == sorted.end() || (*place)->id != line->id) sorted.insert(place, line);
  }

  friend bool operator==(const TileLines& a, const TileLines& b) {
    return std::ranges::equal(a.sorted, b.sorted, [](const auto& x, const auto& y) { return sameLine(*x, *y); });
  }
};

struct TileResults {
  TileKey key;
  std::array<TileResults*, 9> around{};  ///< This tile and its eight neighbours. A missing one is null.
  std::uint64_t cacheKey = 0;

  TileBuild built;
  Components components;
  std::array<Stitches, 2> stitches;  ///< With the tiles at +X and +Z.
  Landings landings;
  std::vector<Island> islands;          ///< The island of each component.
  BakeRejections spaced;                ///< After spacing.
  BakeRejections filtered;              ///< After the islands and the designers have had their say too.
  BakeRejections outcomes;              ///< After the test for sealed points too. These are final.
  std::vector<std::uint32_t> isolated;  ///< The islands whose points here are isolated.
  std::vector<LinePiece> pieces;        ///< Those of the build, less what zones forbid.
  std::vector<PieceLinks> links;        ///< One for each piece.
  TileLines lines;
  std::shared_ptr<const Tile> assembled;  ///< Null if the world leaves the tile out.

  static std::size_t slot(int dx, int dz) { return static_cast<std::size_t>(dx + 1) * 3 + dz + 1; }
  TileResults* beside(int dx, int dz) const { return around[slot(dx, dz)]; }

  bool keeps(std::size_t point) const { return !outcomes[point]; }

  Island islandOf(std::uint16_t polygon) const {
    const std::uint16_t component = polygon == NavPolygon::kNone ? Components::kNone : components.ofPolygon[polygon];
    return component == Components::kNone ? Island{} : islands[component];
  }
};

using TileGrid = std::map<TileKey, TileResults>;

/// Some of the grid's tiles, sorted by key.
using TileList = std::vector<TileResults*>;
/// The same, as a step that works on many tiles at once sees them.
using TileSpan = std::span<const TileResults* const>;

}  // namespace coverbake::baker
