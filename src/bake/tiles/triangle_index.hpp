// Which triangles come within reach of each tile, with a hash of them.
#pragma once

#include <unordered_map>

#include "bake/parallel.hpp"
#include "core/tiles.hpp"
#include "tiles/tiled_mesh.hpp"

namespace coverbake::baker {

/// The whole column of a tile.
inline Bounds columnOf(TileCoord tile) {
  return {cornerOf(tile) - kUp * kMaxCoordinate, cornerOf({tile.x + 1, tile.z + 1}) + kUp * kMaxCoordinate};
}

struct TileCoordHash {
  std::size_t operator()(TileCoord tile) const {
    return static_cast<std::size_t>(static_cast<std::uint32_t>(tile.x)) * 0x9e3779b1U +
           static_cast<std::uint32_t>(tile.z);
  }
};

/// The area of a box from above, in tiles.
inline double tilesUnder(const Bounds& bounds) {
  return bounds.empty() ? 0 : (bounds.max.x - bounds.min.x) / kTileSize * (bounds.max.z - bounds.min.z) / kTileSize;
}

/// A tile lists a model or a small instance whole, and its triangles are placed only when they are asked for. So
/// instances cost little memory, and those that a bake never looks at cost no time. A tile lists any other mesh
/// triangle by triangle.
class TriangleIndex {
 public:
  explicit TriangleIndex(float reach) : reach_(reach) {}

  /// The mesh must stay where it is until it is removed. Both add the tiles that they touch to `touched`, if any.
  void add(const TiledMesh& tiled, std::vector<TileCoord>* touched);
  void remove(const TiledMesh& tiled, std::vector<TileCoord>& touched);

  /// Gives the same index as adding each mesh in turn, but uses every thread.
  void addAll(std::span<TiledMesh* const> meshes, const Workers& workers);

  float reach() const { return reach_; }
  std::size_t countTiles() const { return cells_.size(); }

  /// The tiles that have geometry within reach, sorted.
  std::vector<TileCoord> tiles() const;

  /// The hash of the geometry within reach of a tile, and of that in it. It is 0 for none, and order does not matter.
  std::uint64_t reachHash(TileCoord tile) const { return cellAt(tile).reachHash; }
  std::uint64_t ownHash(TileCoord tile) const { return cellAt(tile).ownHash; }

  /// What is within reach of a tile, measured from its corner, in an order that depends only on what it is.
  Scenery near(TileCoord tile) const;
  std::size_t countNear(TileCoord tile) const { return cellAt(tile).triangleCount; }

  /// The triangles and models whose bounds overlap `region`.
  Scenery within(const Bounds& region) const;

 private:
  enum Placing : std::uint32_t { kNearby, kWhollyInside, kPartlyInside };
  struct Reference {
    std::uint32_t triangle : 30;
    std::uint32_t placing : 2;
  };
  /// Some of one mesh's triangles in a cell. A whole instance has none listed.
  struct Run {
    const TiledMesh* tiled;
    std::vector<Reference> triangles;
  };
  struct Cell {
    std::vector<Run> runs;
    std::size_t triangleCount = 0;
    std::uint64_t reachHash = 0, ownHash = 0;
  };

  using Cells = std::unordered_map<TileCoord, Cell, TileCoordHash>;

  const Cell& cellAt(TileCoord tile) const;
  std::size_t roughCount(const Bounds& region) const;
  void hashGeometry(const TiledMesh& tiled);
  std::uint64_t hashOfWhole(const TiledMesh& tiled) const;
  void list(const TiledMesh& tiled, TriangleRange range, Cells& cells, std::vector<TileCoord>* touched) const;
  template <class Visit>
  void forEachTileOf(const Triangle& triangle, const Visit& visit) const;
  template <class Visit>
  void forEachListing(const TiledMesh& tiled, TriangleRange range, const Visit& visit) const;
  template <class Visit>
  void forEachCell(const Bounds& region, const Visit& visit) const;

  float reach_;
  Cells cells_;
  std::unordered_map<std::shared_ptr<const Geometry>, std::uint64_t> geometryHashes_;
};

}  // namespace coverbake::baker
