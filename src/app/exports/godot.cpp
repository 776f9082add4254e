// A Godot scene with a marker for each point and a path for each line. Godot's axes and units are ours.
#include <fmt/core.h>

#include "exports/exports.hpp"
#include "files/baked_json.hpp"
#include "record.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline exports {
namespace {

/// What Godot 3 and 4 spell differently.
struct Dialect {
  int format;
  std::string_view node, marker, path, transform, strings, floats, vectors;
};

constexpr int kGodot4Format = 3;
constexpr Dialect kGodot4{
    kGodot4Format,       "Node3D", "Marker3D", "Path3D", "Transform3D", "PackedStringArray", "PackedFloat32Array",
    "PackedVector3Array"};
constexpr Dialect kGodot3{2,           "Spatial",         "Position3D",    "Path",
                          "Transform", "PoolStringArray", "PoolRealArray", "PoolVector3Array"};

std::string numbers(Vec3 v) { return fmt::format("{}, {}, {}", decimal(v.x), decimal(v.y), decimal(v.z)); }

/// Returns an empty string for a field that has no value.
std::string literal(const Field& field, const Dialect& dialect) {
  const auto array = [](std::string_view type, const std::string& items) { return fmt::format("{}({})", type, items); };
  // Without a decimal point, Godot reads an integer.
  const auto real = [](float number) { return decimal(number) + (number == std::floor(number) ? ".0" : ""); };
  return visitValue(
      field,
      Overloaded{real, [&](const Words& words) { return array(dialect.strings, spellAll(words, stringLiteral, ", ")); },
                 [&](const Numbers& list) { return array(dialect.floats, spellAll(list, decimal, ", ")); },
                 [&](const Vectors& list) { return array(dialect.vectors, spellAll(list, numbers, ", ")); },
                 [&](Vec3 v) { return array("Vector3", numbers(v)); },
                 [](const std::string& text) { return stringLiteral(text); },
                 [](bool truth) { return std::string(truth ? "true" : "false"); },
                 [](std::uint32_t number) { return std::to_string(number); },
                 [](std::nullptr_t) { return std::string(); }});
}

std::string metadata(const Record& record, const Dialect& dialect) {
  const bool isGodot4 = dialect.format == kGodot4Format;
  Words lines;
  for (const Field& field : record)
    if (const std::string value = literal(field, dialect); !value.empty())
      lines.push_back(isGodot4 ? fmt::format("metadata/{} = {}", field.name, value)
                               : fmt::format("{}: {}", stringLiteral(field.name), value));
  return isGodot4 ? joined(lines, "\n") + "\n" : "__meta__ = {\n" + joined(lines, ",\n") + "\n}\n";
}

/// A node looks along its -Z, with its right hand on +X. The file lists a basis by rows.
std::string transform(const Point& point) {
  const Vec3 x = -leftOf(point.facing);
  const Vec3 z = -point.facing;
  return fmt::format("{}, 0, 1, 0, {}, {}", numbers({x.x, 0, z.x}), numbers({x.z, 0, z.z}), numbers(point.position));
}

/// Godot 3 numbers its resources from 1, and Godot 4 names them.
std::string resourceId(std::size_t index, const Dialect& dialect) {
  const std::string number = std::to_string(index + 1);
  return dialect.format == kGodot4Format ? stringLiteral("Curve3D_" + number) : number;
}

/// Each point of a curve is two handles, which are zero for straight segments, and then its position.
std::string curve(const Line& line, std::size_t index, const Dialect& dialect) {
  Vectors points;
  for (const Vec3 vertex : line.vertices) points.insert(points.end(), {{}, {}, vertex});
  if (line.closed) points.insert(points.end(), {{}, {}, line.vertices.front()});
  const Numbers tilts(points.size() / 3);
  return fmt::format("\n[sub_resource type=\"Curve3D\" id={}]\n_data = {{\n\"points\": {},\n\"tilts\": {}\n}}\n",
                     resourceId(index, dialect), literal({{}, points}, dialect), literal({{}, tilts}, dialect));
}

Export scene(const World& world, const Dialect& dialect) {
  const std::vector<const Line*> lines = listedLines(world);
  std::string text = fmt::format("[gd_scene format={}]\n", dialect.format);
  for (std::size_t i = 0; i < lines.size(); ++i) text += curve(*lines[i], i, dialect);
  text += fmt::format("\n[node name=\"Cover\" type=\"{}\"]\n", dialect.node);
  for (const Point* point : listedPoints(world)) {
    text += fmt::format("\n[node name=\"cover_{}\" type=\"{}\" parent=\".\" groups=[\"cover_points\"]]\n",
                        toString(point->id), dialect.marker);
    text += fmt::format("transform = {}({})\n", dialect.transform, transform(*point));
    text += metadata(recordOf(world, *point), dialect);
  }
  for (std::size_t i = 0; i < lines.size(); ++i) {
    text += fmt::format("\n[node name=\"line_{}\" type=\"{}\" parent=\".\" groups=[\"cover_lines\"]]\n",
                        toString(lines[i]->id), dialect.path);
    text += fmt::format("curve = SubResource({})\n", resourceId(i, dialect));
    text += metadata(recordOf(world, *lines[i]), dialect);
  }
  return {text};
}

}  // namespace

Export exportGodot4(const World& world, std::string_view /*extension*/) { return scene(world, kGodot4); }

Export exportGodot3(const World& world, std::string_view /*extension*/) { return scene(world, kGodot3); }

}  // namespace coverbake::app::inline exports
