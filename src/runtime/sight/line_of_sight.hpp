// Tests lines against a world's occluders, a tile at a time.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "core/occluders.hpp"
#include "core/world_data.hpp"
#include "coverbake/sight.hpp"
#include "effort.hpp"
#include "runtime/obstacle.hpp"

namespace coverbake::runtime {

/// A file of version 1 has sight tables in place of triangles.
inline bool hasTriangles(const WorldData& world) { return world.version > 1; }

/// `damage` may be null.
Absentees absenteesOf(const Damage* damage, std::span<const NameId> openDoors);

/// One of these serves the lines of one call. It remembers the tiles that it has looked up, and the triangles that last
/// blocked a line, one of which most often blocks the next line too.
class LineOfSight {
 public:
  /// Of the obstacles, only the boxes hide, and they come first. All must outlive this.
  LineOfSight(const WorldData& world, const Absentees& absent, std::span<const Obstacle> obstacles, Effort& effort)
      : world_(world), absent_(absent), obstacles_(obstacles), effort_(effort) {}

  /// Gives `clear`, `blocked` or `unknown`. It is quickest if what blocks the line is near `from`.
  Visibility test(Vec3 from, Vec3 to) { return trace(from, to, false); }

  /// Likewise, but it gives `searchLimit` if the effort runs out on the way.
  Visibility testWithinLimit(Vec3 from, Vec3 to) { return trace(from, to, true); }

  bool boxBlocks(Vec3 from, Vec3 to) const;

  /// Whether any line so far was unknown for crossing a tile that is not loaded.
  bool metUnloadedTile() const { return metUnloadedTile_; }

 private:
  static constexpr std::uint32_t kMemoSide = 4;  ///< Tiles.
  static constexpr std::size_t kRecentBlockers = 4;

  struct Blocker {
    std::array<Vec3, 3> triangle;
    Vec3 corner;  ///< Of the triangle's tile.
  };

  struct Lookup {
    TileCoord coord{std::numeric_limits<std::int32_t>::min(), 0};
    std::span<const SightTile> tiles;
  };

  Visibility trace(Vec3 from, Vec3 to, bool limited);
  Visibility testTile(TileCoord coord, SightLine line);
  std::span<const SightTile> tilesAt(TileCoord coord);

  const WorldData& world_;
  Absentees absent_;
  std::span<const Obstacle> obstacles_;
  Effort& effort_;

  std::array<Lookup, kMemoSide * kMemoSide> lookups_;
  std::array<Blocker, kRecentBlockers> blockers_;
  std::size_t blockersFound_ = 0;
  bool metUnloadedTile_ = false;
};

}  // namespace coverbake::runtime
