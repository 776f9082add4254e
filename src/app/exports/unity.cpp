// JSON that Unity's JsonUtility reads, and the scripts in integrations/unity that import it.
#include "exports/exports.hpp"
#include "files/baked_json.hpp"
#include "record.hpp"
#include "unity_scripts.hpp"

namespace coverbake::app::inline exports {
namespace {

/// Unity is left-handed, with Y up, in metres. Its own model importers mirror the same axis.
constexpr Frame kUnity{[](Vec3 v) { return Vec3{-v.x, v.y, v.z}; }};

void writeRecord(JsonWriter& json, const Record& record) {
  const auto writeVector = [&](Vec3 v) { json.object().field("x", v.x).field("y", v.y).field("z", v.z).end(); };
  const Overloaded write{writeVector,
                         [&](const Vectors& list) {
                           json.array();
                           for (const Vec3 v : list) writeVector(v);
                           json.end();
                         },
                         [&](const auto& value) { json.value(value); }};
  json.object();
  for (const Field& field : withoutOptionals(record)) {
    json.key(field.name);
    visitValue(field, write);
  }
  json.end();
}

}  // namespace

Export exportUnity(const World& world, std::string_view /*extension*/) {
  JsonWriter json;
  json.object(JsonWriter::Layout::lines).field("format", "coverbake-unity").field("version", kBakedJsonVersion);
  json.key("points").array(JsonWriter::Layout::lines);
  for (const Point* point : listedPoints(world)) writeRecord(json, recordOf(world, *point, kUnity));
  json.end().key("lines").array(JsonWriter::Layout::lines);
  for (const Line* line : listedLines(world)) writeRecord(json, recordOf(world, *line, kUnity));
  return {json.end().end().finish(),
          {{"CoverbakeLevel.cs", std::string(kUnityLevelScript)},
           {"CoverbakeImporter.cs", std::string(kUnityImporterScript)}}};
}

}  // namespace coverbake::app::inline exports
