#include "tiles/tiled_level.hpp"

#include <set>

namespace coverbake::baker {

void TiledLevel::noteTilesUnder(const Bounds& overlay, Change& change) const {
  if (overlay.empty()) return;
  change.boxes.push_back(overlay);
  std::ranges::copy_if(tiles(), std::back_inserter(change.tiles),
                       [&](TileCoord tile) { return columnOf(tile).grown(reach()).overlaps(overlay); });
}

/// Numbers a mesh that has found its place, and remembers whether it marks its points or lies over the ground.
void TiledLevel::enrol(TiledMesh& tiled, Change* change) {
  if (const Bounds overlay = overlays_.add(tiled); change != nullptr) noteTilesUnder(overlay, *change);
  tiled.serial = nextSerial_++;
  if (!tiled.bounds.empty() && (!tiled.part.tags.empty() || tiled.part.favour != 0))
    markedParts_.try_emplace({tiled.part.object, tiled.part.material}, &tiled.part);
}

void TiledLevel::add(Mesh mesh, Change* change) {
  TiledMesh made = makeTiledMesh(std::move(mesh), settings_);
  checkAgainstLimits(made);
  const NameId object = made.part.object;
  TiledMesh& tiled = meshes_.emplace(object, std::move(made))->second;
  art_.lighten(std::array{&tiled}, forEachInTurn);
  enrol(tiled, change);
  if (change != nullptr && !tiled.bounds.empty()) change->boxes.push_back(tiled.bounds);
  TriangleIndex::add(tiled, change != nullptr ? &change->tiles : nullptr);
}

void TiledLevel::addAll(std::vector<Mesh> meshes, const Workers& workers) {
  std::vector<TiledMesh*> added;
  added.reserve(meshes.size());
  for (const Mesh& mesh : meshes) added.push_back(&meshes_.emplace(nameId(mesh.object), TiledMesh())->second);
  workers.forEach(added.size(), [&](std::size_t i) { *added[i] = makeTiledMesh(std::move(meshes[i]), settings_); });
  meshes = std::vector<Mesh>();

  for (const TiledMesh* tiled : added) checkAgainstLimits(*tiled);
  art_.lighten(added, std::bind_front(&Workers::forEach, &workers));

  // A vast level is listed mesh by mesh, so that it is refused before it has taken all the memory.
  const bool isVast = !isSurelyFewTiles(bounds().grown(kTileSize + reach()));
  for (TiledMesh* tiled : added) {
    enrol(*tiled);
    if (!isVast) continue;
    checkAgainstLimits(*tiled);
    TriangleIndex::add(*tiled, nullptr);
  }
  if (!isVast) TriangleIndex::addAll(added, workers);
}

std::vector<Mesh> TiledLevel::remove(std::string_view object, Change& change) {
  std::vector<Mesh> meshes;
  const auto [first, last] = meshes_.equal_range(nameId(object));
  for (auto entry = first; entry != last; ++entry) {
    TiledMesh& tiled = entry->second;
    TriangleIndex::remove(tiled, change.tiles);
    noteTilesUnder(overlays_.remove(tiled), change);
    if (!tiled.bounds.empty()) change.boxes.push_back(tiled.bounds);
    markedParts_.erase({tiled.part.object, tiled.part.material});
    meshes.push_back(std::move(tiled.mesh));
  }
  meshes_.erase(first, last);
  return meshes;
}

void TiledLevel::describe(NameId object, Catalogue& catalogue) const {
  Object whole{object};
  const auto [first, last] = meshes_.equal_range(object);
  for (auto entry = first; entry != last; ++entry) {
    const TiledMesh& tiled = entry->second;
    if (tiled.bounds.empty()) continue;
    for (const std::string* name : {&tiled.mesh.object, &tiled.mesh.material, &tiled.part.surface.name})
      if (!name->empty()) catalogue.names.try_emplace(nameId(*name), *name);
    if (!tiled.part.mayGiveWay()) continue;
    whole.health = std::min(whole.health, tiled.part.health);
    whole.diggable = whole.diggable || tiled.part.diggable;
    whole.bounds.add(tiled.bounds.min);
    whole.bounds.add(tiled.bounds.max);
  }
  auto place = std::ranges::lower_bound(catalogue.objects, object, {}, &Object::name);
  if (place != catalogue.objects.end() && place->name == object) place = catalogue.objects.erase(place);
  if (!whole.bounds.empty() && object != NameId::none) catalogue.objects.insert(place, whole);
}

Catalogue TiledLevel::catalogue() const {
  Catalogue all;
  for (auto entry = meshes_.begin(); entry != meshes_.end(); entry = meshes_.upper_bound(entry->first))
    describe(entry->first, all);
  return all;
}

std::vector<const Mesh*> TiledLevel::meshesOf(NameId object) const {
  std::vector<const Mesh*> meshes;
  const auto [first, last] = meshes_.equal_range(object);
  for (auto entry = first; entry != last; ++entry) meshes.push_back(&entry->second.mesh);
  return meshes;
}

const ClassedPart* TiledLevel::markedPart(NameId object, NameId material) const {
  const auto found = markedParts_.find({object, material});
  return found == markedParts_.end() ? nullptr : found->second;
}

std::vector<std::string> TiledLevel::ignoredObjects() const {
  std::set<std::string> names;
  for (const auto& [object, tiled] : meshes_)
    if (tiled.part.ignoredByRule) names.insert(tiled.mesh.object);
  return {names.begin(), names.end()};
}

std::map<std::string, std::size_t> TiledLevel::countGuesses() const {
  std::set<std::pair<MeshKind, NameId>> guessed;
  for (const auto& [object, tiled] : meshes_)
    if (tiled.part.kind != MeshKind::solid && !tiled.part.ignoredByRule) guessed.emplace(tiled.part.kind, object);
  std::map<std::string, std::size_t> counts;
  for (const auto& [kind, object] : guessed) ++counts[std::string(toString(kind))];
  return counts;
}

Bounds TiledLevel::bounds() const {
  Bounds all;
  for (const auto& [object, tiled] : meshes_) {
    if (tiled.bounds.empty()) continue;
    all.add(tiled.bounds.min);
    all.add(tiled.bounds.max);
  }
  return all;
}

Level TiledLevel::level() const {
  std::map<std::size_t, const Mesh*> inOrder;
  for (const auto& [object, tiled] : meshes_) inOrder.emplace(tiled.serial, &tiled.mesh);
  Level copy;
  for (const auto& [serial, mesh] : inOrder) copy.meshes.push_back(*mesh);
  return copy;
}

}  // namespace coverbake::baker
