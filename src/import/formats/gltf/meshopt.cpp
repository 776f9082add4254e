#include "formats/gltf/meshopt.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace coverbake::importer {
namespace {

using Bytes = std::span<const std::uint8_t>;

constexpr std::uint8_t kVersion1Header = 0xa1;
constexpr std::size_t kGroupElements = 16;
constexpr std::size_t kMostBlockElements = 256;
constexpr std::size_t kMostBlockBytes = 8192;
constexpr std::size_t kLeastTailBytes = 24;
constexpr std::size_t kChannelBytes = 4;

// Two control bits say how a block stores the deltas of one byte of its elements. The other two values pack them.
constexpr unsigned kAllZero = 2;
constexpr unsigned kLiteral = 3;

/// The low four bits of a channel's mode say what its deltas are.
enum ChannelMode : unsigned { byteDifferences, wordDifferences, rotatedXor };

unsigned twoBitsAt(Bytes bits, std::size_t index) { return (bits[index / 4] >> (2 * (index % 4))) & 3U; }

/// Reads a stream from its front. Past its end, it gives zeros and remembers that.
class DeltaStream {
 public:
  explicit DeltaStream(Bytes bytes) : rest_(bytes) {}

  bool isWhole() const { return !isCutShort_ && rest_.empty(); }

  Bytes take(std::size_t size) {
    static constexpr std::array<std::uint8_t, kMostBlockElements> kZeros{};
    isCutShort_ = isCutShort_ || size > rest_.size();
    if (isCutShort_) return Bytes(kZeros).first(size);
    const Bytes taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }

  /// Reads one byte's deltas for `count` elements. `deltas` has room for whole groups.
  void readDeltas(unsigned control, std::size_t count, std::span<std::uint8_t> deltas) {
    constexpr std::array<unsigned, 5> kBitsPerDelta{0, 1, 2, 4, 8};
    std::ranges::fill(deltas, 0);
    if (control == kLiteral) std::ranges::copy(take(count), deltas.begin());
    if (control == kLiteral || control == kAllZero) return;
    const std::size_t groups = (count + kGroupElements - 1) / kGroupElements;
    const Bytes header = take((groups + 3) / 4);
    for (std::size_t group = 0; group < groups; ++group)
      readGroup(kBitsPerDelta[control + twoBitsAt(header, group)], deltas.subspan(group * kGroupElements));
  }

 private:
  /// A delta whose bits are all set stands for a whole byte that follows the group. Single bits start at the low end of
  /// their byte, and wider deltas at the high end.
  void readGroup(unsigned bits, std::span<std::uint8_t> deltas) {
    const Bytes packed = take(kGroupElements * bits / 8);
    const unsigned allSet = (1U << bits) - 1;
    for (std::size_t i = 0; bits > 0 && i < kGroupElements; ++i) {
      const std::size_t bit = i * bits % 8;
      const unsigned delta = (packed[i * bits / 8] >> (bits == 1 ? bit : 8 - bits - bit)) & allSet;
      deltas[i] = delta == allSet && bits < 8 ? take(1)[0] : static_cast<std::uint8_t>(delta);
    }
  }

  Bytes rest_;
  bool isCutShort_ = false;
};

/// The next value of a channel. Differences are zigzag-coded, and each wraps round within its own lane.
std::uint32_t applyDelta(std::uint32_t previous, std::uint32_t delta, unsigned mode) {
  if ((mode & 15U) == rotatedXor) return previous ^ std::rotr(delta, static_cast<int>(mode >> 4U));
  const unsigned laneBits = mode == wordDifferences ? 16 : 8;
  const std::uint32_t mask = (1U << laneBits) - 1;
  std::uint32_t next = 0;
  for (unsigned shift = 0; shift < 32; shift += laneBits) {
    const std::uint32_t coded = (delta >> shift) & mask;
    const std::uint32_t difference = (coded & 1U) != 0 ? ~(coded >> 1U) : coded >> 1U;
    next |= (((previous >> shift) + difference) & mask) << shift;
  }
  return next;
}

bool decodeVersion1(std::uint8_t* elements, std::size_t count, std::size_t stride, Bytes packed) {
  // The tail holds the element before the first, and then each channel's mode.
  const std::size_t channels = stride / kChannelBytes;
  const std::size_t tailBytes = std::max(stride + channels, kLeastTailBytes);
  if (packed.size() <= tailBytes) return false;
  const Bytes modes = packed.last(channels);
  if (std::ranges::any_of(modes, [](unsigned mode) { return mode > rotatedXor && (mode & 15U) != rotatedXor; }))
    return false;
  std::vector<std::uint32_t> previous(channels);
  std::memcpy(previous.data(), packed.last(stride + channels).data(), stride);

  DeltaStream stream(packed.subspan(1, packed.size() - 1 - tailBytes));
  const std::size_t blockElements =
      std::min(kMostBlockBytes / stride / kGroupElements * kGroupElements, kMostBlockElements);
  std::array<std::array<std::uint8_t, kMostBlockElements>, kChannelBytes> deltas{};
  for (std::size_t first = 0; first < count; first += blockElements) {
    const std::size_t inBlock = std::min(blockElements, count - first);
    const Bytes controls = stream.take(channels);
    for (std::size_t channel = 0; channel < channels; ++channel) {
      for (std::size_t byte = 0; byte < kChannelBytes; ++byte)
        stream.readDeltas(twoBitsAt(controls, kChannelBytes * channel + byte), inBlock, deltas[byte]);
      for (std::size_t i = 0; i < inBlock; ++i) {
        const auto delta =
            std::bit_cast<std::uint32_t>(std::array{deltas[0][i], deltas[1][i], deltas[2][i], deltas[3][i]});
        previous[channel] = applyDelta(previous[channel], delta, modes[channel]);
        std::memcpy(elements + (first + i) * stride + kChannelBytes * channel, &previous[channel], kChannelBytes);
      }
    }
  }
  return stream.isWhole();
}

}  // namespace

int decodeMeshoptVertices(void* destination, std::size_t count, std::size_t stride, const unsigned char* packed,
                          std::size_t size) {
  if (size == 0 || packed[0] != kVersion1Header)
    return meshopt_decodeVertexBuffer(destination, count, stride, packed, size);
  return decodeVersion1(static_cast<std::uint8_t*>(destination), count, stride, {packed, size}) ? 0 : 1;
}

void decodeMeshoptAlphas(std::string& colours, std::size_t stride) {
  const std::size_t componentBytes = stride / 4;
  const std::uint32_t opaque = (1U << (8 * componentBytes)) - 1;
  for (std::size_t at = stride - componentBytes; at < colours.size(); at += stride) {
    std::uint32_t coded = 0;
    std::memcpy(&coded, &colours[at], componentBytes);
    // The highest set bit only marks the precision. The bits under it are the alpha.
    const std::uint32_t largest = std::max(std::bit_floor(coded), 2U) - 1;
    const std::uint32_t alpha = (coded & largest) * opaque / largest;
    std::memcpy(&colours[at], &alpha, componentBytes);
  }
}

}  // namespace coverbake::importer
