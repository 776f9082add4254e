#include "text/utf8.hpp"

#include <utf8.h>

#include <iterator>

namespace coverbake::inline text {
namespace {

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
  std::u16string units;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const auto high = static_cast<unsigned char>(bytes[bigEndian ? at : at + 1]);
    const auto low = static_cast<unsigned char>(bytes[bigEndian ? at + 1 : at]);
    units.push_back(static_cast<char16_t>(high << 8U | low));
  }
  units.push_back(u'\n');  // A file that is cut inside a surrogate pair must not take the conversion past its end.
  std::string text;
  utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

}  // namespace

std::string validUtf8(std::string_view bytes) { return utf8::replace_invalid(bytes); }

char32_t takeCharacter(std::string_view& text) {
  constexpr std::size_t kLongestSequence = 4;
  const std::string_view head = text.substr(0, kLongestSequence);
  const bool isValid = utf8::find_invalid(head) != 0;
  const char* next = head.data() + (isValid ? 0 : 1);
  const char32_t character = isValid ? utf8::unchecked::next(next) : U'\uFFFD';
  text.remove_prefix(static_cast<std::size_t>(next - head.data()));
  return character;
}

void appendUtf8(std::string& text, char32_t character) { utf8::unchecked::append(character, std::back_inserter(text)); }

std::string decodeText(std::string bytes) {
  const bool bigEndian = bytes.starts_with("\xFE\xFF");
  if (bigEndian || bytes.starts_with("\xFF\xFE")) bytes = fromUtf16(bytes, bigEndian);
  if (bytes.starts_with(kByteOrderMark)) bytes.erase(0, kByteOrderMark.size());
  for (std::size_t at = bytes.find('\r'); at != std::string::npos; at = bytes.find('\r', at + 1))
    if (bytes[at + 1] != '\n' && bytes[at + 1] != '\r') bytes[at] = '\n';
  return bytes;
}

std::string toUtf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::filesystem::path fromUtf8(std::string_view text) {
  // Where a path is bytes, any will do. Windows converts them, and would throw at a name that an old tool wrote in
  // Latin-1.
  constexpr bool kPathsAreBytes = sizeof(std::filesystem::path::value_type) == 1;
  const std::string name = kPathsAreBytes ? std::string(text) : validUtf8(text);
  return std::u8string(name.begin(), name.end());
}

}  // namespace coverbake::inline text
