// FBX and Collada: units, axes, names and properties.
#include <array>
#include <catch2/catch.hpp>
#include <numeric>
#include <utility>

#include "import/support.hpp"

namespace coverbake::test {
namespace {

using Catch::Contains;
using Catch::StartsWith;

// Each is a floor of 10 by 20 m, 1 m up, in centimetres with Z up.
const Bounds kFloor{{0, 1, -20}, {10, 1, 0}};

constexpr const char* kFbx = R"(; FBX 7.4.0 project file {
FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "UpAxis", "int", "Integer", "",2
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "UnitScaleFactor", "double", "Number", "",1
  }
}
Objects: {
  Geometry: 1, "Geometry::Quad", "Mesh" {
    Vertices: *12 {
      a: 0,0,0,1000,0,0,1000,2000,0,0,2000,0
    }
    PolygonVertexIndex: *4 {
      a: 0,1,2,-4
    }
    LayerElementMaterial: 0 {
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 {
        a: 0
      }
    }
    Layer: 0 {
      LayerElement: {
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }
    }
  }
  Model: 2, "Model::Floor", "Mesh" {
    Version: 232
    Properties70: {
      P: "RotationPivot", "Vector3D", "Vector", "",50,50,0
      P: "Lcl Translation", "Lcl Translation", "", "A",0,0,100
      P: "health", "int", "Integer", "A+U",75
    }
  }
  Material: 3, "Material::Stone", "" {
    ShadingModel: "phong"
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
  C: "OO",3,2
}
)";

constexpr const char* kCollada = R"(<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_lights><light id="L"><technique_common><point><color>1 1 1</color></point></technique_common></light></library_lights>
<library_effects><effect id="E"><profile_COMMON><technique sid="t"><lambert/></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="M" name="Stone"><instance_effect url="#E"/></material></library_materials>
<library_geometries><geometry id="G"><mesh>
  <source id="P"><float_array id="A" count="12">0 0 0 1000 0 0 1000 2000 0 0 2000 0</float_array>
    <technique_common><accessor source="#A" count="4" stride="3">
      <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
    </accessor></technique_common></source>
  <vertices id="V"><input semantic="POSITION" source="#P"/></vertices>
  <polylist count="1" material="m"><input semantic="VERTEX" source="#V" offset="0"/><vcount>4</vcount><p>0 1 2 3</p></polylist>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="S">
  <node id="ID7" name="Floor"><translate>0 0 100</translate><instance_geometry url="#G"><bind_material><technique_common>
    <instance_material symbol="m" target="#M"/></technique_common></bind_material></instance_geometry></node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#S"/></scene>
</COLLADA>
)";

/// Of a binary FBX.
struct Record {
  std::string name;
  Words properties;
  std::vector<Record> children;
};

template <class T>
std::string bytesOf(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

void appendRecords(std::string& file, const std::vector<Record>& records) {
  constexpr std::size_t kHeaderBytes = 12;
  for (const Record& record : records) {
    const std::size_t start = file.size();
    const std::string properties = std::accumulate(record.properties.begin(), record.properties.end(), std::string());
    file.append(kHeaderBytes, '\0')
        .append(1, static_cast<char>(record.name.size()))
        .append(record.name)
        .append(properties);
    if (!record.children.empty()) appendRecords(file, record.children);
    for (std::size_t at = start; const std::size_t word : {file.size(), record.properties.size(), properties.size()})
      file.replace(std::exchange(at, at + 4), 4, bytesOf(static_cast<std::uint32_t>(word)));
  }
  file.append(kHeaderBytes + 1, '\0');
}

void checkFloor(const Level& level) {
  CHECK(namesOf(level) == Words{"Floor/Stone"});
  checkBounds(shapeOf(level).bounds, kFloor);
  CHECK(shapeOf(level).upwardArea == Approx(200));
}

TEST_CASE("the unit and up axis of FBX and Collada are applied, and options replace them") {
  const auto [name, text] = GENERATE(table<std::string, std::string>({{"a.FBX", kFbx}, {"a.dae", kCollada}}));
  checkFloor(importText(name, text).level);
  checkFloor(importText(name, text, {.scale = 0.01F, .up = UpAxis::z}).level);
  checkFloor(importText(name, "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n")).level);
  checkBounds(shapeOf(importText(name, text, {.scale = 0.02F, .up = UpAxis::y}).level).bounds,
              {{0, 0, 2}, {20, 40, 2}});
  CHECK_THAT(failureOf(name, text.substr(0, text.size() - 12)), StartsWith("exit 3") && Contains("cut short"));
}

