// Turns a glTF file's meshes and materials into those of a `Source`, each when it is first used.
#pragma once

#include <glm/mat3x3.hpp>

#include "formats/gltf/buffers.hpp"

namespace coverbake::importer {

class GltfMeshes {
 public:
  /// All three must outlive this.
  GltfMeshes(const tinygltf::Model& model, GltfBuffers& buffers, Source& source)
      : model_(model), buffers_(buffers), source_(source) {}

  /// The submeshes of a mesh. One of only points and lines has none.
  const std::vector<std::size_t>& submeshesOf(int mesh);

  /// Adds a submesh that is the convex hull of `points`, and has no material.
  std::size_t addHull(std::vector<Vec3> points);

 private:
  struct Material {
    std::size_t index = 0;    ///< Into the source's materials.
    std::string uvAttribute;  ///< It is empty unless the material has an alpha map.
    glm::mat3 uvTransform{1};
  };

  const Material& material(int index);
  void readTransparency(const tinygltf::Material& entry, Source::Material& described, Material& use);
  std::optional<Source::AlphaMap> readMap(int texture, int uvSet, const Extension& transform, Material& use);
  void addPrimitive(const tinygltf::Primitive& primitive);

  const tinygltf::Model& model_;
  GltfBuffers& buffers_;
  Source& source_;
  std::map<int, std::vector<std::size_t>> submeshes_;
  std::map<int, Material> materials_;
  std::map<int, std::size_t> images_, pools_;
  std::size_t triangles_ = 0;
};

}  // namespace coverbake::importer
