#include "import/support.hpp"

#include <algorithm>
#include <catch2/catch.hpp>
#include <set>

#include "mesh/instance.hpp"
#include "support/source.hpp"
#include "text/file.hpp"

namespace coverbake::test {

ImportedLevel importFrom(const Sandbox& box, const Words& names, const ImportOptions& options) {
  std::vector<std::filesystem::path> files;
  for (const std::string& name : names) files.push_back(box.path(name));
  return importLevel(files, options);
}

ImportedLevel importText(const std::string& name, std::string_view content, const ImportOptions& options) {
  const Sandbox box;
  box.write(name, content);
  return importFrom(box, {name}, options);
}

std::string failureOf(const std::function<void()>& act) {
  try {
    act();
  } catch (const Failure& failure) {
    const Diagnostic& why = failure.diagnostic();
    return "exit " + std::to_string(static_cast<int>(failure.blame())) + " [" + why.code + "] " + why.message + "; " +
           why.help;
  }
  return "no failure";
}

std::string failureOf(const std::string& name, std::string_view content) {
  return failureOf([&] { importText(name, content); });
}

Shape shapeOf(const Level& level, std::string_view object) {
  Shape shape;
  for (const Mesh& mesh : level.meshes) {
    if (!object.empty() && mesh.object != object) continue;
    const PlacedMesh placed(mesh);
    for (const Vec3 vertex : placed.vertices()) shape.bounds.add(vertex);
    placed.forEachTriangle([&](Vec3 a, Vec3 b, Vec3 c) {
      const Vec3 normal = cross(b - a, c - a);
      shape.area += length(normal) / 2;
      shape.upwardArea += normal.y / 2;
      shape.volume += dot(normal, a) / 6;
    });
  }
  return shape;
}

Level withRole(Level level, Role role) {
  std::erase_if(level.meshes, [&](const Mesh& mesh) { return mesh.role != role; });
  return level;
}

Words namesOf(const Level& level) {
  std::set<std::string> names;
  for (const Mesh& mesh : level.meshes) names.insert(mesh.object + "/" + mesh.material);
  return {names.begin(), names.end()};
}

Words codesOf(const std::vector<Diagnostic>& warnings) {
  Words codes;
  for (const Diagnostic& warning : warnings) codes.push_back(warning.code);
  return codes;
}

void checkBounds(const Bounds& found, const Bounds& wanted, float tolerance) {
  CAPTURE(found.min.x, found.min.y, found.min.z, found.max.x, found.max.y, found.max.z);
  CHECK(distance(found.min, wanted.min) <= tolerance);
  CHECK(distance(found.max, wanted.max) <= tolerance);
}

void checkSameLevel(const Level& found, const Level& wanted, float tolerance) {
  REQUIRE(namesOf(found) == namesOf(wanted));
  for (const Mesh& mesh : wanted.meshes) {
    CAPTURE(mesh.object);
    const Shape a = shapeOf(found, mesh.object);
    const Shape b = shapeOf(wanted, mesh.object);
    checkBounds(a.bounds, b.bounds, tolerance);
    CHECK(a.area == Approx(b.area).epsilon(10 * tolerance));
    CHECK(a.volume == Approx(b.volume).margin(tolerance * b.area));
    CHECK(a.upwardArea == Approx(b.upwardArea).margin(tolerance * b.area));
  }
}

std::string sample(const std::string& name) { return readFile(sourceFile("data/" + name)); }

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  REQUIRE(text.find(from) != std::string::npos);
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string whole;
  for (std::size_t i = 0; i < times; ++i) whole += text;
  return whole;
}

std::string toUtf16(std::u16string_view text, bool bigEndian) {
  std::string bytes;
  for (const char16_t unit : text)
    for (const bool high : {bigEndian, !bigEndian}) bytes.push_back(static_cast<char>(high ? unit >> 8U : unit));
  return bytes;
}

}  // namespace coverbake::test
