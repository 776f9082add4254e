// Bytes and paths as UTF-8, which all text in coverbake is.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace coverbake::inline text {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Replaces each byte sequence that is not UTF-8 with U+FFFD.
std::string validUtf8(std::string_view bytes);

/// Takes one character off the front of `text`, which is not empty. A byte that is not UTF-8 gives U+FFFD.
char32_t takeCharacter(std::string_view& text);
void appendUtf8(std::string& text, char32_t character);

/// A text file as UTF-8, without its byte order mark. It is UTF-16 only if that mark says so. A line that ended in "\r"
/// alone ends in "\n".
std::string decodeText(std::string bytes);

std::string toUtf8(const std::filesystem::path& path);
std::filesystem::path fromUtf8(std::string_view text);

}  // namespace coverbake::inline text
