// The most that the readers take, and how they refuse a file. docs/levels.md states the limits.
#pragma once

#include <cstddef>

#include "text/file.hpp"

namespace coverbake::importer {

inline constexpr std::size_t kMaxTriangles = 50'000'000;  // Every instance counts, but nothing that is ignored.
inline constexpr std::size_t kMaxNodes = 1'000'000;       // Every instance counts.
inline constexpr std::size_t kMaxMeshes = 4 * kMaxNodes;  // An object has a mesh for each of its materials.
inline constexpr std::size_t kMaxNesting = 256;           // The readers and their libraries recurse this deep.
inline constexpr std::size_t kMaxPolygonCorners = 10'000;
inline constexpr std::size_t kMaxImagePixels = std::size_t{16'384} * 16'384;
inline constexpr std::size_t kMaxConfigBytes = 16 * kMebibyte;

/// Throws "<file> is past the limit of <limit> <things>" if `count` is more than that.
void checkLimit(const std::filesystem::path& file, std::size_t count, std::size_t limit, std::string_view things);

/// Throws "<file> is damaged: <why>".
[[noreturn]] void refuseDamaged(const std::filesystem::path& file, std::string_view why);

}  // namespace coverbake::importer
