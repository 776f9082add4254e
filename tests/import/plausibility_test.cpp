// Warnings for a level that was read in the wrong unit, on its side or inside out.
#include <catch2/catch.hpp>

#include "import/support.hpp"
#include "support/scene.hpp"

namespace coverbake::test {
namespace {

using Catch::Contains;

/// The warnings for `level`, saved with each vertex changed.
std::string warningsFor(Level level, const std::function<Vec3(Vec3)>& change, const ImportOptions& options = {}) {
  for (Mesh& mesh : level.meshes)
    for (Vec3& vertex : mesh.vertices) vertex = change(vertex);
  const Sandbox box;
  box.writeObj("a.obj", level);
  std::string text;
  for (const Diagnostic& warning : importFrom(box, {"a.obj"}, options).warnings)
    text += warning.code + ": " + warning.help;
  return text;
}

TEST_CASE("a misread level gets a warning, and the option that it names ends it") {
  const Level level = GENERATE(importText("yard.obj", sample("yard.obj")).level,
                               Level(Scene().floor(20, 20).box("Barrier", {4, 1.1F, 0.5F})));
  const auto larger = [](Vec3 v) { return v * 100; };
  const auto smaller = [](Vec3 v) { return v / 100; };
  const auto zUp = [](Vec3 v) { return Vec3{v.x, -v.z, v.y}; };
  const auto mirrored = [](Vec3 v) { return Vec3{-v.x, v.y, v.z}; };

  CHECK_THAT(warningsFor(level, larger), Contains("level-too-large") && Contains("--scale 0.01"));
  CHECK(warningsFor(level, larger, {.scale = 0.01F}).empty());
  CHECK_THAT(warningsFor(level, smaller), Contains("level-too-small") && Contains("--scale 100"));
  CHECK(warningsFor(level, smaller, {.scale = 100}).empty());
  CHECK_THAT(warningsFor(level, zUp), Contains("level-on-its-side") && Contains("--up z"));
  CHECK(warningsFor(level, zUp, {.up = UpAxis::z}).empty());
  CHECK_THAT(warningsFor(level, std::identity(), {.up = UpAxis::z}), Contains("--up y"));
  CHECK_THAT(warningsFor(level, mirrored), Contains("level-inside-out") && Contains("pass --flip"));
  CHECK(warningsFor(level, mirrored, {.flip = true}).empty());
}

TEST_CASE("a fence that holds nearly all of a level's triangles is not taken for its floor") {
  Scene scene;
  scene.floor(30, 30);
  for (int plank = 0; plank < 60; ++plank)
    scene.box("Plank", {0.16F, 1.1F, 0.04F}, {0.2F * static_cast<float>(plank) - 6, 0, 0});
  CHECK(warningsFor(scene, std::identity()).empty());
}

TEST_CASE("unusual levels that are right get no warning") {
  Mesh room = boxMesh("Room", "Plain", {{0, 1.5F, 0}, {12, 3, 9}});
  std::reverse(room.indices.begin(), room.indices.end());
  const Level level = GENERATE_REF(
      Level(Scene().floor(20, 20)), Level(Scene().floor(20, 20).box("Kerb", {4, 0.15F, 0.3F})),
      Level(Scene().floor(2000, 2000).box("Barrier", {4, 1.1F, 0.5F})), Level(Scene().add(room)),
      Level(Scene().floor(20, 20).box("Tower", {15, 90, 15}).box("Crate", {1, 1, 1}, {9, 0, 9})),
      Level(Scene().floor(60, 4).box("North", {60, 6, 0.3F}, {0, 0, -2}).box("South", {60, 6, 0.3F}, {0, 0, 2})),
      Level(Scene().floor(20, 20).moved({50000, 300, -50000})));
  CHECK(warningsFor(level, std::identity()).empty());
}

TEST_CASE("doorways show that a building is at half or twice its size, and windows and tables do not") {
  const auto building = [](float sill) {
    Scene scene = Scene().floor(40, 40);
    for (const float z : {-8.F, 0.F, 8.F}) {
      scene.box("Wall", {6, 3, 0.2F}, {-3.5F, 0, z}).box("Wall", {6, 3, 0.2F}, {3.5F, 0, z});
      scene.box("Lintel", {1, 0.9F, 0.2F}, {0, 2.1F, z});
      if (sill > 0) scene.box("Sill", {1, sill, 0.2F}, {0, 0, z});
      for (const float x : {-0.25F, 0.25F}) scene.box("Leg", {0.1F, 0.9F, 0.1F}, {x, 0, z + 3});
      scene.box("Top", {0.4F, 0.05F, 0.1F}, {0, 0.85F, z + 3});
    }
    return Level(scene.turned(25));
  };
  const auto half = [](Vec3 v) { return v / 2; };
  CHECK(warningsFor(building(0), std::identity()).empty());
  CHECK_THAT(warningsFor(building(0), half), Contains("level-too-small") && Contains("--scale 2 "));
  CHECK(warningsFor(building(0), half, {.scale = 2}).empty());
  CHECK_THAT(warningsFor(building(0), [](Vec3 v) { return v * 2; }),
             Contains("level-too-large") && Contains("--scale 0.5"));
  CHECK(warningsFor(building(0.5F), half).empty());
}

}  // namespace
}  // namespace coverbake::test
