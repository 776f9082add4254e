// FBX and Collada: units, axes, names and properties.
#include <assimp/scene.h>

#include <array>
#include <assimp/Importer.hpp>
#include <catch2/catch.hpp>
#include <numeric>
#include <utility>

#include "import/support.hpp"

namespace coverbake::test {
namespace {

using Catch::Contains;
using Catch::StartsWith;
using namespace std::string_view_literals;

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

TEST_CASE("a text FBX may have a comment in an array, and may set a property twice") {
  checkFloor(importText("a.fbx", replaced(kFbx, "a: 0,0,0,", "a: 0,0,0, ; the origin\n")).level);
  checkFloor(
      importText("a.fbx", replaced(kFbx, R"(P: "UpAxis")", R"(P: "UpAxis", "int", "", "",0 P: "UpAxis")")).level);
}

TEST_CASE("health comes from an FBX property, also as 3ds Max packs them") {
  CHECK(importText("a.fbx", kFbx).level.meshes.at(0).health == 75);
  const std::string packed = replaced(kFbx, R"("health", "int", "Integer", "A+U",75)",
                                      R"("UDP3DSMAX", "KString", "", "U", "Mass = 3&cr;&lf;Health = 40&cr;&lf;")");
  CHECK(importText("a.fbx", packed).level.meshes.at(0).health == 40);
}

TEST_CASE("an FBX's front axis turns the level, with a note, and an option replaces it") {
  const std::string turned =
      replaced(kFbx, R"("FrontAxisSign", "int", "Integer", "",-1)", R"("FrontAxisSign", "int", "Integer", "",1)");
  const ImportedLevel imported = importText("a.fbx", turned);
  checkBounds(shapeOf(imported.level).bounds, {{-10, 1, 0}, {0, 1, 20}});
  CHECK_THAT(imported.notes.at(0), Contains("180 degrees") && Contains("--front=-y"));
  checkFloor(importText("a.fbx", turned, {.front = Axis::negativeY}).level);
  CHECK(importText("a.fbx", kFbx).notes.empty());
  CHECK_THAT(failureOf([&] { importText("a.fbx", turned, {.front = Axis::z}); }), StartsWith("exit 2 [bad-setting]"));
}

/// The floor, with more objects and connections. Model 2 is the floor, and geometry 1 its quad.
std::string fbxWith(const std::string& objects, const std::string& connections) {
  return replaced(replaced(kFbx, "Objects: {", "Objects: {\n" + objects), "Connections: {",
                  "Connections: {\n" + connections);
}

std::string fbxModel(int id, const std::string& name, const std::string& type, const std::string& properties = "") {
  return "Model: " + std::to_string(id) + R"(, "Model::)" + name + R"(", ")" + type + "\" { Properties70: {\n" +
         properties + "} }\n";
}

TEST_CASE("each FBX instance has its own material, whose opacity is read") {
  const std::string glass = R"(Material: 5, "Material::Pane", "" { Properties70: {
      P: "TransparentColor", "Color", "", "A",1,1,1  P: "TransparencyFactor", "Number", "", "A",0.75
      P: "EmissiveColor", "Color", "", "A",1,1,0 } })";
  const Level level =
      importText("a.fbx", fbxWith(fbxModel(4, "Twin", "Mesh") + glass, R"(C: "OO",4,0 C: "OO",1,4 C: "OO",5,4)")).level;
  CHECK(namesOf(level) == Words{"Floor/Stone", "Twin/Pane"});
  CHECK(level.meshes.at(0).opacity == 0.25F);
  CHECK(level.meshes.at(0).transparency == Transparency::glowing);
  CHECK_FALSE(level.meshes.at(1).opacity);
}

TEST_CASE("an FBX pre-rotation counts only while the rotation space is active") {
  const auto [switches, isTurned] = GENERATE(table<std::string, bool>(
      {{R"(P: "RotationActive", "bool", "", "",1)", true},
       {R"(P: "RotationActive", "bool", "", "",0)", false},
       {R"(P: "RotationActive", "bool", "", "",1 P: "RotationSpaceForLimitOnly", "bool", "", "",1)", false}}));
  const std::string model = fbxModel(4, "Twin", "Mesh", switches + R"( P: "PreRotation", "Vector3D", "", "",0,0,90)");
  checkBounds(shapeOf(importText("a.fbx", fbxWith(model, R"(C: "OO",4,0 C: "OO",1,4)")).level, "Twin").bounds,
              isTurned ? Bounds{{-20, 0, -10}, {}} : Bounds{{0, 0, -20}, {10, 0, 0}});
}

