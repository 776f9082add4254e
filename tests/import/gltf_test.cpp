// glTF as gltfpack, Blender and engines write it.
#include "import/gltf.hpp"
#include "formats/base64.hpp"
#include "formats/gltf/meshopt.hpp"

#include <assimp/scene.h>
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <catch2/catch.hpp>
#include <numeric>

#include "limits.hpp"
#include "support/scene.hpp"
#include "support/source.hpp"

namespace coverbake::test {
namespace {

using Catch::Contains;
using Catch::StartsWith;

Gltf oneBarrier(const json& more = json::object()) {
  Gltf gltf;
  gltf.addObject(barrier(), more);
  return gltf;
}

TEST_CASE("nodes move, turn and mirror their children, and solids stay right side out") {
  Gltf gltf;
  const float mirror = GENERATE(1.F, -1.F);
  const std::size_t child = gltf.addObject(barrier(), {{"translation", {3, 0, 0}}, {"scale", {1, 2, mirror}}});
  gltf.add("nodes",
           {{"children", {child}}, {"rotation", {0, std::sqrt(0.5), 0, std::sqrt(0.5)}}, {"translation", {0, 1, 0}}});
  const Shape shape = shapeOf(gltf.import().level, "Barrier");
  checkBounds(shape.bounds, {{-0.25F, 1, -5}, {0.25F, 3, -1}});
  CHECK(shape.volume == Approx(4));
}

TEST_CASE("a double-sided floor that a mirror turned over is still a floor, and a ceiling still a ceiling") {
  Gltf gltf;
  Mesh sheet = Level(Scene().floor(10, 10)).meshes[0];
  gltf.addObject(sheet, {{"scale", {1, -1, 1}}});
  sheet.object = "Ceiling";
  gltf.addObject(sheet, {{"scale", {1, -1, 1}}, {"translation", {0, 3, 0}}});
  CHECK(shapeOf(gltf.import().level, "Floor").upwardArea == -100);
  for (json& material : gltf.document["materials"]) material["doubleSided"] = true;
  CHECK(shapeOf(gltf.import().level, "Floor").upwardArea == 100);
  CHECK(shapeOf(gltf.import().level, "Ceiling").upwardArea == -100);
}

TEST_CASE("an ordinary glTF reads like a clean one") {
  const Sandbox box;
  Gltf gltf = oneBarrier();
  box.write("été/the data.bin", gltf.binary);
  const std::string clean = gltf.text();
  gltf.document["images"] = {{{"uri", "missing.png"}}};
  gltf.document["textures"] = {{{"source", 0}}};
  gltf.document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
  gltf.document["extensionsRequired"] = {"KHR_texture_basisu"};
  gltf.add("meshes", {{"primitives", {{{"attributes", {{"POSITION", 0}}}, {"mode", 1}}}}});
  gltf.add("nodes", {{"mesh", 1}, {"translation", {500, 0, 0}}});
  box.write("été/a.GLTF",
            GENERATE_REF(as<std::string>{}, "\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"), "// note\n" + clean,
                         replaced(clean, "\"mesh\": 0", "\"mesh\": 0.0"), gltf.text()));
  const ImportedLevel imported = importFrom(box, {"été/a.GLTF"});
  checkSameLevel(imported.level, {{barrier()}});
  CHECK(imported.files == std::vector{box.path("été/a.GLTF"), box.path("été/the data.bin")});
}

TEST_CASE("a buffer may be inside the text") {
  const std::string text = R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
    "meshes": [{"name": "Patch", "primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3}],
    "bufferViews": [{"buffer": 0, "byteLength": 12, "byteStride": 4}],
    "buffers": [{"byteLength": 12, "uri": "data:application/octet-stream;base64,AAAAAAAABAADAAAA"}]})";
  CHECK(shapeOf(importText("a.gltf", text).level, "Patch").upwardArea == 6);
}

TEST_CASE("a GLB reads like its glTF, and not at all if it is cut short") {
  Assimp::Importer importer;
  Assimp::Exporter exporter;
  const aiExportDataBlob* blob = exporter.ExportToBlob(importer.ReadFile(sourceFile("data/depot.gltf"), 0), "glb2");
  const std::string glb(static_cast<const char*>(blob->data), blob->size);
  const std::vector<std::filesystem::path> depot{sourceFile("data/depot.gltf")};
  checkSameLevel(importText("a.glb", glb).level, importLevel(depot).level);
  for (const std::size_t size : {std::size_t{6}, std::size_t{100}, glb.size() - 1})
    CHECK_THAT(failureOf("a.glb", glb.substr(0, size)), Contains("cut short"));
}

TEST_CASE("quantised positions are scaled back") {
  const bool normalized = GENERATE(false, true);
  const double unit = normalized ? 32.767 : 0.001;
  Gltf gltf = oneBarrier({{"scale", {unit, unit, unit}}});
  std::vector<std::int16_t> millimetres;
  for (const Vec3 v : barrier().vertices)
    for (const float metres : {v.x, v.y, v.z, 0.F}) millimetres.push_back(static_cast<std::int16_t>(metres * 1000));
  gltf.document["meshes"][0]["primitives"][0]["attributes"]["POSITION"] =
      gltf.addAccessor(millimetres, Gltf::int16, "VEC3", 8);
  gltf.document["bufferViews"].back()["byteStride"] = 8;
  gltf.document["accessors"].back()["normalized"] = normalized;
  gltf.document["extensionsRequired"] = {"KHR_mesh_quantization"};
  checkSameLevel(gltf.import().level, {{barrier()}});
}

TEST_CASE("a sparse accessor replaces the vertices that it names") {
  Gltf gltf = oneBarrier();
  gltf.document["accessors"][0]["sparse"] = {
      {"count", 1},
      {"indices", {{"bufferView", gltf.addView(std::vector{7U})}, {"componentType", Gltf::uint32}}},
      {"values", {{"bufferView", gltf.addView(std::vector{2.F, 9.F, 0.25F})}}}};
  CHECK(shapeOf(gltf.import().level).bounds.max.y == 9);
}

TEST_CASE("indices may be sparse, with nothing under them") {
  Gltf gltf = oneBarrier();
  std::vector<std::uint32_t> places(36);
  std::iota(places.begin(), places.end(), 0U);
  gltf.document["accessors"][1].erase("bufferView");
  gltf.document["accessors"][1]["sparse"] = {
      {"count", 36},
      {"indices", {{"bufferView", gltf.addView(places)}, {"componentType", Gltf::uint32}}},
      {"values", {{"bufferView", 1}}}};
  checkSameLevel(gltf.import().level, {{barrier()}});
}

TEST_CASE("a skinned mesh goes where its joint is, and not where its node is") {
  Gltf gltf = oneBarrier({{"skin", 0}, {"translation", {8, 0, 0}}});
  gltf.add("skins", {{"joints", {gltf.add("nodes", {{"translation", {0, 0, 3}}})}}});
  checkBounds(shapeOf(gltf.import().level).bounds, {{-2, 0, 2.75F}, {2, 1, 3.25F}});
}

TEST_CASE("meshopt compression is unpacked") {
  const std::string extension = GENERATE("EXT_meshopt_compression", "KHR_meshopt_compression");
  Gltf gltf = oneBarrier();
  const Mesh mesh = barrier();
  std::vector<unsigned char> vertices(1024);
  std::vector<unsigned char> indices(1024);
  vertices.resize(meshopt_encodeVertexBuffer(vertices.data(), vertices.size(), mesh.vertices.data(), 8, sizeof(Vec3)));
  indices.resize(meshopt_encodeIndexBuffer(indices.data(), indices.size(), mesh.indices.data(), 36));
  const auto pack = [&](std::size_t view, const std::vector<unsigned char>& bytes, json how) {
    const std::size_t packed = gltf.addView(bytes);
    how.update(gltf.document["bufferViews"][packed]);
    gltf.document["bufferViews"][view].update({{"buffer", 1}, {"extensions", {{extension, how}}}});
  };
  pack(0, vertices, {{"mode", "ATTRIBUTES"}, {"count", 8}, {"byteStride", sizeof(Vec3)}});
  pack(1, indices, {{"mode", "TRIANGLES"}, {"count", 36}, {"byteStride", 4}});
  gltf.document["buffers"][1] = {{"byteLength", 1024}};
  gltf.document["extensionsRequired"] = {extension};
  checkSameLevel(gltf.import().level, {{mesh}});

  gltf.document["bufferViews"][0]["extensions"][extension]["byteStride"] = 7;
  CHECK_THAT(gltf.failure(), Contains("meshopt"));
}

TEST_CASE("version 1 of the meshopt vertex codec is unpacked") {
  // meshoptimizer's own encoder packed the elements below. They make it use each kind of delta.
  const std::string packed = importer::decodeBase64(
      "oZWZuqsAEBEBAwEREQcBAwERAA8BFRABQAUAFABQAUAAACoDX4U9h9g1+A8PU9h9g1+FPYcP2DX4UwAAAAAPKgZmZmZmZmZmZmZmZmZmZmZm"
      "ZmZmAAAAACoJmZmZmZmZmZmZmZmZmZmZmZmZmQAAAAAAAQUNGQk9FXERNR3pOW0l5CNvJ/srV/JRMdVN/EfLQ8RBzUX0W8+yAEpKSkpKSkpK"
      "SkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSgAAAAAAAQAA+gDoAwUAUFUAAAAAAgFCAA==");
  std::vector<std::uint32_t> wanted;
  for (std::uint32_t i = 0; i < 40; ++i)
    wanted.insert(wanted.end(),
                  {i / 4 + (i % 7 == 0 ? 256 : 0) + (i * 3 % 11 << 16U), 250 + 3 * i + ((1000 - 5 * i) << 16U),
                   0x55500005U ^ (i * i % 251 << 12U), i * 37 % 256});
  std::vector<std::uint32_t> found(wanted.size());
  const auto decode = [&](std::size_t size) {
    return importer::decodeMeshoptVertices(found.data(), 40, 16, reinterpret_cast<const unsigned char*>(packed.data()),
                                           size);
  };
  CHECK(decode(packed.size()) == 0);
  CHECK(found == wanted);
  for (std::size_t size = 1; size < packed.size(); ++size) CHECK(decode(size) != 0);
}

TEST_CASE("Draco compression is unpacked, and quantised positions are scaled back") {
  const Mesh mesh = barrier();
  std::vector<std::array<std::int16_t, 3>> millimetres;
  const auto quantised = [](float metres) { return static_cast<std::int16_t>(metres * 1000); };
  for (const Vec3 v : mesh.vertices) millimetres.push_back({quantised(v.x), quantised(v.y), quantised(v.z)});
  const bool isQuantised = GENERATE(false, true);
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(12);
  const int positions =
      builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, isQuantised ? draco::DT_INT16 : draco::DT_FLOAT32);
  const auto corner = [&](unsigned i) -> const void* {
    if (isQuantised) return &millimetres[mesh.indices[i]];
    return &mesh.vertices[mesh.indices[i]];
  };
  for (unsigned i = 0; i < 36; i += 3)
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(i / 3), corner(i), corner(i + 1), corner(i + 2));
  draco::EncoderBuffer packed;
  REQUIRE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());

  Gltf gltf = oneBarrier();
  for (json& accessor : gltf.document["accessors"]) accessor.erase("bufferView");
  if (isQuantised) {
    gltf.document["accessors"][0].update({{"componentType", Gltf::int16}, {"normalized", true}});
    gltf.document["nodes"][0]["scale"] = {32.767, 32.767, 32.767};
  }
  gltf.document["meshes"][0]["primitives"][0]["extensions"]["KHR_draco_mesh_compression"] = {
      {"bufferView", gltf.addView(*packed.buffer())}, {"attributes", {{"POSITION", positions}}}};
  checkSameLevel(gltf.import().level, {{mesh}});
}

