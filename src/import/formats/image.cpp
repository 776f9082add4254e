#include "formats/image.hpp"

#include <fmt/core.h>
#include <png.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <csetjmp>
#include <cstring>
#include <memory>

#include "limits.hpp"

namespace coverbake::importer {
namespace {

namespace fs = std::filesystem;
using Channel = Source::AlphaMap::Channel;

constexpr std::size_t kRgba = 4;

/// Whole pixels, row by row from the top.
struct Pixels {
  std::size_t columns = 0, rows = 0;
  bool hasAlpha = false;
  std::vector<std::uint8_t> bytes;
};

const std::uint8_t* dataOf(std::string_view bytes) { return reinterpret_cast<const std::uint8_t*>(bytes.data()); }

void checkPixels(const fs::path& file, std::size_t columns, std::size_t rows) {
  if (columns * rows > kMaxImagePixels)
    refuseFile("past-limit", file,
               fmt::format("has {} by {} pixels, which is past the limit of {} pixels", columns, rows, kMaxImagePixels),
               "export the image at a lower resolution");
}

[[noreturn]] void refuseForMemory(const fs::path& file) {
  refuseFile("out-of-memory", file, "is an image that needs more memory than there is",
             "export it at a lower resolution, or bake on a larger machine");
}

/// libpng checks every chunk's checksum, and that of the compressed stream.
class PngReader {
 public:
  explicit PngReader(std::string_view bytes)
      : rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, onError, [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, onRead);
  }
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;

  /// Gives 8-bit RGBA. With `asHeights`, it gives the file's own 16-bit channels, with the high byte first.
  Pixels read(const fs::path& file, bool asHeights) {
    guarded([&] {
      // Colour profiles and gamma must not change a sample, and are often faulty in ordinary files.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      png_read_info(png_, info_);
    });
    Pixels pixels{png_get_image_width(png_, info_), png_get_image_height(png_, info_),
                  (png_get_color_type(png_, info_) & PNG_COLOR_MASK_ALPHA) != 0 ||
                      png_get_valid(png_, info_, PNG_INFO_tRNS) != 0};
    checkPixels(file, pixels.columns, pixels.rows);
    if (asHeights && png_get_bit_depth(png_, info_) != 16) throw UnreadableImage{"does not have 16 bits to a sample"};

    int passes = 1;
    guarded([&] {
      if (asHeights) {
        png_set_benign_errors(png_, 0);  // A wrong checksum of the compressed stream counts as benign.
      } else {
        png_set_expand(png_);
        png_set_strip_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
      }
      passes = png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
    });
    const std::size_t rowBytes = png_get_rowbytes(png_, info_);
    pixels.bytes.resize(rowBytes * pixels.rows);
    guarded([&] {
      for (int pass = 0; pass < passes; ++pass)
        for (std::size_t row = 0; row < pixels.rows; ++row) png_read_row(png_, &pixels.bytes[row * rowBytes], nullptr);
      png_read_end(png_, nullptr);
    });
    return pixels;
  }

 private:
  /// libpng reports an error by a long jump, so `calls` must make nothing that has a destructor.
  template <class Calls>
  void guarded(const Calls& calls) {
    if (setjmp(png_jmpbuf(png_)) != 0) throw UnreadableImage{fmt::format("is damaged: {}", error_.data())};
    calls();
  }

  static void onError(png_structp png, png_const_charp message) {
    auto& error = static_cast<PngReader*>(png_get_error_ptr(png))->error_;
    std::strncpy(error.data(), message, error.size() - 1);
    png_longjmp(png, 1);
  }

  static void onRead(png_structp png, png_bytep to, std::size_t size) {
    std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (size > rest.size()) png_error(png, "it is cut short");
    std::memcpy(to, rest.data(), size);
    rest.remove_prefix(size);
  }

