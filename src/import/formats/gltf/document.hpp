// A glTF file's description of its scene, as tinygltf parses it.
#pragma once

#include <tiny_gltf.h>

#include "formats/source.hpp"
#include "limits.hpp"

namespace coverbake::importer {

/// A primitive's indices are kept among its attributes under this name. tinygltf refuses them anywhere else if they are
/// sparse or compressed.
inline constexpr const char* kIndicesAttribute = "indices";

struct GltfDocument {
  /// Where a buffer's or an image's bytes are.
  struct Blob {
    std::string uri;
    int bufferView = -1;
    std::size_t byteLength = 0;
  };

  /// It has no buffers and no images. tinygltf would load all of them at once, and a bake needs few.
  tinygltf::Model model;
  std::vector<Blob> buffers, images;
  std::string_view binaryChunk;  ///< It points into the bytes of a GLB file.
};

GltfDocument parseGltf(const std::filesystem::path& file, std::string_view bytes);

/// A translation, a rotation and a scale as one matrix. Each of the three may be null.
glm::dmat4 composeTransform(const double* translation, const double* rotation, const double* scale);
glm::dmat4 localTransform(const tinygltf::Node& node);

/// An item of one of the document's lists. Throws a `Failure` if there is no such item.
template <class Item>
const Item& itemAt(const std::filesystem::path& file, const std::vector<Item>& items, int index, const char* what) {
  if (index < 0 || index >= std::ssize(items))
    refuseDamaged(file, std::string("it names ") + what + " that does not exist");
  return items[static_cast<std::size_t>(index)];
}

/// A value in an extension's JSON. Whatever is missing reads as empty, so lookups can be chained.
class Extension {
 public:
  Extension(const tinygltf::ExtensionMap& extensions, const std::string& name);

  explicit operator bool() const { return value_ != nullptr; }
  Extension operator[](const std::string& key) const;
  Extension item(int index) const;
  /// Two lookups give the same address if they found the same value.
  const tinygltf::Value* address() const { return value_; }

  double number(double otherwise) const {
    return *this && value_->IsNumber() ? value_->GetNumberAsDouble() : otherwise;
  }
  bool truth(bool otherwise) const { return *this && value_->IsBool() ? value_->Get<bool>() : otherwise; }
  std::string text() const { return *this && value_->IsString() ? value_->Get<std::string>() : std::string(); }

  /// A count or an offset, which is 0 if it is missing, and small enough to multiply by another.
  std::size_t size() const;
  /// An index, which is -1 if it is missing.
  int index() const { return *this ? static_cast<int>(std::min(size(), kMaxFileBytes)) : -1; }

 private:
  explicit Extension(const tinygltf::Value* value) : value_(value) {}

  const tinygltf::Value* value_;
};

}  // namespace coverbake::importer