TEST_CASE("every GPU instance is placed") {
  Gltf gltf = oneBarrier({{"translation", {0, 5, 0}}});
  gltf.document["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
      {"TRANSLATION", gltf.addAccessor(std::vector<Vec3>{{10, 0, 0}, {20, 0, 0}}, Gltf::float32, "VEC3", 2)},
      {"ROTATION", gltf.addAccessor(std::vector{0.F, 0.F, 0.F, 1.F, 0.F, std::sqrt(0.5F), 0.F, std::sqrt(0.5F)},
                                    Gltf::float32, "VEC4", 2)},
      {"SCALE", gltf.addAccessor(std::vector<Vec3>{{1, 1, 1}, {1, 3, 1}}, Gltf::float32, "VEC3", 2)}};
  const Shape shape = shapeOf(gltf.import().level, "Barrier");
  checkBounds(shape.bounds, {{8, 5, -2}, {20.25F, 8, 2}});
  CHECK(shape.volume == Approx(2 + 6));
}

TEST_CASE("a GPU instance's transform applies before its node's, and does not repeat the node's children") {
  Gltf gltf = oneBarrier({{"scale", {2, 1, 1}}, {"children", {1}}});
  gltf.addObject(barrier("Child"));
  gltf.document["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
      {"TRANSLATION", gltf.addAccessor(std::vector<Vec3>{{10, 0, 0}, {20, 0, 0}}, Gltf::float32, "VEC3", 2)}};
  const Level level = gltf.import().level;
  checkBounds(shapeOf(level, "Barrier").bounds, {{16, 0, -0.25F}, {44, 1, 0.25F}});
  checkBounds(shapeOf(level, "Child").bounds, {{-4, 0, -0.25F}, {4, 1, 0.25F}});
}

