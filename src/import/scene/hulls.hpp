// Engines keep only the vertices of a convex collision mesh, so its winding and its dents mean nothing.
#pragma once

#include "mesh/instance.hpp"
#include "scene/scene.hpp"

namespace coverbake::importer {

class Hulls {
 public:
  /// Replaces the object's meshes with one, which is their hull, or with `byPiece` the hull of each connected piece.
  void makeConvex(PlacedObject& object, bool byPiece);

 private:
  using Shared = std::shared_ptr<const Geometry>;

  std::map<std::tuple<Shared, bool, bool>, Shared> made_;  // Instances of one geometry share its hull.
};

}  // namespace coverbake::importer
