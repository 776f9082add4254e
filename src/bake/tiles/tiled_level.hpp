// A level's objects, with their triangles sorted into tiles. It can be edited in place.
#pragma once

#include <map>

#include "art/art.hpp"
#include "core/world_data.hpp"
#include "tiles/overlays.hpp"
#include "tiles/triangle_index.hpp"

namespace coverbake::baker {

/// What an edit touched.
struct Change {
  std::vector<TileCoord> tiles;  ///< These have a changed triangle within their reach. They may repeat.
  std::vector<Bounds> boxes;     ///< These hold the changed triangles.
};

class TiledLevel : private TriangleIndex {
 public:
  /// A tile lists the triangles within `reach` metres of it. `settings` must outlive this.
  TiledLevel(const Settings& settings, float reach) : TriangleIndex(reach), settings_(settings), art_(settings) {}

  /// Throws a `Failure`, and changes nothing, if the mesh is malformed or past a limit.
  void add(Mesh mesh, Change* change = nullptr);
  /// Adds a whole level on every thread. After a `Failure`, this level must not be used.
  void addAll(std::vector<Mesh> meshes, const Workers& workers);
  /// Gives the object's meshes back.
  std::vector<Mesh> remove(std::string_view object, Change& change);

  using TriangleIndex::countNear;
  using TriangleIndex::near;
  using TriangleIndex::ownHash;
  using TriangleIndex::reachHash;
  using TriangleIndex::tiles;
  using TriangleIndex::within;

  const Art& art() const { return art_; }
  const Overlays& overlays() const { return overlays_; }

  /// Adds the object's names, and the object itself if it can be destroyed, dug or opened; or takes it out if it is
  /// gone.
  void describe(NameId object, Catalogue& catalogue) const;
  Catalogue catalogue() const;
  /// The object must be in the level.
  const std::string& nameOf(NameId object) const { return meshes_.find(object)->second.mesh.object; }
  /// Returns none for an object that is not in the level.
  std::vector<const Mesh*> meshesOf(NameId object) const;
  /// The part with these names if it has tags or favour for its points, or else null.
  const ClassedPart* markedPart(NameId object, NameId material) const;

  /// The objects that rules left out.
  std::vector<std::string> ignoredObjects() const;
  /// How many objects have a mesh that was guessed to be of each kind, but for plain solids.
  std::map<std::string, std::size_t> countGuesses() const;
  const Settings& settings() const { return settings_; }
  Bounds bounds() const;
  Level level() const;

 private:
  void checkAgainstLimits(const TiledMesh& tiled) const { checkLimits(tiled, 2 * kTileSize + reach(), countTiles()); }
  void enrol(TiledMesh& tiled, Change* change = nullptr);
  void noteTilesUnder(const Bounds& overlay, Change& change) const;

  const Settings& settings_;
  Art art_;
  std::multimap<NameId, TiledMesh> meshes_;  ///< They are kept by their object.
  std::map<std::pair<NameId, NameId>, const ClassedPart*> markedParts_;
  Overlays overlays_;
  std::size_t nextSerial_ = 0;
};

}  // namespace coverbake::baker
