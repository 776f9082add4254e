// Text for people, and names from levels made safe to show.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "coverbake/math.hpp"
#include "import/text.hpp"

namespace coverbake::app::inline support {

/// Takes one character off the front of `text`, which is not empty. A byte that is not part of valid UTF-8 is read as
/// Latin-1, which is what old exporters write, and which keeps different names different.
char32_t takeCharacter(std::string_view& text);

/// All of `text`, by that rule.
std::string validUtf8(std::string_view text);

/// Whether a character moves the cursor or reorders the line, rather than showing itself.
bool isControl(char32_t character);

/// Valid UTF-8 on one line: control characters become escapes such as `\n` and `\x1b`.
std::string printable(std::string_view text);

/// In UTF-8 and with forward slashes, on any system.
std::string toText(const std::filesystem::path& path);

/// With its dot, in lower case.
std::string extensionOf(const std::filesystem::path& path);

/// "4.00,0.00,-1.60", which can be pasted into an option.
std::string toText(Vec3 place);

/// "1 point", "12,345 points".
std::string counted(std::size_t count, std::string_view noun);
std::string withCommas(std::size_t count);

std::string base64(std::string_view bytes);
std::string joined(std::span<const std::string> parts, std::string_view separator);

/// The one of `known` that `word` is likely a misspelling of. Empty if there is none.
std::string_view nearestWord(std::string_view word, std::span<const std::string> known);

}  // namespace coverbake::app::inline support
