// The most that the readers take. Each is far above any real level's; docs/levels.md states them.
#pragma once

#include <cstddef>

namespace coverbake::importer {

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20U;

inline constexpr std::size_t kMaxLevelBytes = 1024 * kMebibyte;  // Of one file, and of its buffers once unpacked.
inline constexpr std::size_t kMaxTriangles = 50'000'000;         // Counting every instance.
inline constexpr std::size_t kMaxNodes = 1'000'000;              // Likewise.
inline constexpr std::size_t kMaxNesting = 256;                  // Assimp and nlohmann/json recurse this deep.
inline constexpr std::size_t kMaxPolygonCorners = 10'000;

inline constexpr std::size_t kMaxConfigBytes = 16 * kMebibyte;
inline constexpr std::size_t kMaxConfigNesting = 16;

}  // namespace coverbake::importer
