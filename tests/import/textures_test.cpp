// How see-through a material is, from its alpha and from the texels that its triangles show.
#include <stb_image_write.h>
#include <webp/encode.h>

#include <catch2/catch.hpp>

#include "classify/rules.hpp"
#include "import/gltf.hpp"
#include "mesh/instance.hpp"
#include "mesh/sampling.hpp"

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
    uvs.insert(uvs.end(), {0, top + 0.5F, 30, top + 0.5F, 30, top, 0, top});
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
  CHECK(level.meshes[1].opacity.value_or(0) > 0.99F);
  CHECK(shapeOf({{level.meshes[1]}}).area == Approx(8).epsilon(0.03));
}

TEST_CASE("a factor, transmission and emission are read from a glTF material") {
  const auto [material, opacity, transparency] = GENERATE(table<const char*, std::optional<float>, Transparency>({
      {R"({"alphaMode": "BLEND"})", std::nullopt, Transparency::blended},
      {R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.25]}})", std::nullopt, Transparency::blended},
      {R"({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.25]}})", 0.25F,
       Transparency::blended},
      {R"({"pbrMetallicRoughness": {"metallicFactor": 0},
           "extensions": {"KHR_materials_transmission": {"transmissionFactor": 0.75}}})",
       0.25F, Transparency::refracting},
      {R"({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})", std::nullopt,
       Transparency::blended},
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
            "v 0 0 0\nv 4 0 0\nv 4 2 0\nv 0 2 0\nvt 0 0\nvt 30 0\nvt 30 0.5\nvt 0 0.5\nf 4/1 5/2 6/3 7/4\n");
  box.write("a.mtl", "newmtl Wire\nmap_Kd unused.png\nmap_d art\\wire.png\n");
  const ImportedLevel without = importFrom(box, {"a.obj"});
  REQUIRE(codesOf(without.warnings) == Words{"missing-texture"});
  CHECK_THAT(without.warnings[0].message, Contains("wire.png") && Contains("Wire"));
  CHECK((classOf(without.level.meshes.at(1), {}).blocks && !classOf(without.level.meshes.at(1), {}).hides));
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

/// RGBA texels, 128 on a side. `isSolid` takes a place from (0, 0) at the bottom left to (1, 1).
constexpr int kPictureSide = 128;
std::vector<unsigned char> picture(const std::function<bool(float, float)>& isSolid) {
  std::vector<unsigned char> texels;
  const auto share = [](int texel) { return (static_cast<float>(texel) + 0.5F) / kPictureSide; };
  for (int y = 0; y < kPictureSide; ++y)
    for (int x = 0; x < kPictureSide; ++x)
      texels.insert(texels.end(), {90, 90, 90, static_cast<unsigned char>(isSolid(share(x), 1 - share(y)) ? 255 : 0)});
  return texels;
}

std::string asWebp(const std::vector<unsigned char>& texels) {
  std::uint8_t* bytes = nullptr;
  const std::size_t size = WebPEncodeLosslessRGBA(texels.data(), kPictureSide, kPictureSide, 4 * kPictureSide, &bytes);
  std::string webp(bytes, bytes + size);
  WebPFree(bytes);
  return webp;
}

/// A card of 8 by 2 m that shows the whole of an image once.
Gltf card(const std::string& image) {
  Gltf gltf = panels(0, 0);
  gltf.document["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = gltf.addAccessor(
      std::vector<float>{0, 1, 0.5, 1, 0.5, 0, 0, 0, 0.5, 1, 1, 1, 1, 0, 0.5, 0}, Gltf::float32, "VEC2", 8);
  gltf.document["images"] = {{{"bufferView", gltf.addView(std::vector(image.begin(), image.end()))}}};
  return gltf;
}

/// Whether a mesh that hides lies across the line through (x, y) along Z.
bool hidesAt(const Level& level, float x, float y) {
  bool hides = false;
  for (const Mesh& mesh : level.meshes)
    if (classOf(mesh, {}).hides)
      PlacedMesh(mesh).forEachTriangle([&](Vec3 a, Vec3 b, Vec3 c) {
        const auto isLeft = [&](Vec3 from, Vec3 to) { return cross(to - from, Vec3{x, y, 0} - from).z >= 0; };
        hides = hides || (isLeft(a, b) && isLeft(b, c) && isLeft(c, a));
      });
  return hides;
}

