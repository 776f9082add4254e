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

std::string bodyName(const World& world, std::uint8_t body) {
  return body < world.bodies().size() ? validUtf8(world.bodies()[body].name) : std::string();
}

std::string idOrEmpty(LineId id) { return id == LineId::none ? std::string() : toString(id); }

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
          {"body", bodyName(world, point.body)},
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
          {"link_right", link(Side::right)},
          {"shelter", point.shelter},
          {"width", point.width * scale},
          {"arc_right", point.arc[0]},
          {"arc_left", point.arc[1]},
          {"line", idOrEmpty(point.line)}};
}

Record recordOf(const World& world, const Line& line, const Frame& frame) {
  Vectors vertices;
  Numbers heights;
  for (const Vec3 vertex : line.vertices) vertices.push_back(frame.turn(vertex) * frame.unitsPerMetre);
  for (const float height : line.heights) heights.push_back(height * frame.unitsPerMetre);
  const auto kindOf = [&](const LineEnd& end) { return std::string(line.closed ? "" : toString(end.kind)); };
  return {{"id", toString(line.id)},
          {"body", bodyName(world, line.body)},
          {"type", std::string(toString(line.type))},
          {"closed", line.closed},
          {"end_left", kindOf(line.ends[0])},
          {"next_left", idOrEmpty(line.ends[0].next)},
          {"end_right", kindOf(line.ends[1])},
          {"next_right", idOrEmpty(line.ends[1].next)},
          {"vertices", std::move(vertices)},
          {"heights", std::move(heights)}};
}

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

std::string decimal(float number) {
  constexpr std::size_t kLongest = 64;
  std::array<char, kLongest> digits{};
  const float unsignedZero = number + 0;
  return {digits.data(), std::to_chars(digits.data(), &digits.back(), unsignedZero, std::chars_format::fixed).ptr};
}

}  // namespace coverbake::app::inline exports
