#include "bake/anchors.hpp"

#include "mesh/instance.hpp"

#include <tuple>

#include "core/body_metrics.hpp"

namespace coverbake::baker {
namespace {

constexpr float kSameMetres = 0.01F;    // Two lengths of a shape that differ by less are the same.
constexpr float kStillMetres = 0.002F;  // A smaller motion is only the rounding of the anchor or of an export.
constexpr float kQuarterTurn = 90, kFullTurn = 360;

float turnBetween(const Box& from, const Box& to) { return std::remainder(to.yaw - from.yaw, kFullTurn); }

/// A box cannot tell a wall from the same wall turned round, but the order of the vertices can. The landmark is a
/// weighted mean of the first few, so it moves with the mesh, and jumps if an export puts them in another order.
Vec3 landmarkOf(const Mesh& mesh) {
  constexpr std::size_t kCorners = 6;
  const PlacedMesh placed(mesh);
  const Vec3 first = placed.vertices()[placed.indices()[0]];
  Vec3 sum;
  float weights = 0;
  for (std::size_t i = 0; i < std::min(kCorners, placed.indices().size()); ++i) {
    const auto weight = static_cast<float>(1U << i);
    sum = sum + (placed.vertices()[placed.indices()[i]] - first) * weight;
    weights += weight;
  }
  return first + sum / weights;
}

/// How far each of a box's low and high faces has moved along the axes of `now`, once `old` is turned to match.
std::pair<Vec3, Vec3> faceShifts(const Box& old, const Box& now) {
  const Vec3 shift = turned(now.center - old.center, -now.yaw);
  const Vec3 growth = (now.size - old.size) / 2;
  return {shift - growth, shift + growth};
}

/// An object has moved only as far as both of its opposite faces have. One that was lengthened has not moved at all.
float sharedShift(float low, float high) { return std::clamp(0.0F, std::min(low, high), std::max(low, high)); }

}  // namespace

void Motion::apply(Vec3& position, Vec3& facing) const {
  if (degrees == 0 && shift == Vec3{}) return;
  position = rounded(pivot + turned(position - pivot, degrees) + shift, kMillimetres);
  facing = turned(facing, degrees);
}

std::optional<ObjectShape> ObjectShape::of(std::span<const Mesh* const> meshes) {
  std::vector<Vec3> vertices;
  const Mesh* largest = nullptr;
  // The choice of mesh must not depend on the order of the export.
  const auto rank = [](const Mesh* mesh) {
    return std::tuple(countTriangles(*mesh), std::string_view(mesh->material));
  };
  for (const Mesh* mesh : meshes) {
    const PlacedMesh placed(*mesh);
    for (const std::uint32_t index : placed.indices()) vertices.push_back(placed.vertices()[index]);
    if (largest == nullptr || rank(mesh) > rank(largest)) largest = mesh;
  }
  if (largest == nullptr || vertices.empty()) return std::nullopt;
  return ObjectShape(largest->object, PlanHull(std::move(vertices)), landmarkOf(*largest));
}

ObjectShape::ObjectShape(std::string object, PlanHull hull, Vec3 landmark)
    : object_(std::move(object)), hull_(std::move(hull)), landmark_(landmark) {
  for (Box box : hull_.tightestBoxes()) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      boxes_.push_back(box);
      std::swap(box.size.x, box.size.z);
      box.yaw += kQuarterTurn;
    }
  }
}

Anchor ObjectShape::anchor() const {
  const Box& box = boxes_.front();
  return {object_,
          {rounded(box.center, kMillimetres), rounded(box.size, kMillimetres), box.yaw + 0.0F},
          rounded(landmark_, kMillimetres)};
}

/// The turn that carries both the old box and the old landmark onto the new ones, if the shape is unchanged.
std::optional<float> ObjectShape::rigidTurn(const Anchor& anchor) const {
  const auto error = [&](const Box& box) {
    const Vec3 landmark = box.center + turned(anchor.landmark - anchor.box.center, turnBetween(anchor.box, box));
    return std::max(distance(box.size, anchor.box.size), distance(landmark, landmark_));
  };
  if (error(hull_.boxAt(anchor.box.yaw)) < kStillMetres) return 0;
  const Box best = std::ranges::min(boxes_, {}, error);
  return error(best) < kSameMetres ? std::optional(turnBetween(anchor.box, best)) : std::nullopt;
}

/// An object that still has a side where it was has been edited in place. Any other takes the least turn that fits.
float ObjectShape::turnOfEdited(const Anchor& anchor) const {
  constexpr float kMetresPerQuarterTurn = 0.5F;  // A turn counts as much as this change of size.
  const auto [low, high] = faceShifts(anchor.box, hull_.boxAt(anchor.box.yaw));
  if (std::min({std::abs(low.x), std::abs(low.z), std::abs(high.x), std::abs(high.z)}) < kStillMetres) return 0;
  const auto misfit = [&](const Box& box) {
    return distance(box.size, anchor.box.size) +
           kMetresPerQuarterTurn * std::abs(turnBetween(anchor.box, box)) / kQuarterTurn;
  };
  return turnBetween(anchor.box, std::ranges::min(boxes_, {}, misfit));
}

Motion ObjectShape::motionSince(const Anchor& anchor) const {
  const std::optional<float> rigid = rigidTurn(anchor);
  const float degrees = rigid ? *rigid : turnOfEdited(anchor);
  const Box now = hull_.boxAt(anchor.box.yaw + degrees);
  const auto [low, high] = faceShifts(anchor.box, now);
  const Vec3 shift{sharedShift(low.x, high.x), sharedShift(low.y, high.y), sharedShift(low.z, high.z)};
  return {anchor.box.center, degrees, length(shift) < kStillMetres ? Vec3{} : turned(shift, now.yaw)};
}

}  // namespace coverbake::baker
