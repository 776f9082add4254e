// Reads the values of options.
#include "support/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "support/text.hpp"
#include "text/utf8.hpp"

namespace coverbake::app::inline support {
namespace {

constexpr double kNoLimit = std::numeric_limits<double>::infinity();

Failure wrongValue(std::string_view name, std::string_view text, std::string_view what, std::string help = {}) {
  return wrongOption(fmt::format("{} needs {}, not `{}`", name, what, text), std::move(help));
}

template <class T>
bool readNumber(std::string_view text, T& value) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  return error == std::errc{} && stop == end && std::isfinite(static_cast<double>(value));
}

template <std::size_t Count>
bool readNumbers(std::string_view text, std::array<float, Count>& values) {
  if (std::ranges::count(text, ',') != Count - 1) return false;
  for (float& value : values) {
    const std::size_t comma = text.find(',');
    if (!readNumber(text.substr(0, comma), value)) return false;
    text = text.substr(comma + 1);
  }
  return true;
}

}  // namespace

Failure wrongOption(std::string message, std::string help) {
  return {Failure::Blame::settings, {"bad-option", std::move(message), std::move(help)}};
}

void parseValue(std::string_view /*name*/, std::string_view text, std::string& value) { value = text; }

void parseValue(std::string_view name, std::string_view text, std::filesystem::path& value) {
  if (text.empty()) throw wrongOption(fmt::format("{} needs a path, but it is empty", name));
  value = fromUtf8(text);
}

void parseValue(std::string_view name, std::string_view text, float& value) {
  if (!readNumber(text, value)) throw wrongValue(name, text, "a number");
}

void parseValue(std::string_view name, std::string_view text, int& value) {
  if (!readNumber(text, value)) throw wrongValue(name, text, "a whole number");
}

void parseValue(std::string_view name, std::string_view text, std::size_t& value) {
  if (!readNumber(text, value)) throw wrongValue(name, text, "a whole number, 0 or more");
}

void parseValue(std::string_view name, std::string_view text, Vec3& value) {
  std::array<float, 3> v{};
  if (!readNumbers(text, v)) throw wrongValue(name, text, "three numbers", fmt::format("write {} -3,0,2.5", name));
  value = {v[0], v[1], v[2]};
}

void parseValue(std::string_view name, std::string_view text, Bounds& value) {
  std::array<float, 6> v{};
  if (!readNumbers(text, v))
    throw wrongValue(name, text, "six numbers", fmt::format("give two corners: {} -10,-5,-10,10,5,10", name));
  value = {{v[0], v[1], v[2]}, {v[3], v[4], v[5]}};
  if (value.empty()) throw wrongValue(name, text, "the least x,y,z and then the greatest");
}

Option& Option::required() {
  isRequired = true;
  return *this;
}

Option& Option::positive() {
  range = {std::numeric_limits<float>::min(), kNoLimit, "a number above 0"};
  return *this;
}

Option& Option::atLeast(double least) {
  range = {least, kNoLimit, fmt::format("at least {}", least)};
  return *this;
}

Option& Option::between(double least, double most) {
  range = {least, most, fmt::format("a number from {} to {}", least, most)};
  return *this;
}

Option& Options::flag(std::string names, bool& target, std::string help) {
  return custom(
      std::move(names), {}, [&target](std::string_view) { target = true; }, std::move(help));
}

Option& Options::custom(std::string names, std::string placeholder, std::function<void(std::string_view)> take,
                        std::string help) {
  options_.push_back({std::move(names), std::move(placeholder), std::move(help), std::move(take)});
  return options_.back();
}

}  // namespace coverbake::app::inline support
