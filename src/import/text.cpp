#include "import/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

namespace coverbake::importer {
namespace {

constexpr std::size_t kExcerptBytes = 60;

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return 0;
    return static_cast<unsigned char>(bytes[at + !bigEndian]) * 256U +
           static_cast<unsigned char>(bytes[at + bigEndian]);
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if ((code & 0xFC00U) == 0xD800 && (unit(at + 2) & 0xFC00U) == 0xDC00) {
      at += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U) + (unit(at) & 0x3FFU);
    }
    appendUtf8(text, code);
  }
  return text;
}

/// A short number without an exponent, as nearly all in a level are, faster than `std::from_chars`.
/// Its digits and its power of ten are both exact as doubles, so their quotient is rounded correctly.
std::optional<double> parseShortDecimal(std::string_view text) {
  constexpr std::size_t kExactDigits = 15;
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative ? 1 : 0);
  if (text.size() > kExactDigits || text.empty() || text == ".") return std::nullopt;
  std::int64_t digits = 0;
  std::int64_t divisor = 0;  // Until the point.
  for (const char c : text) {
    if (c >= '0' && c <= '9') {
      digits = digits * 10 + (c - '0');
      divisor *= 10;
    } else if (c == '.' && divisor == 0) {
      divisor = 1;
    } else {
      return std::nullopt;
    }
  }
  return static_cast<double>(negative ? -digits : digits) / static_cast<double>(std::max<std::int64_t>(divisor, 1));
}

}  // namespace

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

void appendUtf8(std::string& text, char32_t code) {
  if (code < 0x80) return text.push_back(static_cast<char>(code));
  const unsigned following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>((0xFF80U >> following) | (code >> (6 * following))));
  for (unsigned i = following; i-- > 0;) text.push_back(static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3FU)));
}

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

std::optional<float> parseNumber(std::string_view text) {
  if (const std::optional<double> quick = parseShortDecimal(text)) return static_cast<float>(*quick);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;  // As a float, 1e-50 would be out of range instead of zero.
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (stop != end && *stop == ',' && text.find_last_of(".,") == text.find_first_of(".,")) {
    std::string dotted(text);
    dotted[static_cast<std::size_t>(stop - text.data())] = '.';
    return parseNumber(dotted);
  }
  if (error != std::errc{} || stop != end || !(std::abs(value) <= std::numeric_limits<float>::max())) return {};
  return static_cast<float>(value);
}

std::string excerpt(std::string_view text) {
  std::size_t size = std::min(text.size(), kExcerptBytes);
  while (size > 0 && size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80) --size;
  std::string shown(text.substr(0, size));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' || c == '\x7F'; }, '?');
  return '"' + shown + (size < text.size() ? "...\"" : "\"");
}

std::string_view nearest(std::string_view word, std::span<const std::string_view> words) {
  const auto letters = [](std::string_view text) {
    std::string bare = lowered(text.substr(0, kExcerptBytes));
    std::erase(bare, '_');
    return bare;
  };
  const std::string typed = letters(word);
  return *std::ranges::min_element(words, {}, [&](std::string_view candidate) {
    // A key that was cut short or added to, such as "min_island" or "body_radius", is nearer than its edits say.
    const std::string known = letters(candidate);
    const bool within = typed.size() > 3 && known.size() > 3 &&
                        (known.find(typed) != std::string::npos || typed.find(known) != std::string::npos);
    const std::size_t edits = editDistance(typed, known);
    return within ? std::min<std::size_t>(edits, 2) : edits;
  });
}

std::uint64_t littleEndian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) number = (number << 8U) | static_cast<unsigned char>(bytes[i]);
  return number;
}

std::size_t bracketDepth(std::string_view json) {
  std::size_t depth = 0;
  std::size_t deepest = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const char c = json[i];
    if (c == '\\') ++i;
    if (c == '"') quoted = !quoted;
    if (!quoted && (c == '[' || c == '{')) deepest = std::max(deepest, ++depth);
    if (!quoted && (c == ']' || c == '}') && depth > 0) --depth;
  }
  return deepest;
}

std::string_view withoutJsonPrefix(std::string_view message) {
  constexpr std::size_t kMaxBytes = 300;  // It quotes the last token, which can be most of a file.
  return trimmed(message.substr(message.find(']') + 1, kMaxBytes));
}

std::string toUtf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::filesystem::path fromUtf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string decodeText(std::string bytes) {
  // Every format here starts with an ASCII character, which gives away UTF-16 that has no mark.
  if (bytes.size() >= 2) {
    if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0))
      bytes = fromUtf16(bytes, false);
    else if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0))
      bytes = fromUtf16(bytes, true);
  }
  if (bytes.starts_with(kByteOrderMark)) bytes.erase(0, kByteOrderMark.size());
  for (std::size_t at = bytes.find('\r'); at != std::string::npos; at = bytes.find('\r', at + 1))
    if (bytes[at + 1] != '\n' && bytes[at + 1] != '\r') bytes[at] = '\n';
  return bytes;
}

}  // namespace coverbake::importer
