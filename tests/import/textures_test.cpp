// How see-through a material is, from its alpha and from the texels that its triangles show.
#include <stb_image_write.h>

#include <catch2/catch.hpp>

#include "import/gltf.hpp"

namespace coverbake::test {
namespace {

using Catch::Contains;

/// An image of 8 by 8 texels. Its top half is solid, and in its bottom half every fourth column is.
std::string atlas() {
  constexpr int kSide = 8;
  std::vector<unsigned char> texels;
  for (int y = 0; y < kSide; ++y)
    for (int x = 0; x < kSide; ++x)
      texels.insert(texels.end(), {90, static_cast<unsigned char>(y < 4 || x % 4 == 0 ? 255 : 0)});
  std::string png;
  const auto append = [](void* to, void* bytes, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(bytes), size);
  };
  stbi_write_png_to_func(append, &png, kSide, kSide, 2, texels.data(), 0);
  return png;
}

/// A sheet of two panels. Each shows the band of the atlas that starts at its `top`, and is half of the image tall.
Gltf panels(float firstTop, float secondTop, const char* mode = "MASK") {
  Mesh mesh{"Sheet", "Atlas"};
  std::vector<float> uvs;
  for (const float top : {firstTop, secondTop}) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const auto x = static_cast<float>(first);
    mesh.vertices.insert(mesh.vertices.end(), {{x, 0, 0}, {x + 4, 0, 0}, {x + 4, 2, 0}, {x, 2, 0}});
    uvs.insert(uvs.end(), {0, top + 0.5F, 3, top + 0.5F, 3, top, 0, top});
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + corner);
  }
  Gltf gltf;
  gltf.addObject(mesh);
  gltf.document["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] =
      gltf.addAccessor(uvs, Gltf::float32, "VEC2", 8);
  gltf.document["materials"][0].update(
      {{"alphaMode", mode}, {"pbrMetallicRoughness", {{"baseColorTexture", {{"index", 0}}}}}});
  gltf.document["samplers"] = json::array({json::object()});
  gltf.document["textures"] = {{{"source", 0}, {"sampler", 0}}};
  const std::string png = atlas();
  gltf.document["images"] = {{{"bufferView", gltf.addView(std::vector(png.begin(), png.end()))}}};
  return gltf;
}

TEST_CASE("opacity is that of the texels which a mesh shows") {
  const char* mode = GENERATE("MASK", "BLEND");
  CHECK(panels(0, 0, mode).import().level.meshes.at(0).opacity == 1.F);
  const Mesh wire = panels(0.5F, 0.5F, mode).import().level.meshes.at(0);
  CHECK(wire.opacity.value_or(1) == Approx(0.25).margin(0.02));
  CHECK(wire.transparency == Transparency::cutOut);
  CHECK_FALSE(panels(0.5F, 0.5F, "OPAQUE").import().level.meshes.at(0).opacity);
  CHECK_FALSE(panels(0.5F, 0.5F, mode).import({.nameRules = false}).level.meshes.at(0).opacity);

  Gltf shifted = panels(0.5F, 0.5F, mode);
  shifted.document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"]["KHR_texture_transform"]
                  ["offset"] = {0, 0.5};
  CHECK(shifted.import().level.meshes.at(0).opacity == 1.F);
}

TEST_CASE("the solid and the see-through parts of one atlas become two meshes") {
  const Level level = panels(0, 0.5F).import().level;
  REQUIRE(level.meshes.size() == 2);
  CHECK(level.meshes[0].opacity.value_or(1) == Approx(0.25).margin(0.02));
  checkBounds(shapeOf({{level.meshes[0]}}).bounds, {{4, 0, 0}, {8, 2, 0}});
  CHECK(level.meshes[1].opacity == 1.F);
  checkBounds(shapeOf({{level.meshes[1]}}).bounds, {{0, 0, 0}, {4, 2, 0}});
}

TEST_CASE("a factor, transmission and emission are read from a glTF material") {
  const auto [material, opacity, transparency] = GENERATE(table<const char*, std::optional<float>, Transparency>({
      {R"({"alphaMode": "BLEND"})", std::nullopt, Transparency::blended},
      {R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.25]}})", std::nullopt, Transparency::blended},
      {R"({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.25]}})", 0.25F,
       Transparency::blended},
      {R"({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 0.75}}})", 0.25F,
       Transparency::refracting},
      {R"({"alphaMode": "BLEND", "emissiveFactor": [1, 1, 0]})", std::nullopt, Transparency::glowing},
  }));
  Gltf gltf;
  gltf.addObject(barrier());
  gltf.document["materials"][0] = json::parse(material);
  const Mesh mesh = gltf.import().level.meshes.at(0);
  CHECK((mesh.opacity == opacity && mesh.transparency == transparency));
}

TEST_CASE("an OBJ's alpha map is read and listed, and is warned of only if it is missing and matters") {
  const Sandbox box;
  box.write("a.obj",
            "mtllib a.mtl\no Floor\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nf 1 2 3\no Sheet\nusemtl Wire\n"
            "v 0 0 0\nv 4 0 0\nv 4 2 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 1 0.5\nvt 0 0.5\nf 4/1 5/2 6/3 7/4\n");
  box.write("a.mtl", "newmtl Wire\nmap_Kd unused.png\nmap_d art\\wire.png\n");
  const ImportedLevel without = importFrom(box, {"a.obj"});
  REQUIRE(codesOf(without.warnings) == Words{"missing-texture"});
  CHECK_THAT(without.warnings[0].message, Contains("wire.png") && Contains("Wire"));
  CHECK(without.missing == std::vector{box.path("art/wire.png"), box.path("wire.png")});
  const std::vector files{box.path("a.obj")};
  CHECK(importLevel(files, {}, {.rules = {{.object = "Sheet", .ignore = true}}}).warnings.empty());

  box.write("art/wire.png", atlas());
  const ImportedLevel with = importFrom(box, {"a.obj"});
  CHECK(with.warnings.empty());
  CHECK(with.files.back() == box.path("art/wire.png"));
  CHECK(with.level.meshes.at(1).opacity.value_or(1) == Approx(0.25).margin(0.02));
}

TEST_CASE("an exporter that calls every material invisible is not believed") {
  const Sandbox box;
  box.write("a.obj", "mtllib a.mtl\nusemtl A\nv 0 0 0\nv 0 0 9\nv 9 0 9\nf 1 2 3\n");
  box.write("a.mtl", "newmtl A\nTr 1\n");
  CHECK_FALSE(importFrom(box, {"a.obj"}).level.meshes.at(0).opacity);
}

}  // namespace
}  // namespace coverbake::test
