#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "text/utf8.hpp"
#include "text/words.hpp"

namespace coverbake::app::inline support {

bool isControl(char32_t c) {
  const bool separatorOrBidi = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  return c < 0x20 || (c >= 0x7f && c < 0xa0) || separatorOrBidi || c == 0xfffe || c == 0xffff;
}

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const char32_t character = takeCharacter(text);
    const auto code = static_cast<unsigned>(character);
    if (!isControl(character))
      appendUtf8(out, character);
    else if (character == '\n')
      out += "\\n";
    else
      out += code > 0xff ? fmt::format("\\u{:04x}", code) : fmt::format("\\x{:02x}", code);
  }
  return out;
}

std::string toText(const std::filesystem::path& path) {
  // MinGW's `generic_u8string` would drop one of the two slashes of //server/share.
  std::string text = toUtf8(path);
  std::ranges::replace(text, static_cast<char>(std::filesystem::path::preferred_separator), '/');
  return text;
}

std::string extensionOf(const std::filesystem::path& path) { return lowered(toText(path.extension())); }

std::string toText(Vec3 place) {
  constexpr float kRoundsToZero = 0.005F;  // Metres.
  const auto noMinusZero = [](float metres) { return std::abs(metres) <= kRoundsToZero ? 0 : metres; };
  return fmt::format("{:.2f},{:.2f},{:.2f}", noMinusZero(place.x), noMinusZero(place.y), noMinusZero(place.z));
}

std::string withCommas(std::size_t count) {
  return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", withCommas(count / 1000), count % 1000);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", withCommas(count), noun, count == 1 ? "" : "s");
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string out;
  out.reserve((bytes.size() + 2) / 3 * 4);
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    unsigned bits = 0;
    for (std::size_t i = 0; i < 3; ++i)
      bits = bits << 8U | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
    for (std::size_t i = 0; i < 4; ++i) out += i <= group.size() ? kDigits[bits >> (18 - 6 * i) & 0x3fU] : '=';
  }
  return out;
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::string_view nearestWord(std::string_view word, std::span<const std::string> known) {
  constexpr std::size_t kMaxTypos = 2;
  std::string_view nearest;
  std::size_t least = kMaxTypos + 1;
  for (const std::string& candidate : known) {
    const std::size_t typos = editDistance(word, candidate);
    if (typos < least) {
      least = typos;
      nearest = candidate;
    }
  }
  return nearest;
}

}  // namespace coverbake::app::inline support
