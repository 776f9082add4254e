#include "support/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "support/text.hpp"
#include "text/utf8.hpp"

namespace coverbake::app::inline support {
namespace {

constexpr std::size_t kIndent = 2;
constexpr std::size_t kLongestNumber = 32;

/// `<` is escaped too, because it could end a script element.
bool isPlain(char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '<'; }

void appendString(std::string& out, std::string_view text) {
  out += '"';
  while (true) {
    const auto plain = static_cast<std::size_t>(std::ranges::find_if_not(text, isPlain) - text.begin());
    out += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) break;
    const char32_t character = takeCharacter(text);
    if (character == '"' || character == '\\')
      out += {'\\', static_cast<char>(character)};
    else if (character == '<' || isControl(character))
      out += fmt::format("\\u{:04x}", static_cast<unsigned>(character));
    else
      appendUtf8(out, character);
  }
  out += '"';
}

template <class Real>
JsonWriter& writeReal(JsonWriter& json, Real number) {
  if (!std::isfinite(number)) return json.value(nullptr);
  if (number == 0) return json.raw("0");
  std::array<char, kLongestNumber> digits{};
  return json.raw({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
}

}  // namespace

JsonWriter& JsonWriter::open(char opener, char closer, Layout layout) {
  separate();
  text_ += opener;
  scopes_.push_back({closer, layout});
  return *this;
}

JsonWriter& JsonWriter::end() {
  const Scope scope = scopes_.back();
  scopes_.pop_back();
  if (scope.layout == Layout::lines && !scope.empty) newLine();
  text_ += scope.closer;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ':';
  if (scopes_.back().layout == Layout::lines) text_ += ' ';
  afterKey_ = true;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
  separate();
  appendString(text_, text);
  return *this;
}

JsonWriter& JsonWriter::value(float number) { return writeReal(*this, number); }

JsonWriter& JsonWriter::value(double number) { return writeReal(*this, number); }

JsonWriter& JsonWriter::value(const Bounds& bounds) {
  return bounds.empty() ? value(nullptr) : object().field("min", bounds.min).field("max", bounds.max).end();
}

JsonWriter& JsonWriter::value(const Diagnostic& diagnostic) {
  object().field("code", diagnostic.code).field("message", diagnostic.message);
  return field("help", diagnostic.help).end();
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  separate();
  text_ += json;
  return *this;
}

std::string JsonWriter::finish() {
  text_ += '\n';
  return std::exchange(text_, {});
}

void JsonWriter::separate() {
  if (std::exchange(afterKey_, false) || scopes_.empty()) return;
  if (!std::exchange(scopes_.back().empty, false)) text_ += ',';
  if (scopes_.back().layout == Layout::lines) newLine();
}

void JsonWriter::newLine() {
  text_ += '\n';
  text_.append(kIndent * scopes_.size(), ' ');
}

}  // namespace coverbake::app::inline support
