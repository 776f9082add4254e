// Reading a file whole.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace coverbake::inline text {

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20U;
inline constexpr std::size_t kMaxFileBytes = 1024 * kMebibyte;

/// Throws a `Failure` if `file` cannot be read or has more than `maxBytes`.
std::string readFile(const std::filesystem::path& file, std::size_t maxBytes = kMaxFileBytes);

/// Whether `bytes` are the pointer that Git LFS leaves in place of a file.
inline bool isLfsPointer(std::string_view bytes) { return bytes.starts_with("version https://git-lfs"); }

/// Throws a `Failure` with this code if they are.
void refuseLfsPointer(std::string code, const std::filesystem::path& file, std::string_view bytes);

/// Throws a `Failure` that blames the input, and says "<file> <what>".
[[noreturn]] void refuseFile(std::string code, const std::filesystem::path& file, std::string_view what,
                             std::string help);

}  // namespace coverbake::inline text
