// How a world's polygons lead to one another, worked out a tile at a time as searches come to it.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "runtime/window.hpp"

namespace coverbake::runtime {

/// An opening from one polygon into another. Left and right are those of someone who goes through it.
struct Portal {
  static constexpr std::uint8_t kInside = 4;

  Vec3 left, right;
  std::uint16_t polygon = 0;
  std::uint8_t border = kInside;  ///< Of the tile, numbered as in `NavPolygon::kPortal`.
  std::uint8_t side = 0;          ///< Of the polygon that it leads out of.
  Area area = Area::ground;       ///< Of the polygon that it leads into.
};

/// One way along a `Link`.
struct Jump {
  Place from, to;
  float cost = 0;  ///< Metres, with its length.
};

/// The ways out of one tile's polygons.
struct Exits {
  static constexpr TileIndex kNoTile = ~TileIndex{0};

  std::array<TileIndex, Portal::kInside + 1> tiles{};  ///< By `Portal::border`.
  std::vector<std::uint32_t> firstPortal;              ///< By polygon, and one more.
  std::vector<Portal> portals;
  std::vector<Jump> jumps;
  bool jumpsKnown = false;
  std::vector<std::uint16_t> cutOff;  ///< The polygons that lead to tiles that were not loaded, sorted.
};

class Graph {
 public:
  /// Turns to `world`, and keeps what still holds of the last one. No `Exits` outlives the next call.
  void follow(const World& world);

  const WorldData& world() const { return world_.data(); }
  const NavPolygon& polygon(PolygonId id) const { return world().tiles[id.tile]->nav.polygons[id.index]; }
  const Exits& exits(TileIndex tile);
  Window& window() { return window_; }

  /// Whether no walk can lead from one to the other, as far as the bake's islands tell.
  bool apart(PolygonId from, PolygonId to) const;

 private:
  void addJumps(TileIndex tile, Exits& exits);

  World world_;
  Window window_;
  std::vector<std::unique_ptr<Exits>> exits_, spare_;  ///< By tile.
  std::size_t portalsKept_ = 0;
  bool oneWayLinks_ = false;
};

}  // namespace coverbake::runtime
