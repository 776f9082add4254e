// Small operations on names and numbers.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace coverbake::inline text {

/// Only ASCII letters change, so that the result does not depend on the locale.
std::string lowered(std::string_view text);
std::string_view trimmed(std::string_view text);

/// The words of `text`, which any of `separators` divide.
std::vector<std::string> split(std::string_view text, std::string_view separators);

/// The finite number that is the whole of `text`. It may have a plus sign, and its decimal mark is a point.
std::optional<float> parseNumber(std::string_view text);

/// Enough of `text` to know it by, in quotes and on one line.
std::string excerpt(std::string_view text);

/// How many letters must be added, dropped or replaced to turn one word into the other.
std::size_t editDistance(std::string_view a, std::string_view b);

/// The one of `keys`, which is not empty, that `typed` was most likely meant to be.
std::string_view nearestKey(std::string_view typed, std::span<const std::string_view> keys);

}  // namespace coverbake::inline text