TEST_CASE("only the default scene is read") {
  Gltf gltf = oneBarrier();
  gltf.addObject(barrier("Other"));
  gltf.document.update({{"scene", 1}, {"scenes", {{{"nodes", {0}}}, {{"nodes", {1}}}}}});
  CHECK(namesOf(gltf.import().level) == Words{"Other/Brick"});
}

TEST_CASE("a node without a name takes one that does not depend on its place in the file") {
  Gltf gltf;
  gltf.addObject(barrier("", "A"));
  gltf.addObject(barrier("", "B"));
  gltf.document["meshes"][1]["name"] = "MeshName";
  gltf.add("nodes", {{"name", "Parent"}, {"children", {gltf.addObject(barrier("", "C"))}}});
  CHECK(namesOf(gltf.import().level) == Words{"MeshName/B", "Parent/C", "unnamed/A"});
}

TEST_CASE("health comes from the extras of a node, its mesh or its parent") {
  Gltf gltf = oneBarrier();
  const std::string holder = GENERATE(as<std::string>{}, "/nodes/0", "/meshes/0", "/nodes/1");
  const std::string extras =
      GENERATE(as<std::string>{}, R"({"health": 80})", R"({"Health": 80.0})", R"({"health": "80", "x": [{}]})");
  gltf.document[json::json_pointer(holder)]["extras"] = json::parse(extras);
  gltf.document["nodes"][1]["children"] = {0};
  CHECK(gltf.import().level.meshes.at(0).health == 80);
}

