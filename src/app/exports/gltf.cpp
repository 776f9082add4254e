// glTF with a node for each point: a wedge that points at the cover, with the point's fields as extras.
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
  std::vector<float> colour;
};

/// By `CoverType`.
std::array<Marker, 2> markers() {
  return {{{"cover_low", 0.9F, {0.1F, 0.7F, 0.25F, 1}}, {"cover_high", 1.7F, {0.1F, 0.4F, 0.9F, 1}}}};
}

constexpr float kHalfWidth = 0.15F;  // Metres.
constexpr float kNose = 0.25F;       // Metres. glTF's front is +Z, and its left +X.
constexpr std::array<std::size_t, 24> kWedge{0, 2, 1, 3, 4, 5, 0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4, 2, 0, 3, 2, 3, 5};
constexpr std::size_t kWedgeBytes = kWedge.size() * 3 * sizeof(float);
constexpr int kFloatComponent = 5126;
constexpr int kVertexBuffer = 34962;

void appendWord(std::string& out, std::size_t word) {
  for (unsigned shift = 0; shift < 32; shift += 8) out += static_cast<char>(word >> shift & 0xffU);
}

std::string markerVertices() {
  constexpr std::array<Vec3, 3> kFoot{{{0, 0, kNose}, {kHalfWidth, 0, -kHalfWidth}, {-kHalfWidth, 0, -kHalfWidth}}};
  std::string bytes;
  for (const Marker& marker : markers()) {
    for (const std::size_t corner : kWedge) {
      const Vec3 v = kFoot[corner % 3] + kUp * (corner < 3 ? 0 : marker.height);
      for (const float number : {v.x, v.y, v.z}) appendWord(bytes, std::bit_cast<std::uint32_t>(number));
    }
  }
  return bytes;
}

void writeNode(JsonWriter& json, const World& world, const Point& point) {
  const float halfYaw = std::atan2(point.facing.x, point.facing.z) / 2;
  json.object().field("name", "cover_" + toString(point.id)).field("mesh", static_cast<int>(point.type));
  json.field("translation", point.position)
      .field("rotation", std::vector{0.F, std::sin(halfYaw), 0.F, std::cos(halfYaw)});
  json.key("extras").object();
  for (const Field& field : recordOf(world, point))
    visitValue(field, Overloaded{[](std::nullptr_t) {}, [&](const auto& value) { json.field(field.name, value); }});
  json.end().end();
}

void writeMarkers(JsonWriter& json) {
  const auto list = [&](std::string_view key, auto writeMembers) {
    json.key(key).array();
    for (std::size_t index = 0; const Marker& marker : markers()) {
      json.object();
      writeMembers(marker, index++);
      json.end();
    }
    json.end();
  };
  list("meshes", [&](const Marker& marker, std::size_t index) {
    json.field("name", marker.name).key("primitives").array().object();
    json.key("attributes").object().field("POSITION", index).end().field("material", index).end().end();
  });
  list("materials", [&](const Marker& marker, std::size_t /*index*/) {
    json.field("name", marker.name).key("pbrMetallicRoughness").object();
    json.field("baseColorFactor", marker.colour).field("metallicFactor", 0).end();
  });
  list("accessors", [&](const Marker& marker, std::size_t index) {
    json.field("bufferView", index).field("componentType", kFloatComponent).field("type", "VEC3");
    json.field("count", kWedge.size()).field("min", Vec3{-kHalfWidth, 0, -kHalfWidth});
    json.field("max", Vec3{kHalfWidth, marker.height, kNose});
  });
  list("bufferViews", [&](const Marker& /*marker*/, std::size_t index) {
    json.field("buffer", 0).field("byteOffset", index * kWedgeBytes).field("byteLength", kWedgeBytes);
    json.field("target", kVertexBuffer);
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
  JsonWriter json;
  json.object(JsonWriter::Layout::lines);
  json.key("asset").object().field("version", "2.0").field("generator", "coverbake").end();
  json.field("scene", 0).key("scenes").array().object().field("name", "Cover");
  if (!points.empty()) {  // glTF forbids an empty list.
    json.key("nodes").array();
    for (std::size_t i = 0; i < points.size(); ++i) json.value(i);
    json.end();
  }
  json.end().end();
  if (!points.empty()) {
    json.key("nodes").array(JsonWriter::Layout::lines);
    for (const Point* point : points) writeNode(json, world, *point);
    json.end();
  }
  writeMarkers(json);

  const std::string vertices = markerVertices();
  json.key("buffers").array().object().field("byteLength", vertices.size());
  if (!binary) json.field("uri", "data:application/octet-stream;base64," + base64(vertices));
  json.end().end().end();
  return {binary ? glb(json.finish(), vertices) : json.finish()};
}

}  // namespace coverbake::app::inline exports
