// A level's triangles, sorted into tiles, with a hash of what each tile can see. It can be edited in place.
#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "core/world_data.hpp"
#include "tiles/triangle.hpp"

namespace coverbake::baker {

struct TileCoordHash {
  std::size_t operator()(TileCoord tile) const {
    return static_cast<std::size_t>(static_cast<std::uint32_t>(tile.x)) * 0x9e3779b1U +
           static_cast<std::uint32_t>(tile.z);
  }
};

/// The whole column of a tile.
inline Bounds columnOf(TileCoord tile) {
  return {cornerOf(tile) - kUp * kMaxCoordinate, cornerOf({tile.x + 1, tile.z + 1}) + kUp * kMaxCoordinate};
}

/// What an edit touched.
struct Change {
  std::vector<TileCoord> tiles;  ///< Those with a changed triangle within their reach. May repeat.
  std::vector<Bounds> boxes;     ///< Round the changed triangles.
};

/// Throws a `Failure` if the mesh is malformed.
void checkMesh(const Mesh& mesh);

class TiledLevel {
 public:
  /// A tile lists the triangles within `reach` metres of it. `settings` must outlive this.
  TiledLevel(const Settings& settings, float reach) : settings_(settings), reach_(reach) {}

  /// Throws a `Failure`, and changes nothing, if the mesh is malformed or past a limit.
  void add(Mesh mesh, Change* change = nullptr);
  /// Gives the object's meshes back.
  std::vector<Mesh> remove(std::string_view object, Change& change);

  /// Those that have a triangle within reach, sorted.
  std::vector<TileCoord> tiles() const;
  /// Of the triangles within reach of a tile, and of those in it. 0 for none. Their order does not matter.
  std::uint64_t reachHash(TileCoord tile) const;
  std::uint64_t ownHash(TileCoord tile) const;

  /// The triangles within reach of a tile, measured from its corner, in an order that depends only on what they are.
  std::vector<Triangle> near(TileCoord tile) const;
  std::size_t countNear(TileCoord tile) const;
  /// The triangles whose bounds overlap `region`, and a quick estimate of their number.
  std::vector<Triangle> within(const Bounds& region) const;
  std::size_t roughCount(const Bounds& region) const;

  /// Adds the object's names, and the object itself if it can be destroyed or dug; or takes it out if it is gone.
  void describe(NameId object, Catalogue& catalogue) const;
  Catalogue catalogue() const;
  /// Of an object that is in the level.
  const std::string& nameOf(NameId object) const { return pieces_[piecesByObject_.find(object)->second]->mesh.object; }
  /// Returns none for an object that is not in the level.
  std::vector<const Mesh*> meshesOf(NameId object) const;
  std::vector<std::string> ignoredObjects() const;
  Bounds bounds() const;
  Level level() const;

 private:
  struct Piece {
    Mesh mesh;
    Part part;
    Bounds bounds;
  };
  enum Placing : std::uint32_t { kNearby, kWhollyInside, kPartlyInside };
  struct Reference {
    std::uint32_t piece;
    std::uint32_t triangle : 30;
    std::uint32_t placing : 2;
  };
  struct Cell {
    std::vector<Reference> triangles;
    std::uint64_t reachHash = 0, ownHash = 0;
  };

  Triangle triangle(std::uint32_t piece, std::uint32_t index) const;
  template <class Visit>
  void forEachPlacing(std::uint32_t piece, const Visit& visit) const;
  template <class Visit>
  void forEachCell(const Bounds& region, const Visit& visit) const;

  const Settings& settings_;
  float reach_;
  std::vector<std::unique_ptr<Piece>> pieces_;  ///< Null where one was removed.
  std::vector<std::uint32_t> freePieces_;
  std::multimap<NameId, std::uint32_t> piecesByObject_;
  std::unordered_map<TileCoord, Cell, TileCoordHash> cells_;
};

}  // namespace coverbake::baker
