// A Detour navmesh that holds only the tiles that are being used.
//
// One `dtNavMesh` cannot refer to all of a large world, and building it would cost what the world's size does. So
// tiles are built as they are needed, and all are dropped when there is no room for more.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <memory>
#include <optional>
#include <span>
#include <vector>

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

/// One polygon of a corridor, and the opening through which it leads to the next.
struct Stride {
  PolygonId polygon;
  std::uint8_t side = 0;
  Vec3 left, right;
};

/// A turn of a path, and the index of the stride that the path enters there.
struct Turn {
  Vec3 position;
  std::size_t stride = 0;
};

class Window {
 public:
  /// The ground that a body at `feet` stands on or beside. Diggable ground counts only with `dig`.
  std::optional<Place> locate(const WorldData& world, std::uint8_t body, Vec3 feet, bool dig);

  /// The part of a polygon that is nearest to `p` as seen from above, at the height of the ground.
  Place nearestOn(const WorldData& world, PolygonId polygon, Vec3 p);

  /// Pulls a path taut in a corridor. Both ends are among the turns. Empty if the corridor is too long to hold.
  std::span<const Turn> straighten(const WorldData& world, std::span<const Stride> corridor, Vec3 from, Vec3 to);

 private:
  /// Builds the tiles that are missing or stale. Earlier references may not outlive it.
  bool hold(const WorldData& world, std::span<const TileIndex> tiles);
  bool reset(std::size_t worldTiles, std::size_t polygons);
  const dtMeshTile* held(const Tile& tile) const;
  void join(const WorldData& world, const Stride& stride, dtPolyRef next);

  std::unique_ptr<dtNavMesh> mesh_;
  dtNavMeshQuery query_;
  std::vector<std::shared_ptr<const Tile>> sources_;  ///< What each of Detour's slots was built from.
  std::size_t used_ = 0;

  std::vector<TileIndex> tiles_;
  std::vector<dtPolyRef> refs_, turnRefs_;
  std::vector<float> turnPositions_;
  std::vector<Turn> turns_;
};

}  // namespace coverbake::runtime
