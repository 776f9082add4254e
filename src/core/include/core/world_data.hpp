// What a World is made of. The baker fills it in, the file holds it, and queries read it.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <compare>
#include <cstdint>
#include <memory>
#include <utility>

#include "core/lines.hpp"
#include "core/memory.hpp"
#include "coverbake/world.hpp"

namespace coverbake::inline core {

/// A square column of the world. The grid is anchored at the origin, so that no edit moves it.
struct TileCoord {
  std::int32_t x = 0, z = 0;

  friend auto operator<=>(const TileCoord&, const TileCoord&) = default;
};

inline constexpr float kTileSize = 19.2F;

/// A point belongs to the tile of its polygon, and can stand this far outside both.
inline constexpr float kPointOverhang = 2;

/// `p` must be finite and within `kMaxCoordinate` of the origin.
inline TileCoord tileAt(Vec3 p) {
  return {static_cast<std::int32_t>(std::floor(p.x / kTileSize)),
          static_cast<std::int32_t>(std::floor(p.z / kTileSize))};
}
inline constexpr float kMaxCoordinate = 100'000;

inline Vec3 cornerOf(TileCoord tile) {
  return {static_cast<float>(tile.x) * kTileSize, 0, static_cast<float>(tile.z) * kTileSize};
}

/// The version of the `.cover` format that a bake writes.
inline constexpr std::uint32_t kFileVersion = 3;

/// The most that a metre of ground may cost.
inline constexpr float kMaxGroundCost = 100;

enum class Area : std::uint8_t { ground, door, diggable };

/// A convex polygon, in the terms of Recast's `rcPolyMesh`.
struct NavPolygon {
  static constexpr int kMaxCorners = 6;
  static constexpr std::uint16_t kNone = 0xffff;    ///< An unused corner, or a side that is a wall.
  static constexpr std::uint16_t kPortal = 0x8000;  ///< Plus 0 to 3: a side on the tile's -X, +Z, +X or -Z border.

  std::array<std::uint16_t, kMaxCorners> corners{};     ///< Indices into `NavTile::vertices`.
  std::array<std::uint16_t, kMaxCorners> neighbours{};  ///< The polygon across the side that starts at each corner.
  Area area = Area::ground;
  NameId object = NameId::none;  ///< The door, or what must be dug.

  /// This polygon's run of `NavTile::detailVertices` and `NavTile::detailTriangles`.
  std::uint32_t firstDetailVertex = 0, firstDetailTriangle = 0;
  std::uint8_t detailVertexCount = 0, detailTriangleCount = 0;

  std::uint16_t subLevel = 0;  ///< Which file it came from, in a world that joins several.
  float cost = 1;              ///< Metres of walking that a metre of it is worth. It is never less than 1.

  int cornerCount() const {
    int count = 0;
    while (count < kMaxCorners && corners[count] != kNone) ++count;
    return count;
  }
};

/// One body's navmesh in one tile. It is stored in this form, not Detour's, whose bytes change between versions.
struct NavTile {
  std::uint16_t cells = 1;  ///< Along each side of the tile.
  float floor = 0;          ///< The height of a vertex whose y is 0.
  float cellHeight = 1;
  Vector<std::array<std::uint16_t, 3>> vertices;  ///< In cells, from the tile's corner and floor.
  Vector<NavPolygon> polygons;

  /// The shape of uneven ground. A polygon that has no detail triangles is the fan of its corners.
  /// Vertices are in metres from `cornerOf` the tile. A triangle's indices count its polygon's corners first, then
  /// that polygon's detail vertices; the fourth byte holds Detour's edge flags.
  Vector<Vec3> detailVertices;
  Vector<std::array<std::uint8_t, 4>> detailTriangles;

  /// In metres from `cornerOf` the tile.
  Vec3 vertex(std::size_t index) const {
    const float cell = kTileSize / static_cast<float>(cells);
    const auto& v = vertices[index];
    return {static_cast<float>(v[0]) * cell, floor + static_cast<float>(v[1]) * cellHeight,
            static_cast<float>(v[2]) * cell};
  }
};

/// Where the rest of a point's data is.
struct PointPlace {
  std::uint16_t polygon = NavPolygon::kNone;  ///< The nearest in its tile. Only a manual point can have none.
  std::uint32_t sight = 0;                    ///< Where its tables start in `Tile::sight`.
};

struct Tile {
  std::uint8_t body = 0;
  TileCoord coord;
  NavTile nav;
  Vector<std::uint32_t> islands;  ///< By polygon. 0 under diggable ground. Links both ways join islands.
  Vector<Point> points;           ///< Sorted by id.
  Vector<PointPlace> places;      ///< By point.
  Vector<std::uint8_t> sight;     ///< Only version 1 of the file has these: see sight_table.hpp.
  Vector<SharedLine> lines;       ///< Every line that crosses the tile or holds one of its points, whole, sorted by id.
  Vector<Link> links;             ///< The drops, mantles and vaults that start in the tile.
};

class Occluders;

/// What stops sight in one tile's column. All bodies share it.
struct SightTile {
  TileCoord coord;
  std::shared_ptr<const Occluders> occluders;  ///< Null if the level has some there, but they were not loaded.
};

/// An object that can be destroyed, dug or opened.
struct Object {
  NameId name = NameId::none;
  float health = kInfinity;
  bool diggable = false;
  Bounds bounds;
};

/// What the tiles refer to. The file keeps only the names that are used.
struct Catalogue {
  Map<NameId, String> names;
  Vector<Object> objects;  ///< Sorted by name id.
};

using detail::WorldData;

}  // namespace coverbake::inline core

/// This is in `detail` because the public `World` names it.
struct coverbake::detail::WorldData {
  Vector<Body> bodies;
  Vector<Link> links;
  /// Each pair is an island, and another to which a link leads from it with no link straight back. They are sorted. A
  /// file before version 3 does not list them.
  Vector<std::array<std::uint32_t, 2>> oneWays;
  Vector<String> customTags;  ///< The names of the bits from `tag::firstCustom` up.
  float sightRange = 1;
  float digCost = 1;
  std::shared_ptr<const Catalogue> catalogue = makeShared<Catalogue>();

  /// Sorted by body, then coord. Snapshots of a live level share the tiles that did not change.
  Vector<std::shared_ptr<const Tile>> tiles;

  /// The body and coord of each tile that a load by region left in the file, in the same order.
  Vector<std::pair<std::uint8_t, TileCoord>> unloaded;

  /// Sorted by coord. Sub-levels that share a column each have their own entry for it.
  Vector<SightTile> sight;

  /// Only the baker reads these: see kept_builds.hpp. They are empty unless the bake was for a live level.
  Vector<std::byte> builds;

  std::uint32_t version = kFileVersion;  ///< That of the file that it came from, which is also how it is saved.
  bool joined = false;    ///< It is made of several sub-levels, so its islands do not say what is connected.
  bool streamed = false;  ///< It is from a `WorldStream`, so a point that it lacks may come back.
};
