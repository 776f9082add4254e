// Turns an FBX file's materials and textures into those of a `Source`, each when it is first used.
#pragma once

#include "formats/fbx/objects.hpp"
#include "formats/source.hpp"

namespace coverbake::importer {

class FbxMaterials {
 public:
  struct Use {
    std::size_t index = 0;                  ///< Into the source's materials.
    std::optional<std::string_view> uvSet;  ///< It is set if the material has an alpha map. The name may be empty.
  };

  /// `source` and `document` must outlive this.
  FbxMaterials(Source& source, const FbxRecord& document, bool isText)
      : source_(source), document_(document), isText_(isText) {}

  /// A null `entry` gives the default material.
  const Use& use(const FbxObject* entry);

 private:
  bool readPhysicalTransparency(const FbxObject& entry, Source::Material& material, Use& use);
  Source::AlphaMap mapOf(const FbxObject& texture, Use& use);
  std::string embeddedImage(const FbxObject& texture, std::string_view name) const;

  Source& source_;
  const FbxRecord& document_;
  bool isText_;
  std::map<const FbxObject*, Use> uses_;
  std::map<const FbxObject*, std::size_t> images_;
};

}  // namespace coverbake::importer
