// A Godot scene with a marker for each point. Godot's axes and units are ours.
#include <fmt/core.h>

#include "exports/exports.hpp"
#include "files/baked_json.hpp"
#include "record.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline exports {
namespace {

struct Dialect {
  int format;
  std::string_view node, marker, transform, strings;
  std::string (*metadata)(const std::vector<std::pair<std::string, std::string>>& entries);
};

constexpr Dialect kGodot4{3, "Node3D", "Marker3D", "Transform3D", "PackedStringArray", [](const auto& entries) {
                            std::string text;
                            for (const auto& [key, value] : entries)
                              text += fmt::format("metadata/{} = {}\n", key, value);
                            return text;
                          }};

constexpr Dialect kGodot3{2, "Spatial", "Position3D", "Transform", "PoolStringArray", [](const auto& entries) {
                            Words lines;
                            for (const auto& [key, value] : entries) lines.push_back(stringLiteral(key) + ": " + value);
                            return "__meta__ = {\n" + joined(lines, ",\n") + "\n}\n";
                          }};

std::string numbers(Vec3 v) { return fmt::format("{}, {}, {}", decimal(v.x), decimal(v.y), decimal(v.z)); }

/// Returns an empty string for a field that has no value.
std::string literal(const Field& field, const Dialect& dialect) {
  const auto list = [&](const Words& words) {
    return fmt::format("{}({})", dialect.strings, stringLiterals(words, ", "));
  };
  // Without a decimal point, Godot reads an integer.
  const auto real = [](float number) { return decimal(number) + (number == std::floor(number) ? ".0" : ""); };
  return visitValue(field, Overloaded{list, real, [](const std::string& text) { return stringLiteral(text); },
                                      [](Vec3 v) { return "Vector3(" + numbers(v) + ")"; },
                                      [](std::integral auto number) { return std::to_string(number); },
                                      [](std::nullptr_t) { return std::string(); }});
}

/// A node looks along its -Z, with its right hand on +X. The file lists a basis by rows.
std::string transform(const Point& point) {
  const Vec3 x = -leftOf(point.facing);
  const Vec3 z = -point.facing;
  return fmt::format("{}, 0, 1, 0, {}, {}", numbers({x.x, 0, z.x}), numbers({x.z, 0, z.z}), numbers(point.position));
}

Export scene(const World& world, const Dialect& dialect) {
  std::string text =
      fmt::format("[gd_scene format={}]\n\n[node name=\"Cover\" type=\"{}\"]\n", dialect.format, dialect.node);
  for (const Point* point : listedPoints(world)) {
    text += fmt::format("\n[node name=\"cover_{}\" type=\"{}\" parent=\".\" groups=[\"cover_points\"]]\n",
                        toString(point->id), dialect.marker);
    text += fmt::format("transform = {}({})\n", dialect.transform, transform(*point));
    std::vector<std::pair<std::string, std::string>> entries;
    for (const Field& field : recordOf(world, *point))
      if (std::string value = literal(field, dialect); !value.empty()) entries.emplace_back(field.name, value);
    text += dialect.metadata(entries);
  }
  return {text};
}

}  // namespace

Export exportGodot4(const World& world, std::string_view /*extension*/) { return scene(world, kGodot4); }

Export exportGodot3(const World& world, std::string_view /*extension*/) { return scene(world, kGodot3); }

}  // namespace coverbake::app::inline exports
