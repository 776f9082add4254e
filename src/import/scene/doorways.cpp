#include "scene/doorways.hpp"

#include <array>
#include <set>
#include <tuple>

#include "mesh/instance.hpp"

namespace coverbake::importer {
namespace {

constexpr std::size_t kMostTriangles = 150'000;  // Walls are simple, so the simplest meshes are searched first.
constexpr float kUprightCosine = 0.02F;
constexpr float kStepsPerMetre = 200;  // Corners that round to the same step are at one place.
constexpr float kFarthestMetres = 1e6F;

// A doorway is this many times as tall as it is wide. A double door is not counted.
constexpr float kLeastTallness = 1.4F;
constexpr float kMostTallness = 3.2F;
// The wall over a doorway, and that beside it, reach this share of its height. A table's top and its legs do not.
constexpr float kLeastLintel = 0.1F;
constexpr float kLeastJamb = 0.2F;
constexpr float kNarrowestMetres = 0.25F;

using Spot = std::array<int, 2>;  ///< A place as seen from above, in steps.

/// A level edge of an upright triangle.
struct Rail {
  Spot from, to;
  int height = 0;
  int rise = 0;  ///< How far its triangle reaches above it. It is negative for a triangle that hangs under it.

  auto operator<=>(const Rail&) const = default;
};

/// An upright edge of an upright triangle.
struct Post {
  Spot spot;
  int top = 0, bottom = 0;
  int width = 0;  ///< How far its triangle reaches to the side.

  auto operator<=>(const Post&) const = default;
};

struct Edges {
  std::vector<Rail> rails;
  std::vector<Post> posts;
};

int inSteps(float metres) {
  return static_cast<int>(std::lround(std::clamp(metres, -kFarthestMetres, kFarthestMetres) * kStepsPerMetre));
}

float stepsBetween(Spot a, Spot b) {
  return std::hypot(static_cast<float>(a[0] - b[0]), static_cast<float>(a[1] - b[1]));
}

void addEdges(const std::array<Vec3, 3>& corners, Edges& edges) {
  const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  if (!(std::abs(normal.y) < kUprightCosine * length(normal))) return;
  std::array<Spot, 3> spots{};
  std::array<int, 3> heights{};
  for (std::size_t i = 0; i < 3; ++i) {
    spots[i] = {inSteps(corners[i].x), inSteps(corners[i].z)};
    heights[i] = inSteps(corners[i].y);
  }
  for (std::size_t a = 0; a < 3; ++a) {
    const std::size_t b = (a + 1) % 3, apex = (a + 2) % 3;
    if (spots[a] == spots[b] && heights[a] != heights[b])
      edges.posts.push_back({spots[a], std::max(heights[a], heights[b]), std::min(heights[a], heights[b]),
                             static_cast<int>(stepsBetween(spots[a], spots[apex]))});
    else if (heights[a] == heights[b] && stepsBetween(spots[a], spots[b]) >= kNarrowestMetres * kStepsPerMetre)
      edges.rails.push_back(
          {std::min(spots[a], spots[b]), std::max(spots[a], spots[b]), heights[a], heights[apex] - heights[a]});
  }
}

Edges findEdges(std::span<const BoundedMesh> level) {
  std::vector<const BoundedMesh*> meshes;
  for (const BoundedMesh& each : level) meshes.push_back(&each);
  std::ranges::sort(meshes, {}, [](const BoundedMesh* each) {
    return std::tuple(countTriangles(*each->mesh), each->bounds.min.x, each->bounds.min.z, each->bounds.min.y);
  });
  Edges edges;
  std::size_t triangles = 0;
  for (const BoundedMesh* each : meshes) {
    if ((triangles += countTriangles(*each->mesh)) > kMostTriangles) break;
    PlacedMesh(*each->mesh).forEachTriangle([&](Vec3 a, Vec3 b, Vec3 c) { addEdges({a, b, c}, edges); });
  }
  std::ranges::sort(edges.rails);
  std::ranges::sort(edges.posts);
  return edges;
}

/// The unbroken run of posts that leads down from a height at one spot. Its bottom is that height if there is none.
Post jambUnder(std::span<const Post> posts, Spot spot, int height) {
  Post jamb{spot, height, height};
  const auto first = std::ranges::lower_bound(posts, spot, {}, &Post::spot);
  for (auto post = std::ranges::upper_bound(posts, spot, {}, &Post::spot); post != first;) {
    --post;
    if (post->top >= jamb.bottom && post->bottom < height)
      jamb = {spot, height, std::min(jamb.bottom, post->bottom), std::max(jamb.width, post->width)};
  }
  return jamb;
}

}  // namespace

std::vector<float> findDoorways(std::span<const BoundedMesh> level) {
  const Edges edges = findEdges(level);
  const auto ends = [](const Rail& rail) { return std::pair(rail.from, rail.to); };
  std::vector<float> heights;
  std::set<std::array<int, 3>> seen;
  for (const Rail& lintel : edges.rails) {
    if (lintel.rise <= 0) continue;
    const Post left = jambUnder(edges.posts, lintel.from, lintel.height);
    const Post right = jambUnder(edges.posts, lintel.to, lintel.height);
    const auto height = static_cast<float>(lintel.height - left.bottom);
    const float width = stepsBetween(lintel.from, lintel.to);
    if (left.bottom != right.bottom || height < kLeastTallness * width || height > kMostTallness * width ||
        static_cast<float>(lintel.rise) < kLeastLintel * height ||
        static_cast<float>(std::min(left.width, right.width)) < kLeastJamb * height)
      continue;
    // Another edge between the same jambs belongs to a wall that fills the opening, or to a window's sill.
    const bool isFilled =
        std::any_of(std::ranges::lower_bound(edges.rails, ends(lintel), {}, ends),
                    std::ranges::upper_bound(edges.rails, ends(lintel), {}, ends), [&](const Rail& other) {
                      return other.height >= left.bottom && other.height <= lintel.height &&
                             (other.rise < 0 || other.height < lintel.height);
                    });
    // The two faces of a wall show one doorway, and mostly fall in one square of this size.
    constexpr float kOffGrid = 0.37F;
    const auto square = [&](std::size_t axis) {
      return static_cast<int>(
          std::floor(static_cast<float>(lintel.from[axis] + lintel.to[axis]) / 2 / height + kOffGrid));
    };
    if (!isFilled && seen.insert({square(0), square(1), lintel.height}).second)
      heights.push_back(height / kStepsPerMetre);
  }
  return heights;
}

}  // namespace coverbake::importer