TEST_CASE("health that cannot work is warned of") {
  const ImportedLevel imported = oneBarrier({{"extras", {{"health", GENERATE(json("lots"), json(-5))}}}}).import();
  CHECK_FALSE(imported.level.meshes.at(0).health);
  CHECK(codesOf(imported.warnings) == Words{"bad-property"});

  Gltf twins = oneBarrier({{"extras", {{"health", 5}}}});
  twins.add("nodes", twins.document["nodes"][0]);
  CHECK(codesOf(twins.import().warnings) == Words{"shared-name"});
}

TEST_CASE("a damaged glTF is refused with its cause") {
  const auto [where, value, cause] = GENERATE(table<const char*, const char*, const char*>({
      {"/nodes/1", R"({"children": [1]})", "its own ancestor"},
      {"/nodes/1", R"({"children": [9]})", "does not exist"},
      {"/nodes/1", R"({"mesh": 9})", "damaged"},
      {"/nodes/1", R"({"mesh": 0, "scale": [1e38, 1, 1], "translation": [3e38, 0, 0]})", "NaN or infinite"},
      {"/nodes/1", R"({"mesh": 0, "translation": [1, 2]})", "translation"},
      {"/accessors/0/count", "4000000000", "past the end"},
      {"/nodes/1", R"({"mesh": -2})", "whole number"},
      {"/accessors/0/count", "7", "vertex that does not exist"},
      {"/accessors/1/count", "4000000000", "limit of 50000000 triangles"},
      {"/bufferViews/0/byteOffset", "-8", "whole number"},
      {"/meshes/0/primitives/0/material", "9", "damaged"},
      {"/asset/version", R"("1.0")", "not glTF 2.0"},
      {"/extensionsRequired", R"(["ACME_secret_geometry"])", "ACME_secret_geometry"},
  }));
  CAPTURE(where, value);
  Gltf gltf = oneBarrier();
  gltf.document[json::json_pointer(where)] = json::parse(value);
  gltf.document["scenes"] = {{{"nodes", {gltf.document["nodes"].size() - 1}}}};
  CHECK_THAT(gltf.failure(), StartsWith("exit 3") && Contains(cause));
}