  std::string_view rest_;
  std::array<char, 128> error_{};
  png_structp png_;
  png_infop info_;
};

bool isPng(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

Pixels readWebp(const fs::path& file, std::string_view bytes) {
  WebPBitstreamFeatures features;
  if (WebPGetFeatures(dataOf(bytes), bytes.size(), &features) != VP8_STATUS_OK) throw UnreadableImage{"is damaged"};
  Pixels pixels{static_cast<std::size_t>(features.width), static_cast<std::size_t>(features.height),
                features.has_alpha != 0};
  checkPixels(file, pixels.columns, pixels.rows);
  pixels.bytes.resize(kRgba * pixels.columns * pixels.rows);
  if (WebPDecodeRGBAInto(dataOf(bytes), bytes.size(), pixels.bytes.data(), pixels.bytes.size(),
                         static_cast<int>(kRgba * pixels.columns)) == nullptr)
    throw UnreadableImage{"is damaged"};
  return pixels;
}

Pixels readWithStb(const fs::path& file, std::string_view bytes) {
  const auto size = static_cast<int>(bytes.size());
  int columns = 0, rows = 0, channels = 0;
  if (stbi_info_from_memory(dataOf(bytes), size, &columns, &rows, &channels) == 0)
    throw UnreadableImage{"is no PNG, WebP, JPEG, TGA, BMP or PSD image"};
  checkPixels(file, static_cast<std::size_t>(columns), static_cast<std::size_t>(std::abs(rows)));
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
      stbi_load_from_memory(dataOf(bytes), size, &columns, &rows, &channels, STBI_rgb_alpha), stbi_image_free);
  if (!decoded && stbi_failure_reason() == std::string_view("outofmem")) throw std::bad_alloc();
  if (!decoded || columns <= 0 || rows <= 0) throw UnreadableImage{"is damaged"};
  Pixels pixels{static_cast<std::size_t>(columns), static_cast<std::size_t>(rows),
                channels == STBI_grey_alpha || channels == STBI_rgb_alpha};
  pixels.bytes.assign(decoded.get(), decoded.get() + kRgba * pixels.columns * pixels.rows);
  return pixels;
}

Pixels readRgba(const fs::path& file, std::string_view bytes) {
  if (isPng(bytes)) return PngReader(bytes).read(file, false);
  if (bytes.starts_with("RIFF")) return readWebp(file, bytes);
  if (isLfsPointer(bytes)) throw UnreadableImage{"is a Git LFS pointer"};
  if (bytes.starts_with("DDS ") || bytes.starts_with("\xABKTX"))
    throw UnreadableImage{"is compressed for a graphics card, as DDS or KTX, and those are not read"};
  return readWithStb(file, bytes);
}

}  // namespace

Plane<std::uint8_t> decodeChannel(const fs::path& file, std::string_view bytes, Channel channel) try {
  const Pixels pixels = readRgba(file, bytes);
  if (channel == Channel::alphaOrRed) channel = pixels.hasAlpha ? Channel::alpha : Channel::red;
  Plane<std::uint8_t> plane{pixels.columns, pixels.rows};
  plane.samples.resize(plane.columns * plane.rows);
  for (std::size_t i = 0; i < plane.samples.size(); ++i)
    plane.samples[i] = pixels.bytes[kRgba * i + static_cast<std::size_t>(channel)];
  return plane;
} catch (const std::bad_alloc&) {
  refuseForMemory(file);
}

Plane<std::uint16_t> decodeHeights(const fs::path& file, std::string_view bytes) try {
  if (!isPng(bytes)) throw UnreadableImage{"is not a PNG image"};
  const Pixels pixels = PngReader(bytes).read(file, true);
  Plane<std::uint16_t> plane{pixels.columns, pixels.rows};
  plane.samples.resize(plane.columns * plane.rows);
  const std::size_t pixelBytes = pixels.bytes.size() / plane.samples.size();
  for (std::size_t i = 0; i < plane.samples.size(); ++i)
    plane.samples[i] = png_get_uint_16(&pixels.bytes[i * pixelBytes]);
  return plane;
} catch (const std::bad_alloc&) {
  refuseForMemory(file);
}

}  // namespace coverbake::importer
