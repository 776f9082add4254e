// A glTF file's binary data, gathered into one plain buffer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coverbake/math.hpp"

namespace coverbake::importer {

/// Copies the buffer views that are asked for, from wherever they are and however they are packed, into one buffer,
/// and points the document at it. What is never asked for, such as textures and normals, is never copied.
class GltfBuffers {
 public:
  /// `embedded` is a GLB's binary chunk. Both it and `document` must outlive this.
  GltfBuffers(const std::filesystem::path& file, nlohmann::json& document, std::string_view embedded);

  /// Keeps a buffer view, and gives its bytes, which are valid until the next call.
  std::string_view keepView(std::size_t view);

  /// Keeps an accessor of indices, each of which must be less than `vertices`.
  void keepIndices(std::size_t accessor, std::size_t vertices);

  /// An accessor's numbers, `width` to an element, however they are quantised.
  std::vector<float> readFloats(std::size_t accessor, std::size_t width);

  /// Keeps an accessor of positions, and makes it one of floats.
  void keepPositions(std::size_t accessor);

  /// Adds an accessor of positions or of indices, and gives its index.
  std::size_t addAccessor(std::span<const Vec3> positions);
  std::size_t addAccessor(std::span<const std::uint32_t> indices);

  /// The side files that were read.
  const std::vector<std::filesystem::path>& files() const { return files_; }

  /// The document and the kept views as a GLB file. This is the last call, as it gives the buffer away.
  std::string toGlb();

 private:
  std::string_view buffer(std::size_t index);
  std::string_view slice(const nlohmann::json& view);
  std::string unpack(const nlohmann::json& compression);
  std::string_view elements(const nlohmann::json& holder, std::size_t count, std::size_t size, std::size_t& stride);
  nlohmann::json store(std::span<const std::byte> bytes, int componentType, std::size_t width);
  void append(nlohmann::json& view, std::string_view bytes);

  const std::filesystem::path& file_;
  nlohmann::json& document_;
  std::string_view embedded_;
  std::vector<std::string> loaded_;  // By buffer.
  std::vector<bool> kept_;           // By view.
  std::string packed_;
  std::vector<std::filesystem::path> files_;
};

}  // namespace coverbake::importer
