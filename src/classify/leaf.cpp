#include "leaf.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "mesh/instance.hpp"

namespace coverbake::inline classifier {
namespace {

// These are all in metres.
constexpr float kNarrowestLeaf = 0.45F;  // Half of a double door.
constexpr float kLargestLeaf = 12;       // A hangar's.
constexpr float kLowestLeaf = 0.9F;      // A garden gate.
constexpr float kThickestLeaf = 0.55F;   // A vault's door, or a plain one with its handles and its frame.
constexpr float kBodyGap = 0.45F;        // A body may squeeze through any wider opening.
constexpr float kProbeStep = 0.05F;
constexpr float kHandleReach = 0.15F;
constexpr float kEdgeSlack = 0.02F;
constexpr float kJambGap = 0.3F;    // The furthest that a jamb may be from the leaf.
constexpr float kApproach = 0.7F;   // The room that a body needs before a door.
constexpr float kThreshold = 0.5F;  // The most that the ground may lie above or below the leaf's foot.
constexpr std::array kBodyHeights{0.55F, 0.85F, 1.45F};

bool crosses(Vec3 from, Vec3 to, const Corners& triangle) {
  const auto volume = [](Vec3 a, Vec3 b, Vec3 c, Vec3 d) { return dot(cross(b - a, c - a), d - a); };
  const auto [a, b, c] = triangle;
  if ((volume(a, b, c, from) > 0) == (volume(a, b, c, to) > 0)) return false;
  const auto [least, most] = std::minmax({volume(from, to, a, b), volume(from, to, b, c), volume(from, to, c, a)});
  return least >= 0 || most <= 0;
}

bool crossesAny(Vec3 from, Vec3 to, std::span<const Corners> triangles) {
  return std::ranges::any_of(triangles, [&](const Corners& triangle) { return crosses(from, to, triangle); });
}

/// The box round some places, with X along a leaf that faces `normal` and Z out of it.
Bounds boundsFacing(std::span<const Vec3> places, Vec3 origin, Vec3 normal) {
  Bounds bounds;
  for (const Vec3 place : places)
    bounds.add({dot(place - origin, leftOf(normal)), place.y - origin.y, dot(place - origin, normal)});
  return bounds;
}

/// The level direction in which the places spread least, to the nearest degree.
Vec3 thinnestDirection(std::span<const Vec3> places) {
  constexpr int kDirections = 180;
  Vec3 thinnest;
  float least = kInfinity;
  for (int i = 0; i < kDirections; ++i) {
    const float angle = std::numbers::pi_v<float> * static_cast<float>(i) / kDirections;
    const Vec3 direction{std::cos(angle), 0, std::sin(angle)};
    const Bounds bounds = boundsFacing(places, places.front(), direction);
    if (bounds.max.z - bounds.min.z >= least) continue;
    least = bounds.max.z - bounds.min.z;
    thinnest = direction;
  }
  return thinnest;
}

}  // namespace

Leaf::Leaf(std::span<const Vec3> vertices, Vec3 normal) : foot_(vertices.front()), normal_(normal) {
  const Bounds local = boundsFacing(vertices, foot_, normal);
  const Vec3 middle = (local.min + local.max) / 2;
  foot_ = at(middle.x, local.min.y, middle.z);
  size_ = local.max - local.min;
  for (const Vec3 vertex : vertices) reach_.add(vertex);
  reach_ = reach_.grown(kApproach + kThickestLeaf);
}

std::optional<Leaf> Leaf::of(std::span<const Mesh> meshes) {
  const Bounds bounds = tightBounds(meshes);
  const Vec3 span = bounds.max - bounds.min;
  if (bounds.empty() || span.y < kLowestLeaf || std::max({span.x, span.y, span.z}) > kLargestLeaf) return std::nullopt;

  std::vector<Vec3> vertices;
  std::vector<Corners> triangles;
  for (const Mesh& mesh : meshes) {
    const PlacedMesh placed(mesh);
    vertices.insert(vertices.end(), placed.vertices().begin(), placed.vertices().end());
    placed.forEachTriangle([&](Vec3 a, Vec3 b, Vec3 c) { triangles.push_back({a, b, c}); });
  }
  const Leaf leaf(vertices, thinnestDirection(vertices));
  const bool isSlab = leaf.size_.x >= kNarrowestLeaf && leaf.size_.z <= std::min(kThickestLeaf, leaf.size_.x / 2);
  return isSlab && !leaf.hasGap(triangles) ? std::optional(leaf) : std::nullopt;
}

Vec3 Leaf::at(float along, float up, float out) const {
  return foot_ + leftOf(normal_) * along + kUp * up + normal_ * out;
}

// Each probe runs aslant through one step of the width, so that it meets a bar as surely as a board.
bool Leaf::hasGap(std::span<const Corners> own) const {
  const float depth = size_.z / 2 + kEdgeSlack;
  float gap = 0;
  for (int step = 0; static_cast<float>(step) * kProbeStep < size_.x && gap < kBodyGap; ++step) {
    const float along = static_cast<float>(step) * kProbeStep - size_.x / 2;
    const bool isShut = std::ranges::any_of(kBodyHeights, [&](float up) {
      return crossesAny(at(along, up, -depth), at(along + kProbeStep, up, depth), own) ||
             crossesAny(at(along, up, 0), at(along + kProbeStep, up, 0), own);
    });
    gap = isShut ? 0 : gap + kProbeStep;
  }
  return gap >= kBodyGap;
}

bool Leaf::carries(std::span<const Mesh> meshes) const {
  const Bounds room{{-size_.x / 2 - kEdgeSlack, -kEdgeSlack, -size_.z / 2 - kHandleReach},
                    {size_.x / 2 + kEdgeSlack, size_.y + kEdgeSlack, size_.z / 2 + kHandleReach}};
  return std::ranges::all_of(meshes, [&](const Mesh& mesh) {
    const Bounds loose = looseBounds(mesh);
    if (!reach_.contains((loose.min + loose.max) / 2)) return false;
    const Bounds local = boundsFacing(PlacedMesh(mesh).vertices(), foot_, normal_);
    return room.contains(local.min) && room.contains(local.max);
  });
}

// A hinged leaf has its jamb beside it, and a sliding one has it behind its edge.
bool Leaf::hasJamb(const Doorway& doorway, float side) const {
  const float beside = side * (size_.x / 2 + kJambGap);
  const float depth = size_.z / 2 + kJambGap;
  const auto isMet = [&](Vec3 from, Vec3 to) {
    return crossesAny(from, to, doorway.fixed) || crossesAny(from, to, doorway.otherLeaves);
  };
  return std::ranges::any_of(kBodyHeights, [&](float up) {
    return isMet(at(0, up, 0), at(beside, up, 0)) || isMet(at(beside, up, -depth), at(beside, up, depth));
  });
}

bool Leaf::fills(const Doorway& doorway) const {
  const float depth = size_.z / 2 + kApproach;
  const auto isClear = [&](float up) { return !crossesAny(at(0, up, -depth), at(0, up, depth), doorway.fixed); };
  const auto hasGround = [&](float out) {
    return crossesAny(at(0, kThreshold, out), at(0, -kThreshold, out), doorway.fixed);
  };
  return std::ranges::all_of(kBodyHeights, isClear) && hasGround(-depth) && hasGround(depth) && hasJamb(doorway, -1) &&
         hasJamb(doorway, 1);
}

}  // namespace coverbake::inline classifier
