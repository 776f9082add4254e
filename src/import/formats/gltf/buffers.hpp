// A glTF file's binary data. Only what is asked for is loaded and unpacked.
#pragma once

#include "formats/gltf/document.hpp"

namespace coverbake::importer {

class GltfBuffers {
 public:
  /// Both must outlive this. The side files that are read are listed in `source`.
  GltfBuffers(const GltfDocument& document, Source& source) : document_(document), source_(source) {}

  const tinygltf::Accessor& accessor(int index) const;

  /// A buffer view's bytes, unpacked if they are meshopt-compressed. They last as long as this does.
  std::string_view view(int index);

  /// An accessor's numbers, `width` to an element, however they are quantised, and whether or not it is sparse.
  std::vector<float> readFloats(int index, int width);
  std::vector<std::uint32_t> readIndices(int index);

  Source::Image readImage(int index);

 private:
  std::string_view buffer(int index);
  std::string_view slice(int index, std::size_t offset, std::size_t size);
  std::string unpackMeshopt(const Extension& compression);
  template <class Number>
  std::vector<Number> read(int index, int width);
  template <class Number>
  std::vector<Number> readElements(int viewIndex, std::size_t offset, std::size_t count, int width, int componentType);

  const GltfDocument& document_;
  Source& source_;
  std::map<int, std::string> loadedBuffers_, unpackedViews_;
  std::size_t unpackedBytes_ = 0;
};

/// Scales whole numbers into the range from -1 to 1, if the accessor says that they are normalised.
void normalise(std::vector<float>& values, const tinygltf::Accessor& accessor);

}  // namespace coverbake::importer
