#include "sight/occluders.hpp"

namespace coverbake::baker {
namespace {

/// Metres by which neighbouring tiles overlap, so that no line slips between them.
constexpr float kOverlap = 0.02F;

/// A triangle that reaches further out of its tile than these metres is clipped. A smaller one stays whole, which keeps
/// its edges exactly those of its neighbours.
constexpr float kUnclippedOverhang = 4;
static_assert(kUnclippedOverhang <= kOccluderOverhang);

bool staysWithin(const Triangle& triangle, float margin) {
  return std::ranges::all_of(triangle.corners, [margin](Vec3 corner) {
    return std::min(corner.x, corner.z) >= -margin && std::max(corner.x, corner.z) <= kTileSize + margin;
  });
}

}  // namespace

Vector<std::byte> findOccluders(const TiledLevel& level, TileCoord tile) {
  std::vector<Occluder> occluders;
  // A triangle that lies exactly on a border belongs to the tile that starts there.
  Bounds column = columnOf(tile);
  column.max = {std::nextafter(column.max.x, -kInfinity), column.max.y, std::nextafter(column.max.z, -kInfinity)};
  for (Triangle& triangle : level.within(column)) {
    const ClassedPart& part = *triangle.part;
    if (!part.hides) continue;
    const NameId object = part.mayGiveWay() ? part.object : NameId::none;
    for (Vec3& corner : triangle.corners) corner = corner - cornerOf(tile);
    if (staysWithin(triangle, kOverlap)) {
      occluders.push_back({triangle.corners, object});
      continue;
    }
    // The corners are put in order first, so that the pieces do not depend on which the level lists first.
    std::ranges::sort(triangle.corners, {}, [](Vec3 corner) { return std::tuple(corner.x, corner.y, corner.z); });
    Clipped clipped(triangle);
    clipped.between(&Vec3::x, -kOverlap, kTileSize + kOverlap).between(&Vec3::z, -kOverlap, kTileSize + kOverlap);
    const std::span<const Vec3> piece = clipped.corners();
    if (!piece.empty() && staysWithin(triangle, kUnclippedOverhang)) {
      occluders.push_back({triangle.corners, object});
      continue;
    }
    for (std::size_t i = 2; i < piece.size(); ++i) occluders.push_back({{piece[0], piece[i - 1], piece[i]}, object});
  }
  return packOccluders(occluders);
}

}  // namespace coverbake::baker