TEST_CASE("health comes from an FBX property, also as 3ds Max packs them") {
  CHECK(importText("a.fbx", kFbx).level.meshes.at(0).health == 75);
  const std::string packed = replaced(kFbx, R"("health", "int", "Integer", "A+U",75)",
                                      R"("UDP3DSMAX", "KString", "", "U", "Mass = 3&cr;&lf;Health = 40&cr;&lf;")");
  CHECK(importText("a.fbx", packed).level.meshes.at(0).health == 40);
}

TEST_CASE("a binary FBX is read, and not at all if it is cut short") {
  const auto text = [](const std::string& value) {
    return "S" + bytesOf(static_cast<std::uint32_t>(value.size())) + value;
  };
  const auto id = [](std::int64_t value) { return "L" + bytesOf(value); };
  const auto list = [](char type, const auto& values) {
    std::string bytes =
        type + bytesOf(std::array<std::uint32_t, 3>{static_cast<std::uint32_t>(values.size()), 0, sizeof values});
    return bytes + bytesOf(values);
  };
  const std::string separator("\0\1", 2);
  const Record root{
      "",
      {},
      {{"FBXHeaderExtension", {}, {{"FBXVersion", {"I" + bytesOf(7400)}}}},
       {"Objects",
        {},
        {{"Geometry",
          {id(1), text("Quad" + separator + "Geometry"), text("Mesh")},
          {{"Vertices", {list('d', std::array<double, 12>{0, 100, 0, 1000, 100, 0, 1000, 100, -2000, 0, 100, -2000})}},
           {"PolygonVertexIndex", {list('i', std::array{0, 1, 2, -4})}}}},
         {"Model", {id(2), text("Floor" + separator + "Model"), text("Mesh")}, {{"Version", {"I" + bytesOf(232)}}}}}},
       {"Connections", {}, {{"C", {text("OO"), id(2), id(0)}}, {"C", {text("OO"), id(1), id(2)}}}}}};
  std::string fbx = std::string("Kaydara FBX Binary  \0\x1A\0", 23) + bytesOf(7400);
  appendRecords(fbx, root.children);

  checkBounds(shapeOf(importText("a.fbx", fbx).level, "Floor").bounds, kFloor);
  CHECK_THAT(failureOf("a.fbx", fbx.substr(0, fbx.size() / 2)), Contains("cut short"));
}

TEST_CASE("an FBX that Assimp could not survive is refused") {
  CHECK_THAT(failureOf("a.fbx", replaced(kFbx, "7400", "6100")), Contains("[unsupported-format]") && Contains("2011"));
  CHECK_THAT(failureOf("a.fbx", kFbx + repeated("A: {\n", 100000)), Contains("[past-limit]"));
  CHECK_THAT(failureOf("a.fbx", replaced(kFbx, "C: \"OO\",1,2", "C: \"OO\",2,2")), Contains("its own ancestor"));
}

TEST_CASE("Collada may have leading spaces in its arrays, comments, and lamps of one name") {
  checkFloor(importText("a.dae", replaced(replaced(kCollada, ">0 ", ">\n  0 "), ">4<", "> 4 <")).level);
  checkFloor(importText("a.dae", replaced(kCollada, "<scene>", "<!-- <node> it's -->\n<scene>")).level);
  const std::string lamps = repeated(R"(<node name="Lamp"><instance_light url="#L"/></node>)", 2);
  checkFloor(importText("a.dae", replaced(kCollada, "</visual_scene>", lamps + "</visual_scene>")).level);
}

TEST_CASE("a Collada file that Assimp could not survive is refused") {
  const std::string nested = repeated("<node>", 100000) + repeated("</node>", 100000);
  CHECK_THAT(failureOf("a.dae", replaced(kCollada, "</node>", nested + "</node>")), Contains("[past-limit]"));
  CHECK_THAT(failureOf("a.dae", replaced(kCollada, "</node>", R"(<instance_node url="#ID7"/></node>)")),
             Contains("its own ancestor"));
  CHECK_THAT(failureOf("a.dae", replaced(kCollada, "count=\"12\"", "count=\"2000000000\"")), Contains("counts more"));
  CHECK_THAT(failureOf("a.dae", replaced(kCollada, "count=\"12\"", "count=\"0\"")), Contains("[damaged-level]"));
}

}  // namespace
}  // namespace coverbake::test
