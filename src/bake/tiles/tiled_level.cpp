#include "tiles/tiled_level.hpp"

#include <set>

namespace coverbake::baker {

/// Numbers a piece that has found its place, and remembers whether it marks its points.
void TiledLevel::enrol(Piece& piece) {
  piece.serial = added_++;
  if (!piece.bounds.empty() && (!piece.part.tags.empty() || piece.part.favour != 0))
    markedParts_.try_emplace({piece.part.object, piece.part.material}, &piece.part);
}

void TiledLevel::add(Mesh mesh, Change* change) {
  Piece made = makePiece(std::move(mesh), settings_);
  checkAgainstLimits(made);
  const NameId object = made.part.object;
  Piece& piece = pieces_.emplace(object, std::move(made))->second;
  enrol(piece);
  if (change != nullptr && !piece.bounds.empty()) change->boxes.push_back(piece.bounds);
  TileIndex::add(piece, change != nullptr ? &change->tiles : nullptr);
}

void TiledLevel::addAll(std::vector<Mesh> meshes, const Workers& workers) {
  std::vector<Piece*> pieces;
  pieces.reserve(meshes.size());
  for (const Mesh& mesh : meshes) pieces.push_back(&pieces_.emplace(nameId(mesh.object), Piece())->second);
  workers.forEach(pieces.size(), [&](std::size_t i) { *pieces[i] = makePiece(std::move(meshes[i]), settings_); });
  meshes = std::vector<Mesh>();

  // A vast level is listed piece by piece, so that it is refused before it has taken all the memory.
  const bool isVast = !isSurelyFewTiles(bounds().grown(kTileSize + reach()));
  for (Piece* piece : pieces) {
    checkAgainstLimits(*piece);
    enrol(*piece);
    if (isVast) TileIndex::add(*piece, nullptr);
  }
  if (!isVast) TileIndex::addAll(pieces, workers);
}

std::vector<Mesh> TiledLevel::remove(std::string_view object, Change& change) {
  std::vector<Mesh> meshes;
  const auto [first, last] = pieces_.equal_range(nameId(object));
  for (auto entry = first; entry != last; ++entry) {
    Piece& piece = entry->second;
    TileIndex::remove(piece, change.tiles);
    if (!piece.bounds.empty()) change.boxes.push_back(piece.bounds);
    markedParts_.erase({piece.part.object, piece.part.material});
    meshes.push_back(std::move(piece.mesh));
  }
  pieces_.erase(first, last);
  return meshes;
}

void TiledLevel::describe(NameId object, Catalogue& catalogue) const {
  Object whole{object};
  const auto [first, last] = pieces_.equal_range(object);
  for (auto entry = first; entry != last; ++entry) {
    const Piece& piece = entry->second;
    if (piece.bounds.empty()) continue;
    for (const std::string* name : {&piece.mesh.object, &piece.mesh.material, &piece.part.surface.name})
      if (!name->empty()) catalogue.names.try_emplace(nameId(*name), *name);
    if (!piece.part.destructible()) continue;
    whole.health = std::min(whole.health, piece.part.health);
    whole.diggable = whole.diggable || piece.part.diggable;
    whole.bounds.add(piece.bounds.min);
    whole.bounds.add(piece.bounds.max);
  }
  auto place = std::ranges::lower_bound(catalogue.objects, object, {}, &Object::name);
  if (place != catalogue.objects.end() && place->name == object) place = catalogue.objects.erase(place);
  if (!whole.bounds.empty() && object != NameId::none) catalogue.objects.insert(place, whole);
}

Catalogue TiledLevel::catalogue() const {
  Catalogue all;
  for (auto entry = pieces_.begin(); entry != pieces_.end(); entry = pieces_.upper_bound(entry->first))
    describe(entry->first, all);
  return all;
}

std::vector<const Mesh*> TiledLevel::meshesOf(NameId object) const {
  std::vector<const Mesh*> meshes;
  const auto [first, last] = pieces_.equal_range(object);
  for (auto entry = first; entry != last; ++entry) meshes.push_back(&entry->second.mesh);
  return meshes;
}

const Part* TiledLevel::markedPart(NameId object, NameId material) const {
  const auto found = markedParts_.find({object, material});
  return found == markedParts_.end() ? nullptr : found->second;
}

std::vector<std::string> TiledLevel::ignoredObjects() const {
  std::set<std::string> names;
  for (const auto& [object, piece] : pieces_)
    if (piece.part.ignoredByRule) names.insert(piece.mesh.object);
  return {names.begin(), names.end()};
}

std::map<std::string, std::size_t> TiledLevel::countGuesses() const {
  std::set<std::pair<Kind, NameId>> guessed;
  for (const auto& [object, piece] : pieces_)
    if (piece.part.kind != Kind::solid && !piece.part.ignoredByRule) guessed.emplace(piece.part.kind, object);
  std::map<std::string, std::size_t> counts;
  for (const auto& [kind, object] : guessed) ++counts[std::string(toString(kind))];
  return counts;
}

Bounds TiledLevel::bounds() const {
  Bounds all;
  for (const auto& [object, piece] : pieces_) {
    if (piece.bounds.empty()) continue;
    all.add(piece.bounds.min);
    all.add(piece.bounds.max);
  }
  return all;
}

Level TiledLevel::level() const {
  std::map<std::size_t, const Mesh*> inOrder;
  for (const auto& [object, piece] : pieces_) inOrder.emplace(piece.serial, &piece.mesh);
  Level copy;
  for (const auto& [serial, mesh] : inOrder) copy.meshes.push_back(*mesh);
  return copy;
}

}  // namespace coverbake::baker
