#include "core/bytes.hpp"

namespace coverbake::inline core {
namespace {

constexpr unsigned kVarintBits = 7;
constexpr std::uint8_t kVarintMore = 0x80;

}  // namespace

void ByteWriter::putVarint(std::uint64_t value) {
  for (; value >= kVarintMore; value >>= kVarintBits) bytes_.push_back(static_cast<std::byte>(value | kVarintMore));
  bytes_.push_back(static_cast<std::byte>(value));
}

void ByteWriter::putText(std::string_view text) {
  putVarint(text.size());
  putBytes(std::as_bytes(std::span(text)));
}

void ByteWriter::putBytes(std::span<const std::byte> bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }

float ByteReader::getFloat(float low, float high) {
  const auto value = get<float>();
  return require(value >= low && value <= high) ? value : 0;
}

Vec3 ByteReader::getVec3(float limit) {
  return {getFloat(-limit, limit), getFloat(-limit, limit), getFloat(-limit, limit)};
}

std::uint64_t ByteReader::getVarint(std::uint64_t most) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; require(shift < std::numeric_limits<std::uint64_t>::digits); shift += kVarintBits) {
    const auto byte = get<std::uint8_t>();
    value |= static_cast<std::uint64_t>(byte % kVarintMore) << shift;
    if (byte < kVarintMore) break;
  }
  return require(value <= most) ? value : 0;
}

std::size_t ByteReader::getCount(std::size_t itemSize) {
  const std::uint64_t count = getVarint();
  return require(count <= rest_.size() / itemSize) ? static_cast<std::size_t>(count) : 0;
}

std::string_view ByteReader::getText() {
  const auto bytes = getBytes(getCount(1));
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace coverbake::inline core
