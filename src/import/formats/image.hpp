// Decodes images: PNG with libpng, WebP with libwebp, and JPEG, TGA, BMP and PSD with stb_image.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "formats/source.hpp"

namespace coverbake::importer {

/// One channel of an image, row by row from the top.
template <class Sample>
struct Plane {
  std::size_t columns = 0, rows = 0;
  std::vector<Sample> samples;
};

/// The decoders throw this for an image that is damaged, or is not in a format that they read.
struct UnreadableImage {
  std::string why;  ///< It follows the image's name in a message, as "is damaged: bad checksum" does.
};

// Both also throw a `Failure` that names `file`, if the image is past the limit or memory cannot hold it.

/// An image without alpha is opaque.
Plane<std::uint8_t> decodeChannel(const std::filesystem::path& file, std::string_view bytes,
                                  Source::AlphaMap::Channel channel);

/// Takes only a PNG with 16 bits to a sample.
Plane<std::uint16_t> decodeHeights(const std::filesystem::path& file, std::string_view bytes);

}  // namespace coverbake::importer