TEST_CASE("a missing buffer and a NaN in one are named") {
  CHECK_THAT(failureOf("a.gltf", oneBarrier().text()), Contains("[missing-file]") && Contains("data.bin"));
  Gltf pointer = oneBarrier();
  pointer.binary = "version https://git-lfs.github.com/spec/v1\n";
  CHECK_THAT(pointer.failure(), Contains("data.bin is a Git LFS pointer"));
  Mesh mesh = barrier();
  mesh.vertices[3].y = std::numeric_limits<float>::quiet_NaN();
  Gltf gltf;
  gltf.addObject(mesh);
  CHECK_THAT(gltf.failure(), Contains("\"Barrier\" is NaN"));
}

TEST_CASE("a small glTF that unfolds past a limit is refused") {
  Gltf deep = oneBarrier();
  for (std::size_t i = 0; i <= importer::kMaxNesting; ++i) deep.add("nodes", {{"children", {i}}});
  CHECK_THAT(deep.failure(), Contains("[past-limit]") && Contains("nesting"));
  CHECK_THAT(failureOf("a.gltf", "/* \" */" + repeated("[", 100000) + repeated("]", 100000)), Contains("[past-limit]"));

  Gltf wide = oneBarrier();
  for (std::size_t i = 0; i < 40; ++i) wide.add("nodes", {{"children", {i, i}}});
  CHECK_THAT(wide.failure(), Contains("[past-limit]") && Contains("objects"));

  Gltf heavy;
  Mesh mesh = barrier();
  while (mesh.indices.size() < 300000) mesh.indices.insert(mesh.indices.end(), {0, 1, 2});
  heavy.addMesh(mesh);
  for (std::size_t i = 0; i < 1000; ++i) heavy.add("nodes", {{"mesh", 0}});
  CHECK_THAT(heavy.failure(), Contains("[past-limit]") && Contains("triangles"));
  Gltf hidden = heavy;
  for (json& node : hidden.document["nodes"]) node["extensions"]["KHR_node_visibility"]["visible"] = false;
  hidden.addObject(barrier());
  CHECK(hidden.import().level.meshes.size() == 1);

#ifndef COVERBAKE_SANITIZED  // A sanitizer reserves terabytes of addresses.
  const Sandbox box;
  box.write("the data.bin", heavy.binary);
  box.write("a.gltf", heavy.text());
  const Ran capped =
      box.execute({"sh", "-c", "ulimit -v 500000 && exec \"$0\" bake a.gltf -o a.cover", Sandbox::program()});
  CHECK(capped.exit == 3);
  CHECK_THAT(capped.err, Contains("past-limit"));
#endif
}

}  // namespace
}  // namespace coverbake::test
