// Tests lines against a world's occluders, a tile at a time.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "core/world_data.hpp"
#include "coverbake/sight.hpp"
#include "effort.hpp"
#include "runtime/obstacle.hpp"

namespace coverbake::runtime {

/// One of these serves the lines of one call. It remembers the tiles that it has looked up, and the triangle that last
/// blocked a line, which most often blocks the next line too.
class LineOfSight {
 public:
  /// `destroyed` is sorted. Of the obstacles, only the boxes hide. All must outlive this.
  LineOfSight(const WorldData& world, std::span<const NameId> destroyed, std::span<const Obstacle> obstacles,
              Effort& effort)
      : world_(world), destroyed_(destroyed), obstacles_(obstacles), effort_(effort) {}

  /// Gives `clear`, `blocked` or `unknown`. It is quickest if what blocks the line is near `from`.
  Visibility test(Vec3 from, Vec3 to) { return trace(from, to, false); }

  /// Likewise, but it gives `searchLimit` if the effort runs out on the way.
  Visibility testWithinLimit(Vec3 from, Vec3 to) { return trace(from, to, true); }

 private:
  static constexpr std::uint32_t kMemoSide = 4;  ///< Tiles.

  struct Lookup {
    TileCoord coord{std::numeric_limits<std::int32_t>::min(), 0};
    std::span<const SightTile> tiles;
  };

  Visibility trace(Vec3 from, Vec3 to, bool limited);
  Visibility testTile(TileCoord coord, SightLine line);
  std::span<const SightTile> tilesAt(TileCoord coord);

  const WorldData& world_;
  std::span<const NameId> destroyed_;
  std::span<const Obstacle> obstacles_;
  Effort& effort_;

  std::array<Lookup, kMemoSide * kMemoSide> lookups_;
  std::optional<std::array<Vec3, 3>> lastBlocker_;
  Vec3 lastCorner_;  ///< Of that triangle's tile.
};

}  // namespace coverbake::runtime
