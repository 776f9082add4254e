// Turns a glTF file's meshes into those of a `Source`, each when it is first used.
#pragma once

#include "formats/gltf/materials.hpp"

namespace coverbake::importer {

class GltfMeshes {
 public:
  /// All three must outlive this.
  GltfMeshes(const tinygltf::Model& model, GltfBuffers& buffers, Source& source)
      : model_(model), buffers_(buffers), source_(source), materials_(model, buffers, source) {}

  /// The submeshes of a mesh. One of only points and lines has none.
  const std::vector<std::size_t>& submeshesOf(int mesh);

  /// Adds a submesh that is the convex hull of `points`, and has no material.
  std::size_t addHull(std::vector<Vec3> points);

 private:
  void addPrimitive(const tinygltf::Primitive& primitive);

  const tinygltf::Model& model_;
  GltfBuffers& buffers_;
  Source& source_;
  GltfMaterials materials_;
  std::map<int, std::vector<std::size_t>> submeshes_;
  std::map<int, std::size_t> pools_;
  std::size_t triangles_ = 0;
};

}  // namespace coverbake::importer
