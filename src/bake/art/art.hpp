// Makes a mesh cost what its shape does, rather than what its triangles do.
#pragma once

#include <map>

#include "art/model.hpp"
#include "classify/classify.hpp"
#include "core/occluder_codec.hpp"
#include "core/world_data.hpp"
#include "tiles/tiled_mesh.hpp"

namespace coverbake::baker {

/// It keeps the models, so it must outlive the meshes that it has lightened.
class Art {
 public:
  explicit Art(const Settings& settings);

  /// Makes each detailed instance a placed model, and simplifies any other mesh where it is dense.
  void lighten(std::span<TiledMesh* const> meshes, const ForEach& forEach);

  /// What the file calls a model. There is none if nothing of it is large enough to stop sight.
  std::optional<ModelId> idOf(const Model& model) const;
  /// Joins a column's packed bytes to the models that they name.
  std::shared_ptr<const Occluders> withModels(Vector<std::byte> packed) const;

 private:
  /// A geometry, and the power of two that brings it to about the size at which it is placed.
  using ModelKey = std::pair<std::shared_ptr<const Geometry>, int>;

  void placeModels(std::span<TiledMesh* const> meshes, const ForEach& forEach);

  float tolerance_;
  std::map<ModelKey, Model> models_;
  std::map<const Model*, ModelId> ids_;
  std::map<ModelId, std::shared_ptr<const Occluders>> occluders_;
};

}  // namespace coverbake::baker
