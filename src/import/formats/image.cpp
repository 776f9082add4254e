#include "formats/image.hpp"

#include <stb_image.h>

#include <memory>

#include "limits.hpp"

namespace coverbake::importer {
namespace {

template <class Sample>
using Pixels = std::unique_ptr<Sample, decltype(&stbi_image_free)>;

const stbi_uc* dataOf(std::string_view bytes) { return reinterpret_cast<const stbi_uc*>(bytes.data()); }
int sizeOf(std::string_view bytes) { return static_cast<int>(bytes.size()); }

/// A header that stb_image cannot read is left for the decoder to refuse.
bool isTooLarge(std::string_view bytes) {
  int columns = 0, rows = 0, channels = 0;
  return stbi_info_from_memory(dataOf(bytes), sizeOf(bytes), &columns, &rows, &channels) != 0 &&
         static_cast<std::size_t>(columns) * static_cast<std::size_t>(std::abs(rows)) > kMaxImagePixels;
}

}  // namespace

std::optional<Plane<std::uint8_t>> decodeChannel(std::string_view bytes, Source::AlphaMap::Channel channel) {
  using Channel = Source::AlphaMap::Channel;
  if (isTooLarge(bytes)) return std::nullopt;
  int columns = 0, rows = 0, channels = 0;
  const Pixels<stbi_uc> pixels(
      stbi_load_from_memory(dataOf(bytes), sizeOf(bytes), &columns, &rows, &channels, STBI_rgb_alpha), stbi_image_free);
  if (!pixels || columns <= 0 || rows <= 0) return std::nullopt;

  Plane<std::uint8_t> plane{static_cast<std::size_t>(columns), static_cast<std::size_t>(rows)};
  const auto take = [&](std::size_t offset) {
    plane.samples.resize(plane.columns * plane.rows);
    for (std::size_t i = 0; i < plane.samples.size(); ++i) plane.samples[i] = pixels.get()[STBI_rgb_alpha * i + offset];
  };
  const bool hasAlpha = channels == STBI_grey_alpha || channels == STBI_rgb_alpha;
  constexpr std::size_t kRed = 0, kAlpha = 3;
  take(channel == Channel::alpha || (channel == Channel::alphaOrRed && hasAlpha) ? kAlpha : kRed);
  return plane;
}

std::optional<Plane<std::uint16_t>> decodeHeights(std::string_view bytes) {
  if (isTooLarge(bytes) || stbi_is_16_bit_from_memory(dataOf(bytes), sizeOf(bytes)) == 0) return std::nullopt;
  int columns = 0, rows = 0, channels = 0;
  const Pixels<stbi_us> pixels(
      stbi_load_16_from_memory(dataOf(bytes), sizeOf(bytes), &columns, &rows, &channels, STBI_grey), stbi_image_free);
  if (!pixels) return std::nullopt;
  Plane<std::uint16_t> plane{static_cast<std::size_t>(columns), static_cast<std::size_t>(rows)};
  plane.samples.assign(pixels.get(), pixels.get() + plane.columns * plane.rows);
  return plane;
}

}  // namespace coverbake::importer
