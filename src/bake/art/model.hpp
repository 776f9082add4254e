// A model is a detailed mesh that is placed many times. It is simplified, given its trees and stored just once.
#pragma once

#include "core/affine.hpp"
#include "tiles/triangle.hpp"

namespace coverbake::baker {

struct Model {
  /// A few triangles that lie together.
  struct Cluster {
    Bounds bounds;
    std::size_t first = 0, end = 0;
  };

  std::vector<std::array<Vec3, 3>> triangles;  ///< In metres from the model's middle, at about its usual size.
  std::vector<Cluster> clusters;
  std::uint64_t hash = 0;    ///< Of the triangles, whatever their order.
  bool isScattered = false;  ///< It is many separate scraps that face every way, as a crown of leaves is.
};

struct PlacedModel {
  const Model* model = nullptr;
  Affine transform;
  const ClassedPart* part = nullptr;
  Bounds bounds;  ///< They may be loose.

  Triangle triangle(std::size_t index) const { return {transform.ofTriangle(model->triangles[index]), part}; }

  /// Visits the triangles of each cluster whose box `isWanted`.
  template <class IsWanted, class Visit>
  void forEachTriangle(const IsWanted& isWanted, const Visit& visit) const {
    if (!isWanted(bounds)) return;
    for (const auto& [box, first, end] : model->clusters)
      for (std::size_t i = isWanted(transform.ofBox(box)) ? first : end; i < end; ++i) visit(triangle(i));
  }
};

/// Some of a level's geometry.
struct Scenery {
  std::vector<Triangle> triangles;
  std::vector<PlacedModel> models;

  /// Visits all the plain triangles, and those of the models that may reach into the region.
  template <class Visit>
  void forEachTriangle(const Bounds& region, const Visit& visit) const {
    for (const Triangle& triangle : triangles) visit(triangle);
    for (const PlacedModel& placed : models)
      placed.forEachTriangle([&](const Bounds& box) { return box.overlaps(region); }, visit);
  }
};

}  // namespace coverbake::baker
