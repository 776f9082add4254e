// Decodes PNG, JPEG, TGA, BMP and PSD images, with stb_image.
#pragma once

#include <cstdint>
#include <optional>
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

/// Gives nothing if the image is damaged, too large or in another format. An image without alpha is opaque.
std::optional<Plane<std::uint8_t>> decodeChannel(std::string_view bytes, Source::AlphaMap::Channel channel);

/// Gives nothing unless the image has 16 bits to a sample.
std::optional<Plane<std::uint16_t>> decodeHeights(std::string_view bytes);

}  // namespace coverbake::importer
