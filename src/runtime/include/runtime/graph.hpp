// A world's navmesh as a graph: where its polygons are, and how they lead to one another. Each tile is worked out when
// a search first comes to it.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "core/tiles.hpp"

namespace coverbake::runtime {

struct PolygonId {
  TileIndex tile = 0;
  std::uint16_t index = 0;

  friend auto operator<=>(const PolygonId&, const PolygonId&) = default;
};

/// A place on the navmesh.
struct Place {
  PolygonId polygon;
  Vec3 position;
};

/// A polygon in the world's coordinates. Its inside is to the left of each side.
struct PolygonShape {
  std::array<Vec3, NavPolygon::kMaxCorners> corners;
  std::size_t cornerCount = 0;

  std::span<const Vec3> outline() const { return {corners.data(), cornerCount}; }
};

/// The part of a convex outline, inside included, that is nearest to `p` as seen from above. Its height means nothing.
Vec3 nearestWithin(std::span<const Vec3> outline, Vec3 p);

/// An opening from one polygon into another. Left and right are those of someone who goes through it.
struct Portal {
  static constexpr std::uint8_t kInside = 4;

  Vec3 left, right;
  std::uint16_t polygon = 0;
  std::uint8_t border = kInside;  ///< Of the tile, numbered as in `NavPolygon::kPortal`.
  std::uint8_t side = 0;          ///< Of the polygon that it leads out of.
  std::uint8_t farSide = 0;       ///< Of the polygon that it leads into.
};

/// One way along a `Link` from one polygon to another, or a step across the seam between two sub-levels.
struct Jump {
  Place from, to;
  float cost = 0;              ///< Metres, with its length.
  const Link* link = nullptr;  ///< Null at a seam.
  Vec3 fromAlong, toAlong;     ///< It can be taken with its ends moved by any one fraction of these.
};

/// One tile's part of the graph.
struct TileGraph : Hooked {
  static constexpr TileIndex kNoTile = ~TileIndex{0};

  Vector<PolygonShape> shapes;  ///< By polygon.
  Vector<Bounds> bounds;        ///< By polygon, with its detail.

  std::array<TileIndex, Portal::kInside + 1> tiles{};  ///< By `Portal::border`.
  Vector<std::uint32_t> firstPortal;                   ///< By polygon, and one more.
  Vector<Portal> portals;
  Vector<std::uint16_t> cutOff;  ///< The polygons that lead to tiles that were not loaded, sorted.

  Vector<Jump> jumps;  ///< Sorted by the polygon that they leave.
  bool jumpsKnown = false;

  std::span<const Portal> portalsOf(std::uint16_t polygon) const {
    return std::span(portals).subspan(firstPortal[polygon], firstPortal[polygon + 1] - firstPortal[polygon]);
  }
};

/// Says which polygons a body may stand on.
struct GroundFilter {
  bool dig = false;
  std::span<const NameId> lockedDoors;

  bool isLocked(const NavPolygon& polygon) const {
    return polygon.area == Area::door && std::ranges::find(lockedDoors, polygon.object) != lockedDoors.end();
  }
  bool allows(const NavPolygon& polygon) const { return (dig || polygon.area != Area::diggable) && !isLocked(polygon); }
};

class Graph {
 public:
  /// Turns to `world`, and keeps what still holds of the last one. No `TileGraph` outlives the next call.
  void follow(const World& world);

  const WorldData& world() const { return world_.data(); }
  const NavPolygon& polygon(PolygonId id) const { return world().tiles[id.tile]->nav.polygons[id.index]; }

  /// Its jumps may not be known yet.
  const TileGraph& tile(TileIndex index) { return tiles_[index] ? *tiles_[index] : prepare(index); }
  const TileGraph& tileWithJumps(TileIndex index);

  /// Whether no way can lead from one to the other, as far as the bake's islands tell.
  bool apart(PolygonId from, PolygonId to);

  /// `p` moved up or down on to the polygon's ground.
  Vec3 onGround(PolygonId polygon, Vec3 p);

  /// The part of a polygon that is nearest to `p` as seen from above, at the height of the ground.
  Place nearestOn(PolygonId polygon, Vec3 p);

  /// The ground that a body at `feet` stands on or beside. At a cover point, that is the point's own polygon, so that
  /// queries and paths agree on it.
  std::optional<Place> locate(std::uint8_t body, Vec3 feet, const GroundFilter& filter = {});

  /// Visits the polygons whose bounds overlap `region`.
  template <class Visit>
  void forEachPolygon(std::uint8_t body, const Bounds& region, Visit visit) {
    const Vec3 half = (region.max - region.min) / 2;
    forEachTile(world(), body, region.min + half, std::max(half.x, half.z), [&](TileIndex index) {
      const std::span<const Bounds> bounds = tile(index).bounds;
      for (std::size_t polygon = 0; polygon < bounds.size(); ++polygon)
        if (bounds[polygon].overlaps(region)) visit(PolygonId{index, static_cast<std::uint16_t>(polygon)});
    });
  }

 private:
  const TileGraph& prepare(TileIndex index);
  std::optional<Place> snap(std::uint8_t body, Vec3 feet, const GroundFilter& filter);
  void addLinks(TileIndex index, TileGraph& graph);
  void addStretch(TileIndex index, const Link& link, TileGraph& graph);
  void addSeams(TileIndex index, TileGraph& graph);
  void addSeamAt(const Place& edge, Vec3 outward, TileGraph& graph);

  World world_;
  Vector<std::unique_ptr<TileGraph>> tiles_, spare_;  ///< By tile.
  std::size_t portalsKept_ = 0;
  bool islandsHold_ = true;
  Vector<std::uint32_t> reached_;  ///< An island, and then those that one-way links lead to from it.
};

}  // namespace coverbake::runtime
