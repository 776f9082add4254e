// Numbers in binary files. Every format here is little-endian, as is every machine that the baker runs on.
#pragma once

#include <bit>
#include <cstring>

namespace coverbake::importer {

static_assert(std::endian::native == std::endian::little);

/// The caller makes sure that there are enough bytes.
template <class T>
T loadNumber(const char* bytes) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

}  // namespace coverbake::importer
