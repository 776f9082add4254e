#include "tiles/triangle_index.hpp"

#include <bit>
#include <set>

#include "core/world_data.hpp"
#include "support/hash.hpp"

namespace coverbake::baker {
namespace {

constexpr float kRounding = 0.02F;  // Metres by which clipping can be out, far from the origin.

/// Each tile that a whole instance touches places all of it, so a large one is better listed by its triangles.
bool isListedWhole(const TiledMesh& tiled) {
  const Vec3 size = tiled.bounds.max - tiled.bounds.min;
  return tiled.placed || (tiled.mesh.instance && !tiled.simplified && std::max(size.x, size.z) < kTileSize);
}

/// How many triangles each listing of the mesh counts for. A model is about as much work as a few hundred.
std::size_t weightOf(const TiledMesh& tiled) {
  constexpr std::size_t kModelWeight = 200;
  if (tiled.placed) return kModelWeight;
  return isListedWhole(tiled) ? tiled.countTriangles() : 1;
}

std::uint64_t hashOf(const PlacedModel& placed) {
  const auto [x, y, z, origin] = placed.transform;
  return Hash(placed.part->hash, placed.model->hash, placed.model->isScattered, x, y, z, origin).value();
}

std::uint64_t hashOf(const Triangle& triangle) {
  return Hash(triangle.part->hash, triangle.corners[0], triangle.corners[1], triangle.corners[2]).value();
}

/// The first and last column of tiles that a triangle comes within `reach` of, in one row.
std::pair<int, int> columnsInRow(const Triangle& triangle, int row, float reach) {
  Bounds bounds;
  Clipped strip(triangle);
  strip.between(&Vec3::z, cornerOf({0, row}).z - reach, cornerOf({0, row + 1}).z + reach);
  for (const Vec3 corner : strip.corners()) bounds.add(corner);
  if (bounds.empty()) return {0, -1};
  return {tileAt(bounds.grown(reach).min).x, tileAt(bounds.grown(reach).max).x};
}

bool isBetween(TileCoord tile, TileCoord first, TileCoord last) {
  return tile.x >= first.x && tile.x <= last.x && tile.z >= first.z && tile.z <= last.z;
}

}  // namespace

/// Calls `visit(tile, placing)` for each tile that has the triangle within reach.
template <class Visit>
void TriangleIndex::forEachTileOf(const Triangle& triangle, const Visit& visit) const {
  const Bounds bounds = triangle.bounds();
  const TileCoord ownFirst = tileAt(bounds.min);
  const TileCoord ownLast = tileAt(bounds.max);
  const TileCoord first = tileAt(bounds.grown(reach_).min);
  const TileCoord last = tileAt(bounds.grown(reach_).max);
  const bool small = ownFirst == ownLast;
  for (int z = first.z; z <= last.z; ++z) {
    const auto [from, to] = small ? std::pair{first.x, last.x} : columnsInRow(triangle, z, reach_);
    const auto [ownFrom, ownTo] = small ? std::pair{ownFirst.x, z == ownFirst.z ? ownLast.x : ownFirst.x - 1}
                                        : columnsInRow(triangle, z, kRounding);
    const Placing inside = small ? kWhollyInside : kPartlyInside;
    for (int x = from; x <= to; ++x) visit(TileCoord{x, z}, x >= ownFrom && x <= ownTo ? inside : kNearby);
  }
}

/// Calls `visit(tile, reference, hash)` for each listing of the mesh or of one of its triangles.
template <class Visit>
void TriangleIndex::forEachListing(const TiledMesh& tiled, TriangleRange range, const Visit& visit) const {
  if (tiled.bounds.empty()) return;
  if (!isListedWhole(tiled))
    return tiled.forEachTriangle(
        [&](const Triangle& triangle, std::uint32_t index) {
          const std::uint64_t hash = hashOf(triangle);
          forEachTileOf(triangle, [&](TileCoord tile, Placing placing) {
            visit(tile, Reference{index, placing}, hash);
          });
        },
        range);
  if (range.first > 0) return;

  const std::uint64_t hash = hashOfWhole(tiled);
  const Bounds own = tiled.bounds.grown(kRounding);
  const TileCoord first = tileAt(own.grown(reach_).min);
  const TileCoord last = tileAt(own.grown(reach_).max);
  for (int x = first.x; x <= last.x; ++x)
    for (int z = first.z; z <= last.z; ++z)
      visit(TileCoord{x, z},
            Reference{0, isBetween({x, z}, tileAt(own.min), tileAt(own.max)) ? kPartlyInside : kNearby}, hash);
}

void TriangleIndex::hashGeometry(const TiledMesh& tiled) {
  if (tiled.bounds.empty() || tiled.placed || !isListedWhole(tiled)) return;
  const std::shared_ptr<const Geometry>& geometry = tiled.mesh.instance->geometry;
  const auto [known, isNew] = geometryHashes_.try_emplace(geometry);
  if (!isNew) return;
  Hash shape;
  for (const std::uint32_t index : geometry->indices) shape.add(geometry->vertices[index]);
  known->second = shape.value();
}

std::uint64_t TriangleIndex::hashOfWhole(const TiledMesh& tiled) const {
  if (tiled.placed) return hashOf(*tiled.placed);
  const Instance& instance = *tiled.mesh.instance;
  Hash hash(tiled.part.hash, geometryHashes_.at(instance.geometry));
  for (const auto& row : instance.transform)
    for (const double entry : row) hash.add(std::bit_cast<std::uint64_t>(entry));
  return hash.value();
}

void TriangleIndex::list(const TiledMesh& tiled, TriangleRange range, Cells& cells,
                         std::vector<TileCoord>* touched) const {
  const bool isWhole = isListedWhole(tiled);
  const std::size_t weight = weightOf(tiled);
  // A mesh's triangles mostly follow their neighbours, so they keep to the same few cells.
  std::array<std::pair<TileCoord, Cell*>, 4> recent{};
  forEachListing(tiled, range, [&](TileCoord tile, Reference reference, std::uint64_t hash) {
    auto& [coord, known] = recent[(tile.x & 1) * 2 + (tile.z & 1)];
    if (known == nullptr || coord != tile) std::tie(coord, known) = std::pair(tile, &cells[tile]);
    Cell& cell = *known;
    if (cell.runs.empty() || cell.runs.back().tiled != &tiled) {
      cell.runs.push_back({&tiled});
      if (touched != nullptr) touched->push_back(tile);
    }
    if (!isWhole) cell.runs.back().triangles.push_back(reference);
    cell.triangleCount += weight;
    cell.reachHash += hash;
    if (reference.placing != kNearby) cell.ownHash += hash;
  });
}

void TriangleIndex::add(const TiledMesh& tiled, std::vector<TileCoord>* touched) {
  hashGeometry(tiled);
  list(tiled, {}, cells_, touched);
}

// Each task lists a stretch of the level's triangles in cells of its own. Those are then joined in order.
void TriangleIndex::addAll(std::span<TiledMesh* const> meshes, const Workers& workers) {
  constexpr std::size_t kTasksPerThread = 4;
  std::vector<std::size_t> starts{0};  // The number of triangles before each mesh, and then of them all.
  for (const TiledMesh* tiled : meshes) {
    hashGeometry(*tiled);
    starts.push_back(starts.back() + (tiled->bounds.empty() ? 0 : tiled->countTriangles()));
  }
  std::vector<Cells> parts(workers.threads() == 1 ? 1 : kTasksPerThread * static_cast<std::size_t>(workers.threads()));
  workers.forEach(parts.size(), [&](std::size_t task) {
    const std::size_t first = starts.back() * task / parts.size();
    const std::size_t end = starts.back() * (task + 1) / parts.size();
    auto i = static_cast<std::size_t>(std::ranges::upper_bound(starts, first) - starts.begin()) - 1;
    for (; first < end && starts[i] < end; ++i)
      list(*meshes[i], {std::max(first, starts[i]) - starts[i], end - starts[i]}, parts[task], nullptr);
  });

  for (Cells& part : parts) {
    cells_.merge(part);  // This leaves in `part` the cells that were here already.
    for (auto& [tile, more] : part) {
      Cell& cell = cells_.at(tile);
      std::ranges::move(more.runs, std::back_inserter(cell.runs));
      cell.triangleCount += more.triangleCount;
      cell.reachHash += more.reachHash;
      cell.ownHash += more.ownHash;
    }
    part = {};
  }
}

void TriangleIndex::remove(const TiledMesh& tiled, std::vector<TileCoord>& touched) {
  const std::size_t weight = weightOf(tiled);
  std::set<TileCoord> tiles;
  forEachListing(tiled, {}, [&](TileCoord tile, Reference reference, std::uint64_t hash) {
    Cell& cell = cells_.at(tile);
    cell.triangleCount -= weight;
    cell.reachHash -= hash;
    if (reference.placing != kNearby) cell.ownHash -= hash;
    tiles.insert(tile);
  });
  for (const TileCoord tile : tiles) {
    std::vector<Run>& runs = cells_.at(tile).runs;
    std::erase_if(runs, [&](const Run& run) { return run.tiled == &tiled; });
    if (runs.empty()) cells_.erase(tile);
    touched.push_back(tile);
  }
}

const TriangleIndex::Cell& TriangleIndex::cellAt(TileCoord tile) const {
  static const Cell kEmpty;
  const auto cell = cells_.find(tile);
  return cell == cells_.end() ? kEmpty : cell->second;
}

std::vector<TileCoord> TriangleIndex::tiles() const {
  std::vector<TileCoord> all;
  all.reserve(cells_.size());
  for (const auto& entry : cells_) all.push_back(entry.first);
  std::ranges::sort(all);
  return all;
}

Scenery TriangleIndex::near(TileCoord tile) const {
  const Cell& cell = cellAt(tile);
  Scenery scenery;
  std::vector<Triangle> found;
  found.reserve(cell.triangleCount);
  const Bounds surelyNear = columnOf(tile).grown(reach_ - kRounding);
  const Bounds perhapsNear = columnOf(tile).grown(reach_ + kRounding);
  for (const Run& run : cell.runs) {
    for (const Reference each : run.triangles) found.push_back(run.tiled->triangle(each.triangle));
    if (run.tiled->placed) scenery.models.push_back(*run.tiled->placed);
    if (run.tiled->placed || !run.triangles.empty()) continue;
    // The same test decides as for any other triangle, so that sharing a mesh never changes a bake.
    run.tiled->forEachTriangle([&](const Triangle& triangle, std::uint32_t /*index*/) {
      const Bounds bounds = triangle.bounds();
      if (!bounds.overlaps(perhapsNear)) return;
      if (surelyNear.contains(triangle.corners[0])) return found.push_back(triangle);
      forEachTileOf(triangle, [&](TileCoord each, Placing /*placing*/) {
        if (each == tile) found.push_back(triangle);
      });
    });
  }

  std::vector<std::pair<std::uint64_t, std::size_t>> order;
  order.reserve(found.size());
  for (const Triangle& triangle : found) order.emplace_back(hashOf(triangle), order.size());
  std::ranges::sort(order, {}, &std::pair<std::uint64_t, std::size_t>::first);
  const Vec3 origin = cornerOf(tile);
  scenery.triangles.reserve(order.size());
  for (const auto& [hash, index] : order)
    for (Vec3& corner : scenery.triangles.emplace_back(found[index]).corners) corner = corner - origin;

  std::ranges::sort(scenery.models, {}, [](const PlacedModel& placed) { return hashOf(placed); });
  for (PlacedModel& placed : scenery.models) {
    placed.transform.origin = placed.transform.origin - origin;
    placed.bounds = {placed.bounds.min - origin, placed.bounds.max - origin};
  }
  return scenery;
}

template <class Visit>
void TriangleIndex::forEachCell(const Bounds& region, const Visit& visit) const {
  if (region.empty()) return;
  const Bounds world = Bounds{{}, {}}.grown(kMaxCoordinate);
  const auto clamped = [&](Vec3 place) {
    return tileAt({std::clamp(place.x, world.min.x, world.max.x), 0, std::clamp(place.z, world.min.z, world.max.z)});
  };
  const TileCoord first = clamped(region.min);
  const TileCoord last = clamped(region.max);
  if (tilesUnder(region) > static_cast<double>(cells_.size())) {
    for (const auto& [tile, cell] : cells_)
      if (isBetween(tile, first, last)) visit(cell);
    return;
  }
  for (int x = first.x; x <= last.x; ++x)
    for (int z = first.z; z <= last.z; ++z) visit(cellAt({x, z}));
}

std::size_t TriangleIndex::roughCount(const Bounds& region) const {
  std::size_t count = 0;
  forEachCell(region, [&](const Cell& cell) { count += cell.triangleCount; });
  const float listings = (1 + 2 * reach_ / kTileSize) * (1 + 2 * reach_ / kTileSize);
  return static_cast<std::size_t>(static_cast<float>(count) / listings);
}

Scenery TriangleIndex::within(const Bounds& region) const {
  Scenery scenery;
  scenery.triangles.reserve(roughCount(region));
  const auto take = [&](const Triangle& triangle, std::uint32_t /*index*/ = 0) {
    if (triangle.bounds().overlaps(region)) scenery.triangles.push_back(triangle);
  };
  // Several cells list these, and each must be taken once.
  constexpr std::uint32_t kWhole = ~0U;
  std::vector<std::pair<const TiledMesh*, std::uint32_t>> shared;
  forEachCell(region, [&](const Cell& cell) {
    for (const Run& run : cell.runs) {
      if (!run.tiled->bounds.overlaps(region)) continue;
      if (run.triangles.empty()) shared.emplace_back(run.tiled, kWhole);
      for (const Reference each : run.triangles) {
        if (each.placing == kWhollyInside) take(run.tiled->triangle(each.triangle));
        if (each.placing == kPartlyInside) shared.emplace_back(run.tiled, std::uint32_t{each.triangle});
      }
    }
  });
  std::ranges::sort(shared, {}, [](const auto& entry) { return std::pair(entry.first->serial, entry.second); });
  shared.erase(std::unique(shared.begin(), shared.end()), shared.end());
  for (const auto& [tiled, index] : shared) {
    if (tiled->placed)
      scenery.models.push_back(*tiled->placed);
    else if (index == kWhole)
      tiled->forEachTriangle(take);
    else
      take(tiled->triangle(index));
  }
  return scenery;
}

}  // namespace coverbake::baker
