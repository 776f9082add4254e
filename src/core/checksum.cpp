// XXH3, with 64 bits and no seed, written from its specification. The file format names this hash, and the runtime may
// depend on nothing but the standard library. A test compares it with the reference implementation.
#include "core/bytes.hpp"

namespace coverbake::inline core {
namespace {

using Word = std::uint64_t;

constexpr std::array<std::uint8_t, 192> kSecret{
    0xb8, 0xfe, 0x6c, 0x39, 0x23, 0xa4, 0x4b, 0xbe, 0x7c, 0x01, 0x81, 0x2c, 0xf7, 0x21, 0xad, 0x1c, 0xde, 0xd4,
    0x6d, 0xe9, 0x83, 0x90, 0x97, 0xdb, 0x72, 0x40, 0xa4, 0xa4, 0xb7, 0xb3, 0x67, 0x1f, 0xcb, 0x79, 0xe6, 0x4e,
    0xcc, 0xc0, 0xe5, 0x78, 0x82, 0x5a, 0xd0, 0x7d, 0xcc, 0xff, 0x72, 0x21, 0xb8, 0x08, 0x46, 0x74, 0xf7, 0x43,
    0x24, 0x8e, 0xe0, 0x35, 0x90, 0xe6, 0x81, 0x3a, 0x26, 0x4c, 0x3c, 0x28, 0x52, 0xbb, 0x91, 0xc3, 0x00, 0xcb,
    0x88, 0xd0, 0x65, 0x8b, 0x1b, 0x53, 0x2e, 0xa3, 0x71, 0x64, 0x48, 0x97, 0xa2, 0x0d, 0xf9, 0x4e, 0x38, 0x19,
    0xef, 0x46, 0xa9, 0xde, 0xac, 0xd8, 0xa8, 0xfa, 0x76, 0x3f, 0xe3, 0x9c, 0x34, 0x3f, 0xf9, 0xdc, 0xbb, 0xc7,
    0xc7, 0x0b, 0x4f, 0x1d, 0x8a, 0x51, 0xe0, 0x4b, 0xcd, 0xb4, 0x59, 0x31, 0xc8, 0x9f, 0x7e, 0xc9, 0xd9, 0x78,
    0x73, 0x64, 0xea, 0xc5, 0xac, 0x83, 0x34, 0xd3, 0xeb, 0xc3, 0xc5, 0x81, 0xa0, 0xff, 0xfa, 0x13, 0x63, 0xeb,
    0x17, 0x0d, 0xdd, 0x51, 0xb7, 0xf0, 0xda, 0x49, 0xd3, 0x16, 0x55, 0x26, 0x29, 0xd4, 0x68, 0x9e, 0x2b, 0x16,
    0xbe, 0x58, 0x7d, 0x47, 0xa1, 0xfc, 0x8f, 0xf8, 0xb8, 0xd1, 0x7a, 0xd0, 0x31, 0xce, 0x45, 0xcb, 0x3a, 0x8f,
    0x95, 0x16, 0x04, 0x28, 0xaf, 0xd7, 0xfb, 0xca, 0xbb, 0x4b, 0x40, 0x7e,
};

constexpr std::array<Word, 3> kPrimes32{0x9e3779b1, 0x85ebca77, 0xc2b2ae3d};
constexpr std::array<Word, 5> kPrimes64{0x9e3779b185ebca87, 0xc2b2ae3d27d4eb4f, 0x165667b19e3779f9, 0x85ebca77c2b2ae63,
                                        0x27d4eb2f165667c5};
constexpr Word kLowHalf = 0xffff'ffff;
constexpr std::size_t kStripeBytes = 64, kStripesInBlock = 16;

template <class T = Word>
Word read(const std::uint8_t* bytes) {
  std::array<std::uint8_t, sizeof(T)> raw;
  std::memcpy(raw.data(), bytes, sizeof(T));
  if constexpr (std::endian::native == std::endian::big) std::reverse(raw.begin(), raw.end());
  return std::bit_cast<T>(raw);
}

Word read32(const std::uint8_t* bytes) { return read<std::uint32_t>(bytes); }
Word secret(std::size_t offset) { return read(&kSecret[offset]); }

Word reversed(Word word) {
  auto raw = std::bit_cast<std::array<std::uint8_t, sizeof(Word)>>(word);
  std::reverse(raw.begin(), raw.end());
  return std::bit_cast<Word>(raw);
}

/// The two halves of the 128-bit product, combined by exclusive or.
Word foldedProduct(Word a, Word b) {
  const Word crossed = (a >> 32U) * (b & kLowHalf);
  const Word middle = ((a & kLowHalf) * (b & kLowHalf) >> 32U) + (crossed & kLowHalf) + (a & kLowHalf) * (b >> 32U);
  return (a * b) ^ ((a >> 32U) * (b >> 32U) + (crossed >> 32U) + (middle >> 32U));
}

Word avalanche(Word hash) {
  hash = (hash ^ hash >> 37U) * 0x165667919e3779f9;
  return hash ^ hash >> 32U;
}

Word mix16(const std::uint8_t* bytes, std::size_t secretOffset) {
  return foldedProduct(read(bytes) ^ secret(secretOffset), read(bytes + 8) ^ secret(secretOffset + 8));
}

Word hashUpTo3(const std::uint8_t* bytes, std::size_t size) {
  Word hash = secret(56) ^ secret(64);
  if (size > 0) {
    const Word packed = Word{bytes[size - 1]} | size << 8U | Word{bytes[0]} << 16U | Word{bytes[size / 2]} << 24U;
    hash = packed ^ read32(&kSecret[0]) ^ read32(&kSecret[4]);
  }
  hash = (hash ^ hash >> 33U) * kPrimes64[1];
  hash = (hash ^ hash >> 29U) * kPrimes64[2];
  return hash ^ hash >> 32U;
}

Word hashUpTo8(const std::uint8_t* bytes, std::size_t size) {
  constexpr Word kMultiplier = 0x9fb21c651e98df25;
  Word hash = (read32(bytes + size - 4) | read32(bytes) << 32U) ^ secret(8) ^ secret(16);
  hash = (hash ^ std::rotl(hash, 49) ^ std::rotl(hash, 24)) * kMultiplier;
  hash = (hash ^ ((hash >> 35U) + size)) * kMultiplier;
  return hash ^ hash >> 28U;
}

Word hashUpTo16(const std::uint8_t* bytes, std::size_t size) {
  const Word low = read(bytes) ^ secret(24) ^ secret(32);
  const Word high = read(bytes + size - 8) ^ secret(40) ^ secret(48);
  return avalanche(size + reversed(low) + high + foldedProduct(low, high));
}

Word hashUpTo128(const std::uint8_t* bytes, std::size_t size) {
  Word hash = size * kPrimes64[0];
  for (std::size_t i = 0; 32 * i < size; ++i)
    hash += mix16(bytes + 16 * i, 32 * i) + mix16(bytes + size - 16 * (i + 1), 32 * i + 16);
  return avalanche(hash);
}

Word hashUpTo240(const std::uint8_t* bytes, std::size_t size) {
  Word hash = size * kPrimes64[0];
  for (std::size_t i = 0; i < 8; ++i) hash += mix16(bytes + 16 * i, 16 * i);
  hash = avalanche(hash);
  for (std::size_t i = 8; i < size / 16; ++i) hash += mix16(bytes + 16 * i, 16 * (i - 8) + 3);
  return avalanche(hash + mix16(bytes + size - 16, 119));
}

Word hashLong(const std::uint8_t* bytes, std::size_t size) {
  std::array<Word, 8> lanes{kPrimes32[2], kPrimes64[0], kPrimes64[1], kPrimes64[2],
                            kPrimes64[3], kPrimes32[1], kPrimes64[4], kPrimes32[0]};
  const auto accumulate = [&lanes](const std::uint8_t* stripe, std::size_t secretOffset) {
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
      const Word value = read(stripe + 8 * lane);
      const Word keyed = value ^ secret(secretOffset + 8 * lane);
      lanes[lane ^ 1U] += value;
      lanes[lane] += (keyed & kLowHalf) * (keyed >> 32U);
    }
  };
  const std::size_t lastKey = kSecret.size() - kStripeBytes;
  for (std::size_t stripe = 0; stripe < (size - 1) / kStripeBytes; ++stripe) {
    accumulate(bytes + stripe * kStripeBytes, 8 * (stripe % kStripesInBlock));
    if ((stripe + 1) % kStripesInBlock != 0) continue;
    for (std::size_t lane = 0; lane < lanes.size(); ++lane)
      lanes[lane] = (lanes[lane] ^ lanes[lane] >> 47U ^ secret(lastKey + 8 * lane)) * kPrimes32[0];
  }
  accumulate(bytes + size - kStripeBytes, lastKey - 7);

  Word hash = size * kPrimes64[0];
  for (std::size_t lane = 0; lane < lanes.size(); lane += 2)
    hash += foldedProduct(lanes[lane] ^ secret(11 + 8 * lane), lanes[lane + 1] ^ secret(19 + 8 * lane));
  return avalanche(hash);
}

}  // namespace

std::uint64_t checksum(std::span<const std::byte> bytes) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(bytes.data());
  const std::size_t size = bytes.size();
  if (size <= 3) return hashUpTo3(first, size);
  if (size <= 8) return hashUpTo8(first, size);
  if (size <= 16) return hashUpTo16(first, size);
  if (size <= 128) return hashUpTo128(first, size);
  return size <= 240 ? hashUpTo240(first, size) : hashLong(first, size);
}

}  // namespace coverbake::inline core
