// OBJ as exporters and people write it, and what any file can get wrong.
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <catch2/catch.hpp>
#include <numbers>
#include <random>

#include "import/support.hpp"
#include "limits.hpp"

namespace coverbake::test {
namespace {

using Catch::Contains;
using Catch::StartsWith;

constexpr const char* kClean =
    "o Floor\nv 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nusemtl Old Stone\nf 1 2 3 4\n"
    "o Wall\nv 2 0 5\nv 6.5 0 5\nv 6.5 2 5\nusemtl Brick\nf 5 6 7\n";

Level readByAssimp(const std::string& text) {
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFileFromMemory(text.data(), text.size(), aiProcess_Triangulate, "obj");
  REQUIRE(scene != nullptr);
  Level level;
  for (const aiNode* node : std::span(scene->mRootNode->mChildren, scene->mRootNode->mNumChildren))
    for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
      const aiMesh& from = *scene->mMeshes[index];
      Mesh mesh{node->mName.C_Str(), scene->mMaterials[from.mMaterialIndex]->GetName().C_Str()};
      for (const aiVector3D& v : std::span(from.mVertices, from.mNumVertices)) mesh.vertices.push_back({v.x, v.y, v.z});
      for (const aiFace& face : std::span(from.mFaces, from.mNumFaces))
        mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + face.mNumIndices);
      level.meshes.push_back(mesh);
    }
  return level;
}

TEST_CASE("an OBJ gives its objects and materials where it puts them") {
  const ImportedLevel imported = importText("a.obj", kClean);
  CHECK(namesOf(imported.level) == Words{"Floor/Old Stone", "Wall/Brick"});
  CHECK(shapeOf(imported.level, "Floor").upwardArea == 100);
  checkBounds(shapeOf(imported.level, "Wall").bounds, {{2, 0, 5}, {6.5F, 2, 5}});
  CHECK(imported.warnings.empty());
}

TEST_CASE("UTF-16 without its byte order mark is refused, and never misread") {
  const std::string clean = kClean;
  CHECK_THAT(failureOf("a.obj", toUtf16(std::u16string(clean.begin(), clean.end()), GENERATE(false, true))),
             Contains("exit 3 [damaged-level]"));
}

TEST_CASE("an ordinary OBJ reads like a clean one") {
  const std::string clean = kClean;
  const std::u16string wide(clean.begin(), clean.end());
  const std::string text = GENERATE_REF(
      as<std::string>{}, "\xEF\xBB\xBF" + clean, replaced(clean, "\no Wall", "\n\xEF\xBB\xBFo Wall"),
      toUtf16(u"\uFEFF" + wide, false), toUtf16(u"\uFEFF" + wide, true), replaced(clean, "\n", "\r\n"),
      replaced(clean, "\n", "\r"), replaced(clean, "\n", "\r\r"), replaced(clean, "\n", "\n \t"),
      replaced(clean, "\n", " # note\n\n"), replaced(clean, "v ", "V\t"), replaced(clean, "6.5", "+6,5"),
      replaced(clean, "6.5", "65E-1"), replaced(clean, "v 0 0 0", "v 1e-60 0 0 0.5 0.5 0.5"),
      replaced(clean, "f 5 6 7", "f -3 -2 -1"),
      replaced(clean, "f 5 6 7", "vt 0 0\nvn 0 0 1\ns off\nf 5/1/1 6//1 7/1#note"),
      replaced(clean, "f 5 6", "f 5 \\\n6"), replaced(clean, "o Wall\n", "# from C:\\levels\\\no Wall\ng part\n"),
      replaced(clean, "o ", "g "), clean + '\0', clean.substr(0, clean.size() - 1),
      clean + "v 500 500 500\nl 1 8\np 8\nf 8 8 1\nf 1 8\n",
      replaced(clean, "f 1 2 3 4\n", "f 1 2 3\n") + "o Floor\nusemtl Old Stone\nf 1 3 4\n",
      "o Wall\nusemtl Brick\nf 5 6 7\n" + replaced(clean, "f 5 6 7\n", ""));
  CAPTURE(text);
  const ImportedLevel imported = importText("Niveau été 城.OBJ", text);
  checkSameLevel(imported.level, importText("a.obj", clean).level);
  CHECK(imported.warnings.empty());
}