TEST_CASE("a left-handed FBX is mirrored, and its floor still faces up") {
  const std::string axis = R"(P: "CoordAxis", "int", "Integer", "",0 P: "CoordAxisSign", "int", "Integer", "",)";
  checkFloor(importText("a.fbx", replaced(kFbx, R"(P: "UpAxis")", axis + R"(1 P: "UpAxis")")).level);
  const Shape mirrored =
      shapeOf(importText("a.fbx", replaced(kFbx, R"(P: "UpAxis")", axis + R"(-1 P: "UpAxis")")).level);
  checkBounds(mirrored.bounds, {{-10, 1, -20}, {0, 1, 0}});
  CHECK(mirrored.upwardArea == Approx(200));
}

TEST_CASE("the physical materials of 3ds Max and Maya let light through, also by an image that a text file embeds") {
  // The image is a PNG of one texel, whose alpha is a fifth.
  const std::string texture = R"(Texture: 6, "Texture::T", "" { RelativeFilename: "elsewhere.png" }
      Video: 7, "Video::T", "Clip" { Content: , "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAQAAAC1HAwC",
        "AAAAC0lEQVR4nGNoMAYAATYAtL/TLGEAAAAASUVORK5CYII=" })";
  const auto [properties, mapped, opacity] = GENERATE(table<std::string, std::string, float>({
      {R"(P: "3dsMax|Parameters|transparency", "Float", "", "A",0.75)", "None", 0.25F},
      {R"(P: "Maya|transmission", "float", "", "",0.75)", "None", 0.25F},
      {R"(P: "Maya|transmission", "float", "", "",1 P: "Maya|metalness", "float", "", "",1)", "None", 1.F},
      {R"(P: "Maya|opacity", "Vector3D", "Vector", "",0.5,0.5,0.5)", "None", 0.5F},
      {"", "TransparentColor", 0.2F},
      {"", "3dsMax|Parameters|cutout_map", 0.2F},
      {R"(P: "3dsMax|Parameters|cutout_map_on", "Bool", "", "A",0)", "3dsMax|Parameters|cutout_map", 1.F},
  }));
  CAPTURE(properties, mapped);
  const std::string material = R"(Material: 5, "Material::Pane", "" { Properties70: {)" + properties + "} }\n";
  const std::string connections = R"(C: "OO",4,0 C: "OO",1,4 C: "OO",5,4 C: "OO",7,6 C: "OP",6,5,")" + mapped + '"';
  const ImportedLevel imported =
      importText("a.fbx", fbxWith(fbxModel(4, "Twin", "Mesh") + material + texture, connections));
  CHECK(imported.level.meshes.at(0).opacity.value_or(1) == Approx(opacity));
  CHECK(imported.warnings.empty());
}

TEST_CASE("FBX visibility is inherited, and a LOD group's first child is its finest") {
  const std::string off = R"(P: "Visibility", "Visibility", "", "A",0)";
  const Level level =
      importText(
          "a.fbx",
          fbxWith(fbxModel(4, "Off", "Null", off) + fbxModel(5, "Child", "Mesh") + fbxModel(6, "Group", "LodGroup") +
                      fbxModel(7, "Near", "Mesh", off) + fbxModel(8, "Far", "Mesh"),
                  R"(C: "OO",4,0 C: "OO",5,4 C: "OO",6,0 C: "OO",7,6 C: "OO",8,6 C: "OO",1,5 C: "OO",1,7 C: "OO",1,8)"))
          .level;
  CHECK(namesOf(withRole(level, Role::hidden)) == Words{"Child/DefaultMaterial"});
  CHECK(namesOf(withRole(level, Role::coarseLod)) == Words{"Far/DefaultMaterial"});
}

TEST_CASE("an FBX child inherits its parent's scale as its InheritType says") {
  // The parent triples X. The child is turned by a quarter, so that its sides of 10 and 20 m lie along Y and X.
  const auto [type, far] =
      GENERATE(table<std::string, Vec3>({{"0", {-20, 0, -30}}, {"1", {-60, 0, -10}}, {"2", {-20, 0, -10}}}));
  const std::string child =
      R"(P: "Lcl Rotation", "Lcl Rotation", "", "A",0,0,90 P: "InheritType", "enum", "", "",)" + type;
  const std::string objects = fbxModel(4, "Parent", "Null", R"(P: "Lcl Scaling", "Lcl Scaling", "", "A",3,1,1)") +
                              fbxModel(5, "Child", "Mesh", child);
  checkBounds(
      shapeOf(importText("a.fbx", fbxWith(objects, R"(C: "OO",4,0 C: "OO",5,4 C: "OO",1,5)")).level, "Child").bounds,
      {far, {}});
}

