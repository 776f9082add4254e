// Small things done to names, paths and the text of files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace coverbake::importer {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// ASCII letters only, so that the result does not depend on the locale.
std::string lowered(std::string_view text);
std::string_view trimmed(std::string_view text);

/// A finite number that is the whole of `text`. It may have a plus sign, or a decimal comma.
std::optional<float> parseNumber(std::string_view text);

/// Enough of `text` to know it by, in quotes and on one line.
std::string excerpt(std::string_view text);

/// How many letters must be added, dropped or replaced to turn one into the other.
std::size_t editDistance(std::string_view a, std::string_view b);

/// The word that takes the fewest edits to reach from `word`.
std::string_view nearest(std::string_view word, std::span<const std::string_view> words);

/// The number in up to eight bytes.
std::uint64_t littleEndian(std::string_view bytes);

/// How deep the brackets and braces go in JSON, outside its strings.
std::size_t bracketDepth(std::string_view json);

/// What an exception of nlohmann/json says, without its class and number.
std::string_view withoutJsonPrefix(std::string_view message);

void appendUtf8(std::string& text, char32_t code);
std::string toUtf8(const std::filesystem::path& path);
std::filesystem::path fromUtf8(std::string_view text);

/// A text file's bytes as UTF-8, without a byte order mark, with "\n" for any "\r" that ends a line alone.
std::string decodeText(std::string bytes);

}  // namespace coverbake::importer
