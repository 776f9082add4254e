// The fields of an export, in order.
#include "record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "files/baked_json.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline exports {
namespace {

Words wordsOf(const std::vector<std::string_view>& names) {
  Words words;
  words.reserve(names.size());
  for (const std::string_view name : names) words.push_back(validUtf8(name));
  return words;
}

}  // namespace

Record recordOf(const World& world, const Point& point, const Frame& frame) {
  const float scale = frame.unitsPerMetre;
  const auto name = [&](NameId id) { return validUtf8(world.name(id)); };
  const auto muzzle = [&](Side side) -> std::optional<Vec3> {
    const std::optional<Vec3>& place = point.muzzle(side);
    return place ? std::optional(frame.turn(*place) * scale) : std::nullopt;
  };
  const auto link = [&](Side side) {
    const PointId id = point.neighbours[static_cast<std::size_t>(side)];
    return id == PointId::none ? std::string() : toString(id);
  };
  return {{"id", toString(point.id)},
          {"body", point.body < world.bodies().size() ? validUtf8(world.bodies()[point.body].name) : std::string()},
          {"position", frame.turn(point.position) * scale},
          {"facing", frame.turn(point.facing)},
          {"type", std::string(toString(point.type))},
          {"height", point.height * scale},
          {"material", name(point.material)},
          {"surface", name(point.surface)},
          {"object", name(point.object)},
          {"health", std::isfinite(point.health) ? std::optional(point.health) : std::nullopt},
          {"thickness", point.thickness * scale},
          {"protection", point.protection},
          {"openness_left", point.openness.left},
          {"openness_right", point.openness.right},
          {"openness_standing", point.openness.standing},
          {"openness_crouched", point.openness.crouched},
          {"fire_left", muzzle(Side::left)},
          {"fire_right", muzzle(Side::right)},
          {"fire_over", muzzle(Side::over)},
          {"actions", wordsOf(actionNames(point))},
          {"tags", wordsOf(tagNames(world, point))},
          {"island", point.island},
          {"drop", point.drop * scale},
          {"favour", point.favour},
          {"link_left", link(Side::left)},
          {"link_right", link(Side::right)}};
}

Record blankRecord() { return recordOf(World(), Point{}); }

Record withoutOptionals(const Record& record) {
  Record plain;
  for (const Field& field : record) {
    if (const auto* vector = std::get_if<std::optional<Vec3>>(&field.value)) {
      plain.push_back({"has_" + field.name, vector->has_value()});
      plain.push_back({field.name, vector->value_or(Vec3{})});
    } else if (const auto* number = std::get_if<std::optional<float>>(&field.value)) {
      plain.push_back({field.name, number->value_or(-1)});
    } else {
      plain.push_back(field);
    }
  }
  return plain;
}

std::string stringLiteral(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\')
      out += {'\\', c};
    else if (c == '\n')
      out += "\\n";
    else if (static_cast<unsigned char>(c) < ' ')
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
    else
      out += c;
  }
  return out + '"';
}

std::string stringLiterals(const Words& words, std::string_view separator) {
  Words literals(words.size());
  std::ranges::transform(words, literals.begin(), stringLiteral);
  return joined(literals, separator);
}

std::string decimal(float number) {
  constexpr std::size_t kLongest = 64;
  std::array<char, kLongest> digits{};
  const float unsignedZero = number + 0;
  return {digits.data(), std::to_chars(digits.data(), &digits.back(), unsignedZero, std::chars_format::fixed).ptr};
}

}  // namespace coverbake::app::inline exports
