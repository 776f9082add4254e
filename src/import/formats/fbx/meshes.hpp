// Turns an FBX file's meshes into those of a `Source`, each when it is first used.
#pragma once

#include "formats/fbx/materials.hpp"

namespace coverbake::importer {

class FbxMeshes {
 public:
  /// Both must outlive this.
  FbxMeshes(Source& source, FbxMaterials& materials) : source_(source), materials_(materials) {}

  /// The submeshes of a model. Models that share a geometry share its submeshes only if their materials are the same
  /// too.
  std::vector<std::size_t> submeshesOf(const FbxObject& model);

 private:
  using Materials = std::vector<const FbxObject*>;

  std::size_t pool(const FbxObject& geometry);
  std::vector<std::size_t> addSubmeshes(const FbxObject& geometry, const Materials& materials);

  Source& source_;
  FbxMaterials& materials_;
  std::map<const FbxObject*, std::size_t> pools_;
  std::map<std::pair<const FbxObject*, Materials>, std::vector<std::size_t>> submeshes_;
  std::size_t triangles_ = 0;
};

}  // namespace coverbake::importer
