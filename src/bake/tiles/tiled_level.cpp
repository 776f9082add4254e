#include "tiles/tiled_level.hpp"

#include <fmt/core.h>

#include <set>
#include <tuple>

#include "support/hash.hpp"

namespace coverbake::baker {
namespace {

/// A square of 19 km. Each tile of open ground costs about a kilobyte.
constexpr double kMaxTiles = 1'000'000;

[[noreturn]] void refuse(std::string code, std::string message, std::string help) {
  throw Failure(Failure::Blame::input, {std::move(code), std::move(message), std::move(help)});
}

double tilesUnder(const Bounds& bounds) {
  return bounds.empty() ? 0 : (bounds.max.x - bounds.min.x) / kTileSize * (bounds.max.z - bounds.min.z) / kTileSize;
}

/// At least the number of tiles that the mesh lies over, less its border.
double tilesCovered(const Mesh& mesh, const Bounds& bounds) {
  if (tilesUnder(bounds) < kMaxTiles / 100) return tilesUnder(bounds);
  double area = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const Vec3 a = mesh.vertices[mesh.indices[i]];
    area += std::abs(cross(mesh.vertices[mesh.indices[i + 1]] - a, mesh.vertices[mesh.indices[i + 2]] - a).y) / 2;
  }
  return std::min(area / (kTileSize * kTileSize), tilesUnder(bounds));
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

}  // namespace

void checkMesh(const Mesh& mesh) {
  if (mesh.indices.size() % 3 != 0 ||
      std::ranges::any_of(mesh.indices, [&](auto i) { return i >= mesh.vertices.size(); }))
    refuse("bad-mesh", fmt::format("the indices of '{}' do not make whole triangles of its vertices", mesh.object), "");
  if (!std::ranges::all_of(mesh.vertices, isFinite) || std::isnan(mesh.health.value_or(0)))
    refuse("bad-mesh", fmt::format("'{}' has a vertex or a health that is not a number", mesh.object), "");
}

Triangle TiledLevel::triangle(std::uint32_t piece, std::uint32_t index) const {
  const Piece& from = *pieces_[piece];
  const std::uint32_t* indices = &from.mesh.indices[std::size_t{index} * 3];
  const Vec3 a = from.mesh.vertices[indices[0]];
  const Vec3 b = from.mesh.vertices[indices[1]];
  const Vec3 c = from.mesh.vertices[indices[2]];
  // The least corner goes first, so that it does not matter which one an exporter began with.
  const auto less = [](Vec3 p, Vec3 q) { return std::tie(p.x, p.y, p.z) < std::tie(q.x, q.y, q.z); };
  if (less(a, b) && less(a, c)) return {{a, b, c}, &from.part};
  return less(b, c) ? Triangle{{b, c, a}, &from.part} : Triangle{{c, a, b}, &from.part};
}

template <class Visit>
void TiledLevel::forEachPlacing(std::uint32_t piece, const Visit& visit) const {
  constexpr float kRounding = 0.02F;  // Metres by which clipping can be out, far from the origin.
  if (pieces_[piece]->part.ignored) return;
  const auto count = static_cast<std::uint32_t>(pieces_[piece]->mesh.indices.size() / 3);
  for (std::uint32_t index = 0; index < count; ++index) {
    const Triangle each = triangle(piece, index);
    if (each.normal() == Vec3{}) continue;
    const std::uint64_t hash = hashOf(each);
    const Bounds bounds = each.bounds();
    const TileCoord ownFirst = tileAt(bounds.min);
    const TileCoord ownLast = tileAt(bounds.max);
    const TileCoord first = tileAt(bounds.grown(reach_).min);
    const TileCoord last = tileAt(bounds.grown(reach_).max);
    const bool small = ownFirst == ownLast;
    for (int z = first.z; z <= last.z; ++z) {
      const auto [from, to] = small ? std::pair{first.x, last.x} : columnsInRow(each, z, reach_);
      const auto [ownFrom, ownTo] = small ? std::pair{ownFirst.x, z == ownFirst.z ? ownLast.x : ownFirst.x - 1}
                                          : columnsInRow(each, z, kRounding);
      const Placing inside = small ? kWhollyInside : kPartlyInside;
      for (int x = from; x <= to; ++x)
        visit(TileCoord{x, z}, index, x >= ownFrom && x <= ownTo ? inside : kNearby, hash);
    }
  }
}

void TiledLevel::add(Mesh mesh, Change* change) {
  checkMesh(mesh);
  auto piece = std::make_unique<Piece>();
  piece->part = classify(mesh, settings_);
  if (!piece->part.ignored)
    for (const std::uint32_t index : mesh.indices) piece->bounds.add(mesh.vertices[index]);

  const Bounds allowed = Bounds{{}, {}}.grown(kMaxCoordinate - 2 * kTileSize - reach_);
  const auto help = [&] {
    return fmt::format(R"(check --scale, or leave it out with the rule {{"object": "{}", "ignore": true}})",
                       mesh.object);
  };
  if (!piece->bounds.empty() && !(allowed.contains(piece->bounds.min) && allowed.contains(piece->bounds.max)))
    refuse("level-too-large",
           fmt::format("'{}' reaches {} km from the origin or further", mesh.object, kMaxCoordinate / 1000), help());
  if (std::max(tilesCovered(mesh, piece->bounds), static_cast<double>(cells_.size())) > kMaxTiles)
    refuse("level-too-large",
           fmt::format("with '{}', the level covers more than the limit of {:.0f} square kilometres", mesh.object,
                       kMaxTiles * kTileSize * kTileSize / 1e6),
           help());

  if (freePieces_.empty()) {
    freePieces_.push_back(static_cast<std::uint32_t>(pieces_.size()));
    pieces_.emplace_back();
  }
  const std::uint32_t slot = freePieces_.back();
  freePieces_.pop_back();
  piecesByObject_.emplace(piece->part.object, slot);
  if (change != nullptr && !piece->bounds.empty()) change->boxes.push_back(piece->bounds);
  piece->mesh = std::move(mesh);
  pieces_[slot] = std::move(piece);

  forEachPlacing(slot, [&](TileCoord tile, std::uint32_t index, Placing placing, std::uint64_t hash) {
    Cell& cell = cells_[tile];
    if (change != nullptr && (cell.triangles.empty() || cell.triangles.back().piece != slot))
      change->tiles.push_back(tile);
    cell.triangles.push_back({slot, index, placing});
    cell.reachHash += hash;
    if (placing != kNearby) cell.ownHash += hash;
  });
}

std::vector<Mesh> TiledLevel::remove(std::string_view object, Change& change) {
  std::vector<Mesh> meshes;
  const auto [first, last] = piecesByObject_.equal_range(nameId(object));
  for (auto entry = first; entry != last; ++entry) {
    const std::uint32_t slot = entry->second;
    std::set<TileCoord> touched;
    forEachPlacing(slot, [&](TileCoord tile, std::uint32_t /*index*/, Placing placing, std::uint64_t hash) {
      Cell& cell = cells_.at(tile);
      cell.reachHash -= hash;
      if (placing != kNearby) cell.ownHash -= hash;
      touched.insert(tile);
    });
    for (const TileCoord tile : touched) {
      auto& triangles = cells_.at(tile).triangles;
      std::erase_if(triangles, [&](Reference each) { return each.piece == slot; });
      if (triangles.empty()) cells_.erase(tile);
      change.tiles.push_back(tile);
    }
    if (!touched.empty()) change.boxes.push_back(pieces_[slot]->bounds);
    meshes.push_back(std::move(pieces_[slot]->mesh));
    pieces_[slot].reset();
    freePieces_.push_back(slot);
  }
  piecesByObject_.erase(first, last);
  return meshes;
}

std::vector<TileCoord> TiledLevel::tiles() const {
  std::vector<TileCoord> all;
  all.reserve(cells_.size());
  for (const auto& entry : cells_) all.push_back(entry.first);
  std::ranges::sort(all);
  return all;
}

std::uint64_t TiledLevel::reachHash(TileCoord tile) const {
  const auto cell = cells_.find(tile);
  return cell == cells_.end() ? 0 : cell->second.reachHash;
}

std::uint64_t TiledLevel::ownHash(TileCoord tile) const {
  const auto cell = cells_.find(tile);
  return cell == cells_.end() ? 0 : cell->second.ownHash;
}

std::size_t TiledLevel::countNear(TileCoord tile) const {
  const auto cell = cells_.find(tile);
  return cell == cells_.end() ? 0 : cell->second.triangles.size();
}

std::vector<Triangle> TiledLevel::near(TileCoord tile) const {
  const auto cell = cells_.find(tile);
  if (cell == cells_.end()) return {};
  std::vector<std::pair<std::uint64_t, Reference>> order;
  order.reserve(cell->second.triangles.size());
  for (const Reference each : cell->second.triangles)
    order.emplace_back(hashOf(triangle(each.piece, each.triangle)), each);
  std::ranges::sort(order, {}, &std::pair<std::uint64_t, Reference>::first);

  std::vector<Triangle> triangles;
  triangles.reserve(order.size());
  for (const auto& [hash, each] : order)
    for (Vec3& corner : triangles.emplace_back(triangle(each.piece, each.triangle)).corners)
      corner = corner - cornerOf(tile);
  return triangles;
}

template <class Visit>
void TiledLevel::forEachCell(const Bounds& region, const Visit& visit) const {
  if (region.empty()) return;
  if (tilesUnder(region) > static_cast<double>(cells_.size())) {
    for (const auto& [tile, cell] : cells_)
      if (columnOf(tile).overlaps(region)) visit(cell);
    return;
  }
  const TileCoord first = tileAt(region.min);
  const TileCoord last = tileAt(region.max);
  for (int x = first.x; x <= last.x; ++x)
    for (int z = first.z; z <= last.z; ++z)
      if (const auto cell = cells_.find({x, z}); cell != cells_.end()) visit(cell->second);
}

std::size_t TiledLevel::roughCount(const Bounds& region) const {
  std::size_t count = 0;
  forEachCell(region, [&](const Cell& cell) { count += cell.triangles.size(); });
  const float listings = (1 + 2 * reach_ / kTileSize) * (1 + 2 * reach_ / kTileSize);
  return static_cast<std::size_t>(static_cast<float>(count) / listings);
}

std::vector<Triangle> TiledLevel::within(const Bounds& region) const {
  std::vector<Triangle> triangles;
  triangles.reserve(roughCount(region));
  const auto take = [&](std::uint32_t piece, std::uint32_t index) {
    if (const Triangle each = triangle(piece, index); each.bounds().overlaps(region)) triangles.push_back(each);
  };
  std::vector<std::pair<std::uint32_t, std::uint32_t>> shared;
  forEachCell(region, [&](const Cell& cell) {
    for (const Reference each : cell.triangles) {
      if (each.placing == kWhollyInside) take(each.piece, each.triangle);
      if (each.placing == kPartlyInside) shared.emplace_back(each.piece, std::uint32_t{each.triangle});
    }
  });
  std::ranges::sort(shared);
  shared.erase(std::unique(shared.begin(), shared.end()), shared.end());
  for (const auto& [piece, index] : shared) take(piece, index);
  return triangles;
}

void TiledLevel::describe(NameId object, Catalogue& catalogue) const {
  Object whole{object};
  const auto [first, last] = piecesByObject_.equal_range(object);
  for (auto entry = first; entry != last; ++entry) {
    const auto& [mesh, part, bounds] = *pieces_[entry->second];
    if (bounds.empty()) continue;
    for (const std::string* name : {&mesh.object, &mesh.material, &part.surface.name})
      if (!name->empty()) catalogue.names.try_emplace(nameId(*name), *name);
    if (!part.destructible()) continue;
    whole.health = std::min(whole.health, part.health);
    whole.diggable = whole.diggable || part.diggable;
    whole.bounds.add(bounds.min);
    whole.bounds.add(bounds.max);
  }
  auto place = std::ranges::lower_bound(catalogue.objects, object, {}, &Object::name);
  if (place != catalogue.objects.end() && place->name == object) place = catalogue.objects.erase(place);
  if (!whole.bounds.empty() && object != NameId::none) catalogue.objects.insert(place, whole);
}

Catalogue TiledLevel::catalogue() const {
  Catalogue all;
  for (auto entry = piecesByObject_.begin(); entry != piecesByObject_.end();
       entry = piecesByObject_.upper_bound(entry->first))
    describe(entry->first, all);
  return all;
}

std::vector<const Mesh*> TiledLevel::meshesOf(NameId object) const {
  std::vector<const Mesh*> meshes;
  const auto [first, last] = piecesByObject_.equal_range(object);
  for (auto entry = first; entry != last; ++entry) meshes.push_back(&pieces_[entry->second]->mesh);
  return meshes;
}

std::vector<std::string> TiledLevel::ignoredObjects() const {
  std::set<std::string> names;
  for (const auto& piece : pieces_)
    if (piece && piece->part.ignored) names.insert(piece->mesh.object);
  return {names.begin(), names.end()};
}

Bounds TiledLevel::bounds() const {
  Bounds all;
  for (const auto& piece : pieces_) {
    if (!piece || piece->bounds.empty()) continue;
    all.add(piece->bounds.min);
    all.add(piece->bounds.max);
  }
  return all;
}

Level TiledLevel::level() const {
  Level copy;
  for (const auto& piece : pieces_)
    if (piece) copy.meshes.push_back(piece->mesh);
  return copy;
}

}  // namespace coverbake::baker
