// glTF with a node for each point, which is a wedge that points at the cover, and one for each line. Each node has
// its fields as extras.
#include <array>
#include <bit>

#include "exports/exports.hpp"
#include "files/baked_json.hpp"
#include "record.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline exports {
namespace {

struct Marker {
  std::string_view name;
  float height;  ///< Metres.
  std::array<float, 4> colour;
};

/// There is one for each `CoverType`, in its order. A marker's index is also that of its mesh and its material.
constexpr std::array<Marker, 3> kMarkers{{{"cover_low", 0.9F, {0.1F, 0.7F, 0.25F, 1}},
                                          {"cover_high", 1.7F, {0.1F, 0.4F, 0.9F, 1}},
                                          {"cover_prone", 0.35F, {0.55F, 0.25F, 0.9F, 1}}}};

constexpr float kHalfWidth = 0.15F;  // Metres.
constexpr float kNose = 0.25F;       // Metres. glTF's front is +Z, and its left +X.
constexpr int kFloatComponent = 5126, kVertexBuffer = 34962;
constexpr int kLineLoop = 2, kLineStrip = 3, kTriangles = 4;

/// A mesh of one primitive, which has its own accessor and buffer view.
struct Shape {
  std::string name;
  int mode;
  std::size_t material;
  Vectors vertices;
};

Shape wedgeOf(std::size_t marker) {
  constexpr std::array<std::size_t, 24> kWedge{0, 2, 1, 3, 4, 5, 0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4, 2, 0, 3, 2, 3, 5};
  constexpr std::array<Vec3, 3> kFoot{{{0, 0, kNose}, {kHalfWidth, 0, -kHalfWidth}, {-kHalfWidth, 0, -kHalfWidth}}};
  Shape wedge{std::string(kMarkers[marker].name), kTriangles, marker};
  for (const std::size_t corner : kWedge)
    wedge.vertices.push_back(kFoot[corner % 3] + kUp * (corner < 3 ? 0 : kMarkers[marker].height));
  return wedge;
}

std::vector<Shape> shapesOf(std::span<const Line* const> lines) {
  std::vector<Shape> shapes;
  for (std::size_t marker = 0; marker < kMarkers.size(); ++marker) shapes.push_back(wedgeOf(marker));
  for (const Line* line : lines)
    shapes.push_back({"line_" + toString(line->id),
                      line->closed ? kLineLoop : kLineStrip,
                      static_cast<std::size_t>(line->type),
                      {line->vertices.begin(), line->vertices.end()}});
  return shapes;
}

void appendWord(std::string& out, std::size_t word) {
  for (unsigned shift = 0; shift < 32; shift += 8) out += static_cast<char>(word >> shift & 0xffU);
}

std::string bufferOf(std::span<const Shape> shapes) {
  std::string bytes;
  for (const Shape& shape : shapes)
    for (const Vec3 v : shape.vertices)
      for (const float number : {v.x, v.y, v.z}) appendWord(bytes, std::bit_cast<std::uint32_t>(number));
  return bytes;
}

void writeExtras(JsonWriter& json, const Record& record) {
  json.key("extras").object();
  for (const Field& field : record)
    visitValue(field, Overloaded{[](std::nullptr_t) {}, [&](const auto& value) { json.field(field.name, value); }});
  json.end();
}

void writeNodes(JsonWriter& json, const World& world, std::span<const Point* const> points,
                std::span<const Line* const> lines) {
  json.key("nodes").array(JsonWriter::Layout::lines);
  for (const Point* point : points) {
    const float halfYaw = std::atan2(point->facing.x, point->facing.z) / 2;
    json.object().field("name", "cover_" + toString(point->id)).field("mesh", static_cast<int>(point->type));
    json.field("translation", point->position);
    json.field("rotation", std::vector{0.F, std::sin(halfYaw), 0.F, std::cos(halfYaw)});
    writeExtras(json, recordOf(world, *point));
    json.end();
  }
  for (std::size_t i = 0; i < lines.size(); ++i) {
    json.object().field("name", "line_" + toString(lines[i]->id)).field("mesh", kMarkers.size() + i);
    writeExtras(json, recordOf(world, *lines[i]));
    json.end();
  }
  json.end();
}

void writeShapes(JsonWriter& json, std::span<const Shape> shapes) {
  const auto list = [&](std::string_view key, const auto& items, auto writeMembers) {
    json.key(key).array();
    for (std::size_t index = 0; index < items.size(); ++index) {
      json.object();
      writeMembers(items[index], index);
      json.end();
    }
    json.end();
  };
  list("materials", kMarkers, [&](const Marker& marker, std::size_t /*index*/) {
    json.field("name", marker.name).key("pbrMetallicRoughness").object();
    json.field("baseColorFactor", Numbers(marker.colour.begin(), marker.colour.end())).field("metallicFactor", 0).end();
  });
  list("meshes", shapes, [&](const Shape& shape, std::size_t index) {
    json.field("name", shape.name).key("primitives").array().object().field("mode", shape.mode);
    json.key("attributes").object().field("POSITION", index).end().field("material", shape.material).end().end();
  });
  list("accessors", shapes, [&](const Shape& shape, std::size_t index) {
    Bounds bounds;
    for (const Vec3 vertex : shape.vertices) bounds.add(vertex);
    json.field("bufferView", index).field("componentType", kFloatComponent).field("type", "VEC3");
    json.field("count", shape.vertices.size()).field("min", bounds.min).field("max", bounds.max);
  });
  std::size_t offset = 0;
  list("bufferViews", shapes, [&](const Shape& shape, std::size_t /*index*/) {
    const std::size_t bytes = shape.vertices.size() * 3 * sizeof(float);
    json.field("buffer", 0).field("byteOffset", offset).field("byteLength", bytes).field("target", kVertexBuffer);
    offset += bytes;
  });
}

std::string glb(std::string json, std::string_view buffer) {
  constexpr std::size_t kVersion = 2;
  constexpr std::size_t kFramingBytes = 12 + 8 + 8;
  json.append((4 - json.size() % 4) % 4, ' ');
  std::string out = "glTF";
  appendWord(out, kVersion);
  appendWord(out, kFramingBytes + json.size() + buffer.size());
  appendWord(out, json.size());
  out += "JSON" + json;
  appendWord(out, buffer.size());
  return out.append("BIN\0", 4).append(buffer);
}

}  // namespace

Export exportGltf(const World& world, std::string_view extension) {
  const bool binary = extension == ".glb";
  const std::vector<const Point*> points = listedPoints(world);
  const std::vector<const Line*> lines = listedLines(world);
  const std::size_t nodes = points.size() + lines.size();
  JsonWriter json;
  json.object(JsonWriter::Layout::lines);
  json.key("asset").object().field("version", "2.0").field("generator", "coverbake").end();
  json.field("scene", 0).key("scenes").array().object().field("name", "Cover");
  if (nodes > 0) {  // glTF forbids an empty list.
    json.key("nodes").array();
    for (std::size_t i = 0; i < nodes; ++i) json.value(i);
    json.end();
  }
  json.end().end();
  if (nodes > 0) writeNodes(json, world, points, lines);
  const std::vector<Shape> shapes = shapesOf(lines);
  writeShapes(json, shapes);

  const std::string vertices = bufferOf(shapes);
  json.key("buffers").array().object().field("byteLength", vertices.size());
  if (!binary) json.field("uri", "data:application/octet-stream;base64," + base64(vertices));
  json.end().end().end();
  return {binary ? glb(json.finish(), vertices) : json.finish()};
}

}  // namespace coverbake::app::inline exports
