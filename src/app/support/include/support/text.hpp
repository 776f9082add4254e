// Text for people, and names from levels made safe to show.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "coverbake/math.hpp"
#include "text/utf8.hpp"

namespace coverbake::app::inline support {

/// Whether a character moves the cursor or reorders the line, rather than showing itself.
bool isControl(char32_t character);

/// Returns valid UTF-8 on one line, in which control characters become escapes such as `\n` and `\x1b`.
std::string printable(std::string_view text);

/// Spells a path in UTF-8 with forward slashes, on any system.
std::string toText(const std::filesystem::path& path);

/// Returns the extension with its dot, in lower case.
std::string extensionOf(const std::filesystem::path& path);

/// Spells a place as "4.00,0.00,-1.60", which can be pasted into an option.
std::string toText(Vec3 place);

/// Spells a count with its noun, as in "1 point" or "12,345 points".
std::string counted(std::size_t count, std::string_view noun);
std::string withCommas(std::size_t count);

std::string base64(std::string_view bytes);
std::string joined(std::span<const std::string> parts, std::string_view separator);

/// Returns the word of `known` that `word` probably misspells, or an empty string if none is close.
std::string_view nearestWord(std::string_view word, std::span<const std::string> known);

}  // namespace coverbake::app::inline support