TEST_CASE("a card hides where its picture is solid and nowhere else, and stops bodies all over") {
  using Picture = std::function<bool(float, float)>;
  const Picture boards = [](float /*x*/, float y) { return y < 0.55F; };
  const Picture windows = [](float x, float y) { return y < 0.4F || y > 0.85F || std::fmod(x, 0.5F) < 0.35F; };
  const Picture crown = [](float x, float y) { return std::hypot(2 * (x - 0.5F), y - 0.6F) < 0.35F; };
  const Picture isSolid = std::array{boards, windows, crown}[GENERATE(0U, 1U, 2U)];
  Gltf gltf = card(asWebp(picture(isSolid)));
  gltf.document["textures"] = {{{"extensions", {{"EXT_texture_webp", {{"source", 0}}}}}}};
  const ImportedLevel imported = gltf.import();
  CHECK(std::ranges::count(imported.warnings, "missing-texture", &Diagnostic::code) == 0);
  CHECK(classOf(imported.level.meshes.at(0), {}).kind == MeshKind::seeThrough);

  constexpr float kEdgeMetres = 0.08F;
  for (std::size_t i = 0; i < 500; ++i) {
    const auto [x, y] = spreadOverSquare(i);
    bool isNearEdge = false;
    for (const float across : {-kEdgeMetres, kEdgeMetres})
      for (const float up : {-kEdgeMetres, kEdgeMetres})
        isNearEdge = isNearEdge || isSolid(x + across / 8, y + up / 2) != isSolid(x, y);
    CAPTURE(x, y);
    if (!isNearEdge) CHECK(hidesAt(imported.level, 8 * x, 2 * y) == isSolid(x, y));
  }
}

TEST_CASE("each axis of a sampler wraps in its own way") {
  // The panels show the half image above the top edge. That is the solid top if it is clamped or mirrored.
  const auto [wrapT, opacity] = GENERATE(table<int, float>({{10497, 0.25F}, {33071, 1.F}, {33648, 1.F}}));
  Gltf gltf = panels(-0.5F, -0.5F);
  gltf.document["samplers"][0] = {{"wrapS", 10497}, {"wrapT", wrapT}};
  CHECK(gltf.import().level.meshes.at(0).opacity.value_or(1) == Approx(opacity).margin(0.02));
}

TEST_CASE("vertex alpha counts if the material blends") {
  Gltf gltf;
  gltf.addObject(barrier());
  gltf.document["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] =
      gltf.addAccessor(std::vector<float>(32, 0.3F), Gltf::float32, "VEC4", 8);
  CHECK_FALSE(gltf.import().level.meshes.at(0).opacity);
  gltf.document["materials"][0]["alphaMode"] = "BLEND";
  CHECK(gltf.import().level.meshes.at(0).opacity.value_or(1) == Approx(0.3));
}

TEST_CASE("a texture that cannot be read gives no cover, and the warning says why") {
  const auto [image, cause] = GENERATE(table<std::string, std::string>({{atlas().substr(0, 50), "cut short"},
                                                                        {"DDS and more", "DDS or KTX"},
                                                                        {"version https://git-lfs", "Git LFS"},
                                                                        {"some text", "is no PNG"}}));
  const ImportedLevel imported = card(image).import();
  REQUIRE(imported.warnings.at(0).code == "missing-texture");
  CHECK_THAT(imported.warnings[0].message, Contains(cause));
  CHECK(classOf(imported.level.meshes.at(0), {}).kind == MeshKind::seeThrough);
}

TEST_CASE("the options of d and map_d are obeyed") {
  const auto [line, opacity] = GENERATE(table<std::string, float>({{"d -halo 0.8", 0.8F},
                                                                   {"map_d -s 1 0.5 1 a.png", 0.25F},
                                                                   {"map_d -s 1 0.5 -o 0 0.5 a.png", 1.F},
                                                                   {"map_d -clamp on -o 0 1 a.png", 1.F}}));
  CAPTURE(line);
  const Sandbox box;
  box.write("a.obj",
            "mtllib a.mtl\nusemtl A\nv 0 0 0\nv 4 0 0\nv 4 2 0\nv 0 2 0\nvt 0 0\nvt 30 0\nvt 30 1\nvt 0 1\n"
            "f 1/1 2/2 3/3 4/4\n");
  box.write("a.mtl", "newmtl A\n" + line + "\n");
  box.write("a.png", atlas());
  const Level level = importFrom(box, {"a.obj"}).level;
  REQUIRE(level.meshes.size() == 1);
  CHECK(level.meshes[0].opacity.value_or(1) == Approx(opacity).margin(0.02));
}

}  // namespace
}  // namespace coverbake::test
