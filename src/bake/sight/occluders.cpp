#include "sight/occluders.hpp"

namespace coverbake::baker {
namespace {

/// Metres by which neighbouring tiles overlap, so that no line slips between them.
constexpr float kOverlap = 0.02F;

/// A triangle that reaches further out of its tile than these metres is clipped. A smaller one stays whole, which keeps
/// its edges exactly those of its neighbours.
constexpr float kUnclippedOverhang = 4;
static_assert(kUnclippedOverhang <= kOccluderOverhang);

/// The runtime needs to know only the objects that can stop hiding.
NameId nameToKeep(const ClassedPart& part) { return part.mayGiveWay() ? part.object : NameId::none; }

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
  Scenery scenery = level.within(column);
  for (Triangle& triangle : scenery.triangles) {
    if (!triangle.part->hides) continue;
    const NameId object = nameToKeep(*triangle.part);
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

  std::vector<ModelPlacement> placements;
  for (PlacedModel& placed : scenery.models) {
    const std::optional<ModelId> id = level.art().idOf(*placed.model);
    if (!id || !placed.part->hides) continue;
    placed.transform.origin = placed.transform.origin - cornerOf(tile);
    placements.push_back({*id, placed.transform, nameToKeep(*placed.part)});
  }
  return packOccluders(occluders, placements);
}

}  // namespace coverbake::baker
