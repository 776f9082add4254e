// The runtime's own XXH3, with the reference implementation as its oracle.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <catch2/catch.hpp>
#include <random>

#include "core/bytes.hpp"

TEST_CASE("the checksum is XXH3 at every length") {
  // The hash changes its method at 16, 128 and 240 bytes, and then works in blocks of 1,024.
  constexpr std::size_t kLongest = 3200;
  std::mt19937 engine(1);
  std::vector<std::byte> bytes(kLongest);
  for (std::byte& byte : bytes) byte = static_cast<std::byte>(engine());
  std::vector<std::size_t> wrongLengths;
  for (std::size_t size = 0; size <= kLongest; ++size)
    if (coverbake::checksum(std::span(bytes).first(size)) != XXH3_64bits(bytes.data(), size))
      wrongLengths.push_back(size);
  CHECK(wrongLengths.empty());
}
