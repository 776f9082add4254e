#include "text/words.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "text/utf8.hpp"

namespace coverbake::inline text {
namespace {

constexpr std::size_t kExcerptBytes = 60;

}  // namespace

std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char& c : lower)
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  return lower;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> words;
  for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string_view::npos;) {
    words.emplace_back(text.substr(at, text.find_first_of(separators, at) - at));
    at += words.back().size();
  }
  return words;
}

std::optional<float> parseNumber(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;  // As a float, 1e-50 would be out of range instead of zero.
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end || !(std::abs(value) <= std::numeric_limits<float>::max())) return {};
  return static_cast<float>(value);
}

std::string excerpt(std::string_view text) {
  std::string shown = validUtf8(text.substr(0, kExcerptBytes));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' || c == '\x7F'; }, '?');
  return '"' + shown + (text.size() > kExcerptBytes ? "...\"" : "\"");
}

std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i)
      diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter != b[i - 1])}));
  }
  return row.back();
}

std::string_view nearestKey(std::string_view typed, std::span<const std::string_view> keys) {
  constexpr std::size_t kShortestStem = 4;  // Letters.
  constexpr std::size_t kEditsForStem = 2;
  const auto letters = [](std::string_view text) {
    std::string bare = lowered(text.substr(0, kExcerptBytes));
    std::erase(bare, '_');
    return bare;
  };
  const std::string word = letters(typed);
  return *std::ranges::min_element(keys, {}, [&](std::string_view key) {
    // A key that was cut short or added to, such as "min_island" or "body_radius", is nearer than its edits say.
    const std::string known = letters(key);
    const bool sharesStem = std::min(word.size(), known.size()) >= kShortestStem &&
                            (known.find(word) != std::string::npos || word.find(known) != std::string::npos);
    const std::size_t edits = editDistance(word, known);
    return sharesStem ? std::min(edits, kEditsForStem) : edits;
  });
}

}  // namespace coverbake::inline text
