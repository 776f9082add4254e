// Turns an FBX file's geometry and materials into those of a `Source`, each when it is first used.
#pragma once

#include "formats/fbx/objects.hpp"
#include "formats/source.hpp"

namespace coverbake::importer {

class FbxMeshes {
 public:
  /// `source` must outlive this.
  explicit FbxMeshes(Source& source) : source_(source) {}

  /// The submeshes of a model. Models that share a geometry share its submeshes only if their materials are the same
  /// too.
  std::vector<std::size_t> submeshesOf(const FbxObject& model);

 private:
  using Materials = std::vector<const FbxObject*>;

  std::size_t material(const FbxObject* entry);
  std::size_t image(const FbxObject& texture);
  std::size_t pool(const FbxObject& geometry);
  std::vector<std::size_t> addSubmeshes(const FbxObject& geometry, const Materials& materials);

  Source& source_;
  std::map<const FbxObject*, std::size_t> materials_, images_, pools_;
  std::map<std::pair<const FbxObject*, Materials>, std::vector<std::size_t>> submeshes_;
  std::size_t triangles_ = 0;
};

}  // namespace coverbake::importer
