// Turns a glTF file's materials and textures into those of a `Source`, each when it is first used.
#pragma once

#include "formats/gltf/buffers.hpp"

namespace coverbake::importer {

class GltfMaterials {
 public:
  struct Use {
    std::size_t index = 0;    ///< Into the source's materials.
    std::string uvAttribute;  ///< It is empty unless the material has an alpha map.
    bool usesVertexAlpha = false;
  };

  /// All three must outlive this.
  GltfMaterials(const tinygltf::Model& model, GltfBuffers& buffers, Source& source)
      : model_(model), buffers_(buffers), source_(source) {}

  /// An index below 0 gives the default material.
  const Use& use(int index);

 private:
  /// How a material refers to a texture.
  struct Reference {
    int texture = -1;
    int uvSet = 0;
    Extension transform;
  };

  static Reference referenceOf(const tinygltf::TextureInfo& info);
  static Reference referenceOf(const Extension& info);

  bool readTransmission(const tinygltf::Material& entry, Source::Material& material, Use& use);
  void readAlpha(const tinygltf::Material& entry, Source::Material& material, Use& use);
  std::optional<Source::AlphaMap> readMap(const Reference& reference, Source::AlphaMap map, Use& use);

  const tinygltf::Model& model_;
  GltfBuffers& buffers_;
  Source& source_;
  std::map<int, Use> uses_;
  std::map<int, std::size_t> images_;
};

}  // namespace coverbake::importer
