// Reads the bodies and shapes of OMI_physics_body, which Godot writes, of the older OMI_collider, and of
// KHR_physics_rigid_bodies.
#pragma once

#include "formats/gltf/meshes.hpp"

namespace coverbake::importer {

class GltfPhysics {
 public:
  /// All three must outlive this.
  GltfPhysics(const tinygltf::Model& model, GltfMeshes& meshes, Source& source)
      : model_(model), meshes_(meshes), source_(source) {}

  /// The kind of body that the node itself is.
  Source::Node::Body bodyOf(const tinygltf::Node& node) const;

  /// Nodes for the shapes of a node's collider and of its trigger. Their transforms lead into that node's space.
  std::vector<Source::Node> shapesOf(const tinygltf::Node& node);

 private:
  using Kind = Source::Node::Kind;
  using Shapes = std::vector<Source::Node>;

  Extension olderCollider(const tinygltf::Node& node) const;
  void addListedShape(const Extension& entry, Kind kind, bool isOmi, Shapes& shapes);
  void addGeometry(const Extension& geometry, Kind kind, Shapes& shapes);
  void addMeshesUnder(int node, const glm::dmat4& transform, std::size_t depth, Shapes& shapes);
  std::size_t hullOf(std::span<const Source::Node> shapes);

  const tinygltf::Model& model_;
  GltfMeshes& meshes_;
  Source& source_;
  std::map<const tinygltf::Value*, std::vector<std::size_t>> listed_;  // Each listed shape is made only once.
  std::map<std::pair<int, int>, std::size_t> geometryHulls_;           // They are kept by their node and their mesh.
  std::size_t nodesVisited_ = 0;
};

}  // namespace coverbake::importer