TEST_CASE("an empty usemtl ends the material before it") {
  CHECK(namesOf(importText("a.obj", replaced(kClean, "usemtl Brick", "usemtl ")).level) ==
        Words{"Floor/Old Stone", "Wall/DefaultMaterial"});
}

TEST_CASE("faces before any object or material do not borrow a later one") {
  const std::string text = replaced(replaced(kClean, "o Floor\n", ""), "usemtl Old Stone\n", "");
  CHECK(namesOf(importText("a.obj", replaced(text, "Brick", "Material #25")).level) ==
        Words{"Wall/Material #25", "unnamed/DefaultMaterial"});
}

TEST_CASE("a name that is not UTF-8 becomes UTF-8") {
  CHECK(namesOf(importText("a.obj", replaced(kClean, "Wall", "Caf\xE9")).level).at(0) == "Caf\uFFFD/Brick");
}

TEST_CASE("the sample reads as Assimp reads it") {
  const std::string text = replaced(sample("yard.obj"), "mtllib yard.mtl", "");
  checkSameLevel(importText("yard.obj", text).level, readByAssimp(text));
}

TEST_CASE("polygons are covered exactly, and bent ones fold as Assimp folds them") {
  std::mt19937 random(GENERATE(range(0U, 40U)));
  std::uniform_real_distribution<float> share(0, 1);
  const unsigned corners = 4 + random() % 9;
  std::string text = "o Star\nusemtl Plain\n";
  std::string face = "f";
  std::vector<Vec3> ring;
  for (unsigned i = 0; i < corners; ++i) {
    const float angle =
        (static_cast<float>(i) + share(random) * 0.9F) * 2 * std::numbers::pi_v<float> / static_cast<float>(corners);
    const float radius = 1 + 9 * share(random);
    const Vec3 v = ring.emplace_back(Vec3{radius * std::cos(angle), share(random) / 20, -radius * std::sin(angle)});
    text += "v " + std::to_string(v.x) + " " + std::to_string(v.y) + " " + std::to_string(v.z) + "\n";
    face += " " + std::to_string(i + 1);
  }
  text += face + "\n";
  double area = 0;
  for (unsigned i = 0; i < corners; ++i) area += cross(ring[i], ring[(i + 1) % corners]).y / 2;

  const Level level = importText("a.obj", text).level;
  CHECK(shapeOf(level).upwardArea == Approx(area));
  CHECK(shapeOf(level).area == Approx(area).epsilon(0.02));
  if (corners == 4) checkSameLevel(level, readByAssimp(text));
}

TEST_CASE("a wall with a window cut in one face keeps its hole") {
  const Level level = importText("a.obj",
                                 "v 0 0 0\nv 4 0 0\nv 4 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 3 2 0\nv 3 1 0\n"
                                 "f 1 2 3 4 1 5 6 7 8 5\n")
                          .level;
  CHECK(shapeOf(level).area == Approx(4 * 3 - 2 * 1));
}

TEST_CASE("a material file gives colours, is listed, and may be missing") {
  const Sandbox box;
  const std::string named =
      GENERATE(as<std::string>{}, "my colours.mtl", "\"my colours.mtl\"", "C:\\art\\My Colours.MTL");
  box.write("level/a.obj", "mtllib " + named + "\n" + kClean);
  const ImportedLevel without = importFrom(box, {"level/a.obj"});
  CHECK(codesOf(without.warnings) == Words{"missing-mtl"});

  box.write("level/my colours.mtl", "newmtl Brick\n  Kd 0.5 0.25 0\n");
  const ImportedLevel with = importFrom(box, {"level/a.obj"});
  CHECK(with.warnings.empty());
  CHECK(with.files == std::vector{box.path("level/a.obj"), box.path("level/my colours.mtl")});
  CHECK(with.colours.at("Brick") == Vec3{0.5F, 0.25F, 0});
  checkSameLevel(without.level, with.level);
}