TEST_CASE("FBX pivots, pre-rotations and geometric transforms agree with Assimp's") {
  const std::string order = GENERATE(as<std::string>{}, "0", "1", "2", "3", "4", "5");
  std::string properties = R"(P: "RotationOrder", "enum", "", "",)" + order + "\n";
  for (int i = 1; const char* name : {"PreRotation", "Lcl Rotation", "RotationOffset", "ScalingPivot", "ScalingOffset",
                                      "GeometricTranslation", "GeometricRotation"})
    // FBX's order applies to the local rotation alone, but Assimp 5.2 applies it to the other two as well.
    if (order == "0" || (name != "PreRotation"sv && name != "GeometricRotation"sv))
      properties +=
          std::string("P: \"") + name + R"(", "Vector3D", "Vector", "",)" + std::to_string(7 * i++) + ",20,-35\n";
  properties += "P: \"Lcl Scaling\", \"Lcl Scaling\", \"\", \"A\",2,3,4\n";
  const std::string text = replaced(kFbx, "      P: \"health\"", properties + "      P: \"health\"");

  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFileFromMemory(text.data(), text.size(), 0, "fbx");
  REQUIRE(scene != nullptr);
  aiMatrix4x4 transform;
  for (const aiNode* node = scene->mRootNode->FindNode("Floor"); node != scene->mRootNode; node = node->mParent)
    transform = node->mTransformation * transform;
  Bounds wanted;
  for (const aiVector3D& vertex : std::span(scene->mMeshes[0]->mVertices, 4)) {
    const aiVector3D placed = transform * vertex;
    wanted.add(Vec3{placed.x, placed.z, -placed.y} / 100);
  }
  checkBounds(shapeOf(importText("a.fbx", text).level).bounds, wanted, 1e-3F);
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
         {"Model",
          {id(2), text("Floor" + separator + "Model"), text("Mesh")},
          {{"Properties70",
            {},
            {{"P", {text("health"), text("Short"), text(""), text("U"), "Y" + bytesOf(std::int16_t{300})}},
             {"P", {text("favour"), text("Int8"), text(""), text("U"), "Z" + bytesOf(std::int8_t{-2})}}}}}}}},
       {"Connections", {}, {{"C", {text("OO"), id(2), id(0)}}, {"C", {text("OO"), id(1), id(2)}}}}}};
  std::string fbx = std::string("Kaydara FBX Binary  \0\x1A\0", 23) + bytesOf(7400);
  appendRecords(fbx, root.children);

  checkBounds(shapeOf(importText("a.fbx", fbx).level, "Floor").bounds, kFloor);
  CHECK(importText("a.fbx", fbx).level.meshes.at(0).health == 300);
  CHECK(importText("a.fbx", fbx).level.meshes.at(0).properties->favour == -2);
  CHECK_THAT(failureOf("a.fbx", fbx.substr(0, fbx.size() / 2)), Contains("cut short"));

  // A record's header is its end, two more words and the length of its name.
  fbx.replace(fbx.find("Vertices") - 13, 4, 4, '\0');
  checkBounds(shapeOf(importText("a.fbx", fbx).level, "Floor").bounds, kFloor);
  fbx[22] = 1;
  CHECK_THAT(failureOf("a.fbx", fbx), Contains("big-endian"));
}

TEST_CASE("an FBX that is too old, too deep or circular is refused") {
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

TEST_CASE("a Collada polygon keeps its holes, however they are wound") {
  std::string text = replaced(kCollada, R"(count="12">)", R"(count="36">)");
  text = replaced(text, "</float_array>",
                  " 100 100 0 300 100 0 300 300 0 100 300 0 400 100 0 900 100 0 900 300 0 400 300 0</float_array>");
  text = replaced(replaced(text, R"(count="4")", R"(count="12")"), "polylist", "polygons");
  text = replaced(text, "<vcount>4</vcount><p>0 1 2 3</p>", "<ph><p>0 1 2 3</p><h>8 9 10 11</h><h>7 6 5 4</h></ph>");
  const Shape shape = shapeOf(importText("a.dae", text).level);
  CHECK(shape.area == Approx(200 - 4 - 10));
  CHECK(shape.upwardArea == Approx(shape.area));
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
