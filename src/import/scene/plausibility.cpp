#include "scene/plausibility.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/footing.hpp"
#include "scene/objects.hpp"

namespace coverbake::importer {
namespace {

constexpr std::size_t kSampledTriangles = 2048;
constexpr float kOutlierShare = 0.02F;  // Of the vertices at each end of an axis: backdrops and strays.
constexpr float kWallCosine = 0.7F;

// In levels made for people, a quarter of the steep triangles are under 2 m tall, and nine tenths under 15 m.
constexpr float kGiantDetail = 2.5F;  // Metres.
constexpr float kGiantWall = 80;
constexpr float kTinyWall = 0.25F;
constexpr float kTinyHeight = 1;
constexpr float kTinyWidth = 8;
constexpr double kLikelyFactor = 100;

constexpr float kFarMore = 2;     // Times the footing that makes another reading the likelier one.
constexpr float kFloorReach = 1;  // Metres from the core. Further off, a floor may be the side of a sky box.

float quantile(std::vector<float>& values, float share) {
  const auto nth = values.begin() + std::lround(share * static_cast<float>(values.size() - 1));
  std::ranges::nth_element(values, nth);
  return *nth;
}

struct Survey {
  Bounds whole;
  Bounds core;               // Without backdrops.
  std::vector<float> walls;  // The heights of steep triangles.
};

Survey survey(const Level& level) {
  Survey found;
  std::size_t triangles = 0;
  for (const Mesh& mesh : level.meshes) {
    triangles += mesh.indices.size() / 3;
    for (const Vec3 vertex : mesh.vertices) found.whole.add(vertex);
  }
  const std::size_t step = (triangles / kSampledTriangles) | 1U;  // Odd, as a box's triangles repeat in twelves.
  std::vector<float> xs, ys, zs;
  std::size_t seen = 0;
  for (const Mesh& mesh : level.meshes)
    forEachTriangle(mesh, [&](Vec3 a, Vec3 b, Vec3 c) {
      if (seen++ % step != 0) return;
      xs.insert(xs.end(), {a.x, b.x, c.x});
      ys.insert(ys.end(), {a.y, b.y, c.y});
      zs.insert(zs.end(), {a.z, b.z, c.z});
      if (std::abs(normalized(cross(b - a, c - a)).y) < kWallCosine)
        found.walls.push_back(std::max({a.y, b.y, c.y}) - std::min({a.y, b.y, c.y}));
    });
  for (const float share : {kOutlierShare, 1 - kOutlierShare})
    found.core.add({quantile(xs, share), quantile(ys, share), quantile(zs, share)});
  return found;
}

float widthOf(const Bounds& bounds) { return std::max(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z); }

void checkSize(Survey& found, const Reading& reading, std::vector<Diagnostic>& warnings) {
  if (found.walls.empty()) return;
  const float wall = quantile(found.walls, 0.9F);
  if (wall > kGiantWall && quantile(found.walls, 0.25F) > kGiantDetail)
    warnings.push_back(
        {"level-too-large",
         fmt::format("{} looks far too large: it is {:.0f} m wide, with walls {:.0f} m tall", reading.name,
                     widthOf(found.whole), wall),
         fmt::format("if it is a hundred times too large, as when centimetres are read as metres, pass --scale {:g}; "
                     "inches are 0.0254, and Quake's units 0.03125",
                     reading.unit / kLikelyFactor)});
  // One finely modelled prop can hold most of a level's triangles, so the whole must be small too.
  const bool isSmall = widthOf(found.whole) < kTinyWidth || found.whole.max.y - found.whole.min.y < kTinyHeight;
  if (wall < kTinyWall && isSmall && widthOf(found.core) < kTinyWidth)
    warnings.push_back(
        {"level-too-small",
         fmt::format("{} looks far too small: it is {:.2g} m wide, with walls {:.2g} m tall", reading.name,
                     widthOf(found.core), wall),
         fmt::format("it was read at {:g} m to the unit; if it is a hundred times too small, pass --scale {:g}",
                     reading.unit, reading.unit * kLikelyFactor)});
}

/// A room faces inward, and so does a thick slab of ground that is inside out. Crates and barriers tell the two apart.
bool arePropsInsideOut(const Level& level) {
  constexpr int kEnough = 3;  // Props, and times as many inward as outward.
  int inward = 0;
  int outward = 0;
  for (const Mesh& mesh : level.meshes) {
    const Winding winding = windingOf(mesh);
    inward += winding == Winding::insideOut;
    outward += winding == Winding::outward;
  }
  return inward >= kEnough * std::max(outward, 1);
}

/// A finely modelled fence can be the whole of the core, which then leaves out the plain floor that it stands on.
float footingAround(const Level& level, const Bounds& core) {
  const float height = core.max.y - core.min.y;
  const Vec3 depth{0, 0, height};
  return measureFooting(level, {core.min - depth, core.max + depth}, kUp, kFloorReach).upright;
}

void checkAttitude(const Level& level, const Bounds& core, const Reading& reading, std::vector<Diagnostic>& warnings) {
  const Footing footing = measureFooting(level, core, kUp);
  const float asRead = std::max(footing.upright, footing.flipped);
  // A tower offers more footing on any of its sides than upright. A level on its side offers it on one alone.
  const Vec3 size = core.max - core.min;
  if (size.x * size.y > kFarMore * asRead) {
    const float otherAxis = measureFooting(level, core, {0, 0, reading.zUp ? -1.F : 1.F}).upright;
    if (otherAxis >
        kFarMore * std::max({asRead, measureFooting(level, core, {1, 0, 0}).upright, footingAround(level, core)}))
      return warnings.push_back(
          {"level-on-its-side",
           fmt::format("{} looks as if it lies on its side: its floors stand like walls", reading.name),
           fmt::format("it was read with {} up; if {} is up, pass --up {}", reading.zUp ? 'Z' : 'Y',
                       reading.zUp ? 'Y' : 'Z', reading.zUp ? 'y' : 'z')});
  }
  if (footing.flipped > kFarMore * footing.upright || (footing.flipped > footing.upright && arePropsInsideOut(level)))
    warnings.push_back({"level-inside-out", fmt::format("{} looks inside out: its ground faces downward", reading.name),
                        reading.flipped ? "leave out --flip" : "pass --flip, or flip its normals and export it again"});
}

}  // namespace

void checkPlausible(const Level& level, const Reading& reading, std::vector<Diagnostic>& warnings) {
  Survey found = survey(level);
  checkSize(found, reading, warnings);
  checkAttitude(level, found.core, reading, warnings);
}

}  // namespace coverbake::importer
