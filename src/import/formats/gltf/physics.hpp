// Reads the colliders of OMI_physics_body, which Godot writes, and of KHR_physics_rigid_bodies.
#pragma once

#include "formats/gltf/meshes.hpp"

namespace coverbake::importer {

class GltfPhysics {
 public:
  /// All three must outlive this.
  GltfPhysics(const tinygltf::Model& model, GltfMeshes& meshes, Source& source)
      : model_(model), meshes_(meshes), source_(source) {}

  /// The submeshes of a node's collider, in the node's space. There are none if it has no collider, or only a trigger.
  std::vector<std::size_t> colliderOf(const tinygltf::Node& node);

 private:
  std::vector<std::size_t> shape(const std::string& extension, int index);
  std::vector<std::size_t> meshShape(int mesh, bool convex);

  const tinygltf::Model& model_;
  GltfMeshes& meshes_;
  Source& source_;
  std::map<std::pair<std::string, int>, std::vector<std::size_t>> shapes_;
  std::map<int, std::size_t> hulls_;
};

}  // namespace coverbake::importer
