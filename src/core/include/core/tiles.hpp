// The spatial index: a world's sorted list of tiles, searched by place.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "core/world_data.hpp"

namespace coverbake::inline core {

/// An index into `WorldData::tiles`.
using TileIndex = std::uint32_t;

/// Finite, and where a level can be.
inline bool inRange(Vec3 p) {
  constexpr float kLimit = 2 * kMaxCoordinate;
  return std::abs(p.x) <= kLimit && std::abs(p.y) <= kLimit && std::abs(p.z) <= kLimit;
}

inline std::pair<std::uint8_t, TileCoord> keyOf(const Tile& tile) { return {tile.body, tile.coord}; }

/// The first tile that does not sort before the given one.
inline TileIndex lowerBound(const WorldData& world, std::uint8_t body, TileCoord coord) {
  const auto found = std::partition_point(world.tiles.begin(), world.tiles.end(), [&](const auto& tile) {
    return keyOf(*tile) < std::pair{body, coord};
  });
  return static_cast<TileIndex>(found - world.tiles.begin());
}

inline std::optional<TileIndex> findTile(const WorldData& world, std::uint8_t body, TileCoord coord) {
  const TileIndex index = lowerBound(world, body, coord);
  if (index == world.tiles.size() || keyOf(*world.tiles[index]) != std::pair{body, coord}) return std::nullopt;
  return index;
}

/// Whether the file has this tile, but a load by region left it out.
inline bool isUnloaded(const WorldData& world, std::uint8_t body, TileCoord coord) {
  return std::binary_search(world.unloaded.begin(), world.unloaded.end(), std::pair{body, coord});
}

/// The first and the last of the tiles that come within `reach` of `center` along both X and Z. Neither may be NaN.
inline std::array<TileCoord, 2> tilesAround(Vec3 center, float reach) {
  const auto corner = [center](float by) {
    constexpr float kLimit = 4 * kMaxCoordinate;
    return tileAt({std::clamp(center.x + by, -kLimit, kLimit), 0, std::clamp(center.z + by, -kLimit, kLimit)});
  };
  return {corner(-reach), corner(reach)};
}

/// Visits those tiles, in order.
template <class Visit>
void forEachTile(const WorldData& world, std::uint8_t body, Vec3 center, float reach, Visit visit) {
  const auto [low, high] = tilesAround(center, reach);
  for (TileIndex index = lowerBound(world, body, low); index < world.tiles.size();) {
    const Tile& tile = *world.tiles[index];
    if (tile.body != body || tile.coord.x > high.x) return;
    if (tile.coord.z < low.z || tile.coord.z > high.z)
      index = lowerBound(world, body, {tile.coord.x + (tile.coord.z > high.z ? 1 : 0), low.z});
    else
      visit(index++);
  }
}

/// Visits the points within `radius` of `center`, as their tile and their index in it.
template <class Visit>
void forEachPoint(const WorldData& world, std::uint8_t body, Vec3 center, float radius, Visit visit) {
  forEachTile(world, body, center, radius + kPointOverhang, [&](TileIndex tile) {
    const std::span<const Point> points = world.tiles[tile]->points;
    for (std::uint32_t index = 0; index < points.size(); ++index) {
      const Vec3 offset = points[index].position - center;
      if (dot(offset, offset) <= radius * radius) visit(tile, index);
    }
  });
}

/// Where a world keeps a point.
struct PointAddress {
  TileIndex tile = 0;
  std::uint32_t index = 0;
};

inline std::optional<PointAddress> findPointIn(const WorldData& world, TileIndex tile, PointId id) {
  const std::span<const Point> points = world.tiles[tile]->points;
  const auto point = std::ranges::lower_bound(points, id, {}, &Point::id);
  if (point == points.end() || point->id != id) return std::nullopt;
  return PointAddress{tile, static_cast<std::uint32_t>(point - points.begin())};
}

/// Looks only in the tiles that may hold one of the body's points within `reach` of `place`.
inline std::optional<PointAddress> findPointNear(const WorldData& world, PointId id, std::uint8_t body, Vec3 place,
                                                 float reach) {
  std::optional<PointAddress> found;
  forEachTile(world, body, place, reach + kPointOverhang, [&](TileIndex tile) {
    if (!found) found = findPointIn(world, tile, id);
  });
  return found;
}

/// Looks first among one body's tiles round `place`, and then in all.
inline std::optional<PointAddress> findPoint(const WorldData& world, PointId id, std::uint8_t body = 0,
                                             Vec3 place = {}) {
  auto found = findPointNear(world, id, body, place, kTileSize);
  for (TileIndex tile = 0; !found && tile < world.tiles.size(); ++tile) found = findPointIn(world, tile, id);
  return found;
}

/// Whether any tile within `reach` of a place, along X and Z, was left out.
inline bool isUnloadedNear(const WorldData& world, std::uint8_t body, Vec3 place, float reach) {
  const auto [low, high] = tilesAround(place, reach);
  const auto first = std::ranges::lower_bound(world.unloaded, std::pair{body, low});
  const auto end = std::ranges::upper_bound(world.unloaded, std::pair{body, high});
  return std::any_of(first, end, [least = low.z, most = high.z](const auto& key) {
    return key.second.z >= least && key.second.z <= most;
  });
}

/// A navmesh vertex in the world. Two tiles give the very same X and Z for a vertex on their border.
inline Vec3 worldVertex(const Tile& tile, std::size_t index) {
  const auto& v = tile.nav.vertices[index];
  const auto along = [&](std::int32_t coord, std::uint16_t cells) {
    return static_cast<float>((coord + static_cast<double>(cells) / tile.nav.cells) * kTileSize);
  };
  return {along(tile.coord.x, v[0]), tile.nav.vertex(index).y, along(tile.coord.z, v[2])};
}

}  // namespace coverbake::inline core
