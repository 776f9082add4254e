// JSON that Unity's JsonUtility reads, and the scripts in tools/unity that import it.
#include "exports/exports.hpp"
#include "files/baked_json.hpp"
#include "record.hpp"
#include "unity_scripts.hpp"

namespace coverbake::app::inline exports {
namespace {

/// Unity is left-handed, with Y up, in metres. Its own model importers mirror the same axis.
constexpr Frame kUnity{[](Vec3 v) { return Vec3{-v.x, v.y, v.z}; }};

}  // namespace

Export exportUnity(const World& world, std::string_view /*extension*/) {
  JsonWriter json;
  json.object(JsonWriter::Layout::lines).field("format", "coverbake-unity").field("version", kBakedJsonVersion);
  json.key("points").array(JsonWriter::Layout::lines);
  const Overloaded write{[&](Vec3 v) { json.object().field("x", v.x).field("y", v.y).field("z", v.z).end(); },
                         [&](const auto& value) { json.value(value); }};
  for (const Point* point : listedPoints(world)) {
    json.object();
    for (const Field& field : withoutOptionals(recordOf(world, *point, kUnity))) {
      json.key(field.name);
      visitValue(field, write);
    }
    json.end();
  }
  return {json.end().end().finish(),
          {{"CoverbakeLevel.cs", std::string(kUnityLevelScript)},
           {"CoverbakeImporter.cs", std::string(kUnityImporterScript)}}};
}

}  // namespace coverbake::app::inline exports
