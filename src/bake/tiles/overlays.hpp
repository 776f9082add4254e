// The meshes that stop neither bodies nor sight, but close the ground in them or give it a cost, as water does.
//
// They are kept apart from the level's other triangles, so that an ocean out to the horizon makes no tiles.
#pragma once

#include <map>

#include "tiles/tiled_mesh.hpp"

namespace coverbake::baker {

class Overlays {
 public:
  /// The mesh must stay where it is until it is removed. Both give its bounds, which are empty if it is no overlay.
  Bounds add(const TiledMesh& tiled);
  Bounds remove(const TiledMesh& tiled);

  /// The triangles over a region, measured from `origin`, in an order that depends only on what they are.
  std::vector<Triangle> over(const Bounds& region, Vec3 origin) const;

 private:
  struct Sheet {
    std::vector<Triangle> triangles;  ///< From west to east, by their western ends.
    Bounds bounds;
    float widest = 0;  ///< The most metres that one of them spans from west to east.
  };

  std::map<const TiledMesh*, Sheet> sheets_;
};

}  // namespace coverbake::baker
