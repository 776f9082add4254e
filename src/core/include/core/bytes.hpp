// Little-endian values to and from bytes.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "coverbake/math.hpp"

namespace coverbake::inline core {

/// An integer, a float or an enum. Not a bool, for which most bytes are no value.
template <class T>
concept Scalar = (std::is_arithmetic_v<T> || std::is_enum_v<T>)&&!std::is_same_v<T, bool>;

/// XXH3, 64 bits.
std::uint64_t checksum(std::span<const std::byte> bytes);

class ByteWriter {
 public:
  template <Scalar T>
  void put(T value) {
    auto raw = std::bit_cast<std::array<std::byte, sizeof(T)>>(value);
    if constexpr (std::endian::native == std::endian::big) std::reverse(raw.begin(), raw.end());
    putBytes(raw);
  }
  void put(Vec3 v) {
    for (const float part : {v.x, v.y, v.z}) put(part);
  }

  /// LEB128: seven bits a byte, lowest first.
  void putVarint(std::uint64_t value);
  /// A varint whose lowest bit is the sign, so that small numbers of either sign are short.
  void putSigned(std::int64_t value) {
    putVarint(static_cast<std::uint64_t>(value) << 1U ^ static_cast<std::uint64_t>(value < 0 ? -1 : 0));
  }
  /// Writes the text's length, and then its bytes.
  void putText(std::string_view text);
  void putBytes(std::span<const std::byte> bytes);

  void reserve(std::size_t size) { bytes_.reserve(size); }
  std::size_t size() const { return bytes_.size(); }
  std::span<const std::byte> bytes() const { return bytes_; }
  std::vector<std::byte> take() { return std::move(bytes_); }

 private:
  std::vector<std::byte> bytes_;
};

/// Once anything has failed, `ok` stays false and every read gives zero or nothing. So check once, at the end.
class ByteReader {
 public:
  explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  template <Scalar T>
  T get() {
    std::array<std::byte, sizeof(T)> raw{};
    const auto bytes = getBytes(sizeof(T));
    if (!bytes.empty()) std::memcpy(raw.data(), bytes.data(), sizeof(T));
    if constexpr (std::endian::native == std::endian::big) std::reverse(raw.begin(), raw.end());
    return std::bit_cast<T>(raw);
  }

  /// Fails unless the value is from `low` to `high`, which a NaN never is.
  float getFloat(float low, float high);
  /// Fails unless every part is within `limit` of zero.
  Vec3 getVec3(float limit = std::numeric_limits<float>::max());
  std::uint64_t getVarint(std::uint64_t most = std::numeric_limits<std::uint64_t>::max());
  /// Fails unless the value is within `limit` of zero.
  std::int64_t getSigned(std::uint32_t limit) {
    const auto folded = static_cast<std::int64_t>(getVarint(2 * std::uint64_t{limit}));
    return folded % 2 == 0 ? folded / 2 : -(folded + 1) / 2;
  }
  /// A varint that counts items of at least `itemSize` bytes. Fails if they cannot all follow, so it is safe to
  /// allocate for.
  std::size_t getCount(std::size_t itemSize);
  std::string_view getText();

  std::span<const std::byte> getBytes(std::size_t size) {
    if (!require(size <= rest_.size())) return {};
    const auto bytes = rest_.first(size);
    rest_ = rest_.subspan(size);
    return bytes;
  }

  /// Fails unless `condition` holds. Gives `ok`.
  bool require(bool condition) {
    if (!condition) {
      ok_ = false;
      rest_ = {};
    }
    return ok_;
  }

  bool ok() const { return ok_; }
  std::size_t left() const { return rest_.size(); }
  /// Whether all went well and no byte is left.
  bool done() const { return ok_ && rest_.empty(); }

 private:
  std::span<const std::byte> rest_;
  bool ok_ = true;
};

}  // namespace coverbake::inline core
