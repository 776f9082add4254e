#include "runtime/window.hpp"

#include <bit>
#include <tuple>

#include "core/geometry.hpp"
#include "nav/detour_tile.hpp"

namespace coverbake::runtime {
namespace {

constexpr std::size_t kReferences = std::size_t{1} << 22U;  // Tiles times polygons, with 32-bit references.
constexpr std::size_t kMinSlots = 64, kMinPolygons = 512;
constexpr std::size_t kMaxNearPolygons = 512;
constexpr int kSearchNodes = 4;  // Detour's own search is not used.

// How far the ground may be above and below the feet, in body heights. Games often pass the body's centre or eye.
constexpr float kGroundAbove = 0.6F, kGroundBelow = 1.2F;

std::array<float, 3> floats(Vec3 v) { return {v.x, v.y, v.z}; }

}  // namespace

const dtMeshTile* Window::held(const Tile& tile) const {
  const dtMeshTile* slot = mesh_ ? mesh_->getTileAt(tile.coord.x, tile.coord.z, tile.body) : nullptr;
  return slot != nullptr && sources_[mesh_->decodePolyIdTile(mesh_->getTileRef(slot))].get() == &tile ? slot : nullptr;
}

bool Window::reset(std::size_t worldTiles, std::size_t polygons) {
  // Every bit of a reference that the tiles do not need goes to polygons.
  const std::size_t wanted = std::bit_ceil(std::max(2 * worldTiles, kMinSlots));
  const std::size_t slots = std::min(wanted, kReferences / std::bit_ceil(std::max(polygons, kMinPolygons)));
  const dtNavMeshParams params{
      {0, 0, 0}, kTileSize, kTileSize, static_cast<int>(slots), static_cast<int>(kReferences / slots)};
  mesh_ = std::make_unique<dtNavMesh>();
  sources_.assign(slots, nullptr);
  used_ = 0;
  if (dtStatusFailed(mesh_->init(&params)) || dtStatusFailed(query_.init(mesh_.get(), kSearchNodes))) mesh_.reset();
  return mesh_ != nullptr;
}

bool Window::hold(const WorldData& world, std::span<const TileIndex> tiles) {
  std::size_t missing = 0;
  std::size_t polygons = 0;
  for (const TileIndex index : tiles) {
    missing += held(*world.tiles[index]) == nullptr ? 1 : 0;
    polygons = std::max(polygons, world.tiles[index]->nav.polygons.size());
  }
  if (missing == 0) return true;
  if (!mesh_ || used_ + missing > sources_.size() || polygons > kReferences / sources_.size())
    if (!reset(world.tiles.size(), polygons)) return false;

  for (const TileIndex index : tiles) {
    const Tile& tile = *world.tiles[index];
    if (held(tile) != nullptr) continue;
    if (const dtTileRef stale = mesh_->getTileRefAt(tile.coord.x, tile.coord.z, tile.body); stale != 0) {
      mesh_->removeTile(stale, nullptr, nullptr);
      sources_[mesh_->decodePolyIdTile(stale)].reset();
      --used_;
    }
    DetourTile built = buildDetourTile(world, tile, Joins::none);
    dtTileRef ref = 0;
    if (!built.bytes || dtStatusFailed(mesh_->addTile(built.bytes.get(), built.size, DT_TILE_FREE_DATA, 0, &ref)))
      return false;
    std::ignore = built.bytes.release();  // Detour's now.
    sources_[mesh_->decodePolyIdTile(ref)] = world.tiles[index];
    ++used_;
  }
  return true;
}

Place Window::nearestOn(const WorldData& world, PolygonId polygon, Vec3 p) {
  std::array<float, 3> nearest = floats(p);
  if (hold(world, std::span(&polygon.tile, 1)))
    query_.closestPointOnPoly(mesh_->getPolyRefBase(held(*world.tiles[polygon.tile])) | polygon.index, floats(p).data(),
                              nearest.data(), nullptr);
  return {polygon, {nearest[0], nearest[1], nearest[2]}};
}

std::optional<Place> Window::locate(const WorldData& world, std::uint8_t body, Vec3 feet, bool dig) {
  const Body& size = world.bodies[body];
  const float reach = std::min(snapReach(size), kTileSize);
  tiles_.clear();
  forEachTile(world, body, feet, reach, [&](TileIndex index) {
    if (!world.tiles[index]->nav.polygons.empty()) tiles_.push_back(index);
  });
  if (tiles_.empty() || !hold(world, tiles_)) return std::nullopt;

  dtQueryFilter filter;
  filter.setExcludeFlags(dig ? 0 : 1U << static_cast<unsigned>(Area::diggable));
  refs_.resize(kMaxNearPolygons * world.bodies.size());
  int count = 0;
  query_.queryPolygons(floats(feet).data(), floats({reach, size.height * kGroundBelow, reach}).data(), &filter,
                       refs_.data(), &count, static_cast<int>(refs_.size()));

  // Detour's own choice depends on the order in which tiles were added, and takes no notice of which way is up.
  std::optional<Place> best;
  float bestGap = kInfinity;
  for (const dtPolyRef ref : std::span(refs_).first(static_cast<std::size_t>(count))) {
    const auto& source = sources_[mesh_->decodePolyIdTile(ref)];
    const auto tile = std::find_if(tiles_.begin(), tiles_.end(), [&](TileIndex i) { return world.tiles[i] == source; });
    std::array<float, 3> nearest{};
    if (tile == tiles_.end() ||
        dtStatusFailed(query_.closestPointOnPoly(ref, floats(feet).data(), nearest.data(), nullptr)))
      continue;
    const Place place{{*tile, static_cast<std::uint16_t>(mesh_->decodePolyIdPoly(ref))},
                      {nearest[0], nearest[1], nearest[2]}};
    const Vec3 offset = place.position - feet;
    if (length(flat(offset)) > reach || offset.y > size.height * kGroundAbove || -offset.y > size.height * kGroundBelow)
      continue;
    const float gap = length({offset.x, std::max(0.0F, std::abs(offset.y) - size.climb / 2), offset.z});
    if (gap < bestGap || (best && gap == bestGap && place.polygon < best->polygon)) {
      best = place;
      bestGap = gap;
    }
  }
  return best;
}

// Detour links a side to four neighbours at most, and the side of an open tile can have dozens. So the tiles come
// without links, and each polygon of a corridor is given the one that it needs.
void Window::join(const WorldData& world, const Stride& stride, dtPolyRef next) {
  const Tile& tile = *world.tiles[stride.polygon.tile];
  const NavPolygon& polygon = tile.nav.polygons[stride.polygon.index];
  const Vec3 start = flat(worldVertex(tile, polygon.corners[stride.side]));
  const Vec3 end = flat(worldVertex(tile, polygon.corners[(stride.side + 1) % polygon.cornerCount()]));
  const auto along = [&](Vec3 p) {
    constexpr float kWholeSide = 255;
    return static_cast<unsigned char>(std::lround(nearestShare(start, end, flat(p)) * kWholeSide));
  };
  const dtMeshTile* slot = held(tile);
  slot->polys[stride.polygon.index].firstLink = stride.polygon.index;
  slot->links[stride.polygon.index] = {next, DT_NULL_LINK, stride.side, 0, along(stride.right), along(stride.left)};
}

std::span<const Turn> Window::straighten(const WorldData& world, std::span<const Stride> corridor, Vec3 from, Vec3 to) {
  tiles_.clear();
  for (const Stride& stride : corridor) tiles_.push_back(stride.polygon.tile);
  std::sort(tiles_.begin(), tiles_.end());
  tiles_.erase(std::unique(tiles_.begin(), tiles_.end()), tiles_.end());
  if (!hold(world, tiles_)) return {};

  refs_.clear();
  for (const Stride& stride : corridor)
    refs_.push_back(mesh_->getPolyRefBase(held(*world.tiles[stride.polygon.tile])) | stride.polygon.index);
  for (std::size_t i = 0; i + 1 < corridor.size(); ++i) join(world, corridor[i], refs_[i + 1]);

  turnRefs_.resize(2 * corridor.size() + 2);
  turnPositions_.resize(3 * turnRefs_.size());
  int count = 0;
  const dtStatus status = query_.findStraightPath(floats(from).data(), floats(to).data(), refs_.data(),
                                                  static_cast<int>(refs_.size()), turnPositions_.data(), nullptr,
                                                  turnRefs_.data(), &count, static_cast<int>(turnRefs_.size()));
  if (status != DT_SUCCESS) return {};

  turns_.assign(1, {from, 0});
  for (std::size_t i = 1; i + 1 < static_cast<std::size_t>(count); ++i) {
    std::size_t stride = turns_.back().stride;
    while (stride + 1 < refs_.size() && refs_[stride] != turnRefs_[i]) ++stride;
    turns_.push_back({{turnPositions_[3 * i], turnPositions_[3 * i + 1], turnPositions_[3 * i + 2]}, stride});
  }
  turns_.push_back({to, corridor.size() - 1});
  return turns_;
}

}  // namespace coverbake::runtime
