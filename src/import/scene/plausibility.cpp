#include "scene/plausibility.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/doorways.hpp"
#include "scene/placement.hpp"

namespace coverbake::importer {
namespace {

using Meshes = std::span<const BoundedMesh>;

constexpr std::size_t kSampledTriangles = 2048;
constexpr float kOutlierShare = 0.02F;  // This share of the vertices at each end of an axis may be backdrops.
constexpr float kWallCosine = 0.7F;

// In levels made for people, a quarter of the steep triangles are under 2 m tall, and nine tenths under 15 m.
constexpr float kDetailQuantile = 0.25F;
constexpr float kWallQuantile = 0.9F;

// These are in metres.
constexpr float kGiantDetail = 2.5F;
constexpr float kGiantWall = 80;
constexpr float kTinyWall = 0.25F;
constexpr float kTinyHeight = 1;
constexpr float kTinyWidth = 8;

constexpr double kLikelyFactor = 100;  // Most wrong scales mistake centimetres for metres.

constexpr float kFarMore = 2;     // Another reading is the likelier one if it gives this many times the footing.
constexpr float kFloorReach = 1;  // Metres from the core. Further off, a floor may be the side of a sky box.

float quantile(std::vector<float>& values, float share) {
  const auto nth = values.begin() + std::lround(share * static_cast<float>(values.size() - 1));
  std::ranges::nth_element(values, nth);
  return *nth;
}

struct Measures {
  Bounds whole;
  Bounds core;               // It leaves out backdrops.
  std::vector<float> walls;  // The heights of steep triangles.
};

Measures measure(Meshes level) {
  Measures found;
  std::size_t triangles = 0;
  for (const auto& [mesh, bounds] : level) {
    triangles += countTriangles(*mesh);
    addBounds(found.whole, bounds);
  }
  const std::size_t step = (triangles / kSampledTriangles) | 1U;  // It is odd, as a box has twelve.
  std::vector<float> xs, ys, zs;
  std::size_t next = 0;
  for (const BoundedMesh& each : level) {
    for (; next < countTriangles(*each.mesh); next += step) {
      const auto [a, b, c] = cornersOf(*each.mesh, next);
      xs.insert(xs.end(), {a.x, b.x, c.x});
      ys.insert(ys.end(), {a.y, b.y, c.y});
      zs.insert(zs.end(), {a.z, b.z, c.z});
      if (std::abs(normalized(cross(b - a, c - a)).y) < kWallCosine)
        found.walls.push_back(std::max({a.y, b.y, c.y}) - std::min({a.y, b.y, c.y}));
    }
    next -= countTriangles(*each.mesh);
  }
  for (const float share : {kOutlierShare, 1 - kOutlierShare})
    found.core.add({quantile(xs, share), quantile(ys, share), quantile(zs, share)});
  return found;
}

float widthOf(const Bounds& bounds) { return std::max(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z); }

void checkSize(Measures& found, const Reading& reading, std::vector<Diagnostic>& warnings) {
  if (found.walls.empty()) return;
  const float wall = quantile(found.walls, kWallQuantile);
  if (wall > kGiantWall && quantile(found.walls, kDetailQuantile) > kGiantDetail)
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

/// Doorways are made for the level's people, so if nearly all are of another size, the scale is wrong.
void checkDoorways(Meshes level, const Reading& reading, std::vector<Diagnostic>& warnings) {
  constexpr std::size_t kEnoughDoorways = 3;
  constexpr float kOddShare = 0.2F;
  // These are a doorway's height over that of a body.
  constexpr float kUsual = 2.1F / 1.8F;
  constexpr float kTooLow = 0.85F;
  constexpr float kTooHigh = 2.1F;
  std::vector<float> heights = findDoorways(level);
  if (heights.size() < kEnoughDoorways) return;
  const bool areLow = quantile(heights, 1 - kOddShare) < kTooLow * reading.shortestBody;
  const bool areHigh = quantile(heights, kOddShare) > kTooHigh * reading.tallestBody;
  if (!areLow && !areHigh) return;
  const float typical = quantile(heights, 0.5F);
  const float body = areLow ? reading.shortestBody : reading.tallestBody;
  warnings.push_back(
      {areLow ? "level-too-small" : "level-too-large",
       fmt::format("{} looks too {}: its {} doorways are about {:.3g} m high, and a body is {:.3g} m tall",
                   reading.name, areLow ? "small" : "large", heights.size(), typical, body),
       fmt::format(R"(pass --scale {:.2g} if they are ordinary doors; if they are not, set the height under "bodies")",
                   reading.unit * kUsual * body / typical)});
}

/// A room faces inward, and so does a thick slab of ground that is inside out. Crates and barriers tell the two apart.
bool arePropsInsideOut(Meshes level) {
  constexpr int kEnough = 3;  // There must be this many, and this many times as many inward as outward.
  int inward = 0;
  int outward = 0;
  for (const BoundedMesh& each : level) {
    const Winding winding = windingOf(*each.mesh);
    inward += winding == Winding::insideOut;
    outward += winding == Winding::outward;
  }
  return inward >= kEnough * std::max(outward, 1);
}

/// A finely modelled fence can be the whole of the core, which then leaves out the plain floor that it stands on.
float footingAround(Meshes level, const Bounds& core) {
  const float height = core.max.y - core.min.y;
  const Vec3 depth{0, 0, height};
  return measureFooting(level, {core.min - depth, core.max + depth}, kUp, kFloorReach).upright;
}

void checkAttitude(Meshes level, const Bounds& core, const Reading& reading, std::vector<Diagnostic>& warnings) {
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

void checkPlausible(Meshes level, const Reading& reading, std::vector<Diagnostic>& warnings) {
  Measures found = measure(level);
  const std::size_t before = warnings.size();
  checkSize(found, reading, warnings);
  if (warnings.size() == before) checkDoorways(level, reading, warnings);
  checkAttitude(level, found.core, reading, warnings);
}

}  // namespace coverbake::importer