TEST_CASE("a damaged OBJ is refused by its line") {
  const std::string line =
      GENERATE(as<std::string>{}, "v 1 2", "v 1 nan 3", "v 1 inf 3", "v 1e99 0 0", "v 1 2 3x", "v1 2 3", "f 1 2 0",
               "f 1 2 99", "f 1 2 -99", "f 1 2 x", "f 1 2 99999999999", "\xC2\xA0v 1 2 3");
  CHECK_THAT(failureOf("a.obj", kClean + line + "\n"), StartsWith("exit 3 [damaged-level]") && Contains("line 14"));
}

TEST_CASE("an OBJ that was cut short does not pass for whole") {
  const std::string clean = kClean;
  CHECK_THAT(failureOf("a.obj", clean.substr(0, clean.size() - 3)), Contains("cut short"));
  CHECK_THAT(failureOf("a.obj", clean.substr(0, clean.find("\nusemtl Brick"))), Contains("cut short"));
  CHECK_THAT(failureOf("a.obj", clean + std::string(100, '\0')), Contains("damaged-level"));
  CHECK(codesOf(importText("a.obj", clean.substr(0, clean.find("f 5"))).warnings) == Words{"maybe-truncated"});
  const std::string facesLast = "v 0 0 0\nv 0 0 1\nv 1 0 0\nv 5 0 0\nv 5 0 1\nv 6 0 0\nf 4 5 6";
  CHECK(codesOf(importText("a.obj", facesLast).warnings) == Words{"maybe-truncated"});
}

TEST_CASE("what is not a level is refused with its cause") {
  const Sandbox box;
  const auto failure = [&](const std::string& name) { return failureOf([&] { importFrom(box, {name}); }); };
  CHECK_THAT(failure("none.obj"), StartsWith("exit 3 [missing-file]") && Contains("none.obj"));
  box.write("folder/a.stl", "solid");
  CHECK_THAT(failure("folder"), Contains("is a folder"));
  CHECK_THAT(failure("folder/a.stl"), Contains("[unsupported-format]") && Contains(".glb"));
  CHECK_THAT(failureOf("a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n"), Contains("[empty-level]"));
  for (const std::string name : {"a.obj", "a.gltf", "a.glb", "a.fbx", "a.dae"}) {
    CHECK_THAT(failureOf(name, ""), StartsWith("exit 3 [empty-level]"));
    CHECK_THAT(failureOf(name, "<html>Not found</html>\n"), StartsWith("exit 3 [damaged-level]"));
    CHECK_THAT(failureOf(name, "version https://git-lfs.github.com/spec/v1\n"), Contains("git lfs pull"));
  }
  box.write("huge.obj", kClean);
  std::filesystem::resize_file(box.path("huge.obj"), kMaxFileBytes + 1);
  CHECK_THAT(failure("huge.obj"), StartsWith("exit 3 [past-limit]"));
}

TEST_CASE("an export's rounding noise is undone, and finer detail is kept") {
  const Level level =
      importText("a.obj", "v 110.00001 -0.0001 -329.99997\nv 0 0 0.05\nv 100 0 0\nf 1 2 3\n", {.scale = 0.01F}).level;
  CHECK(level.meshes.at(0).vertices == std::vector<Vec3>{{1.1F, 0, -3.3F}, {0, 0, 0.05F * 0.01F}, {1, 0, 0}});
}

TEST_CASE("options set the unit, the up axis and the winding of every file") {
  const Sandbox box;
  box.write("a.obj", "o A\nv 0 0 100\nv 1000 0 100\nv 0 2000 100\nf 1 2 3\n");
  box.write("b.obj", "o B\nv 0 0 0\nv -100 0 0\nv 0 -100 0\nf 1 2 3\n");
  const bool flip = GENERATE(false, true);
  const Level level = importFrom(box, {"a.obj", "b.obj"}, {.scale = 0.01F, .up = UpAxis::z, .flip = flip}).level;
  checkBounds(shapeOf(level, "A").bounds, {{0, 1, -20}, {10, 1, 0}});
  checkBounds(shapeOf(level, "B").bounds, {{-1, 0, 0}, {0, 0, 1}});
  CHECK(shapeOf(level).upwardArea == Approx(flip ? -100.5 : 100.5));
  CHECK_THAT(failureOf([&] { importFrom(box, {"a.obj"}, {.scale = -1}); }), StartsWith("exit 2 [bad-setting]"));
}

}  // namespace
}  // namespace coverbake::test
