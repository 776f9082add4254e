#include "bake/anchors.hpp"

#include "mesh/instance.hpp"

#include <tuple>

#include "core/body_metrics.hpp"

namespace coverbake::baker {
namespace {

constexpr float kSameMetres = 0.01F;    // Two lengths of a shape that differ by less are the same.
constexpr float kStillMetres = 0.002F;  // A smaller motion is only the rounding of the anchor or of an export.
constexpr float kSameBalance = 0.03F;   // A change of height shifts the balance by less, and so does a small detail.
constexpr float kQuarterTurn = 90, kFullTurn = 360;

float turnBetween(const Box& from, const Box& to) { return std::remainder(to.yaw - from.yaw, kFullTurn); }

/// A box cannot tell a wall from the same wall turned round, but the order of the vertices can. The landmark is a
/// weighted mean of the first few, so it moves with the mesh, and jumps if an export puts them in another order.
Vec3 landmarkOf(const Mesh& mesh, bool reversed) {
  constexpr std::array<std::size_t, 6> kReversed{0, 2, 1, 3, 5, 4};
  const PlacedMesh placed(mesh);
  const Vec3 first = placed.vertices()[placed.indices()[0]];
  Vec3 sum;
  float weights = 0;
  for (std::size_t i = 0; i < std::min(kReversed.size(), placed.indices().size()); ++i) {
    const auto weight = static_cast<float>(1U << i);
    sum = sum + (placed.vertices()[placed.indices()[reversed ? kReversed[i] : i]] - first) * weight;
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

/// An object that still has a side where it was may have been edited in place.
bool keepsASide(const Box& old, const Box& now) {
  const auto [low, high] = faceShifts(old, now);
  return std::min({std::abs(low.x), std::abs(low.z), std::abs(high.x), std::abs(high.z)}) < kStillMetres;
}

/// The factors that take a box of one size to another. A box with no thickness has nothing to stretch.
Vec3 stretchBetween(Vec3 from, Vec3 to) {
  const auto factor = [](float old, float now) { return old < kSameMetres ? 0 : now / old; };
  return {factor(from.x, to.x), factor(from.y, to.y), factor(from.z, to.z)};
}

}  // namespace

void Motion::apply(Vec3& position, Vec3& facing) const {
  if (degrees == 0 && shift == Vec3{} && !mirror) return;
  const auto carried = [&](Vec3 v) { return turned(mirror ? v - *mirror * (2 * dot(v, *mirror)) : v, degrees); };
  position = rounded(pivot + carried(position - pivot) + shift, kMillimetres);
  facing = carried(facing);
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
  const Spread spread = spreadOf(vertices);
  return ObjectShape(*largest, PlanHull(std::move(vertices)), spread);
}

ObjectShape::ObjectShape(const Mesh& largest, PlanHull hull, const Spread& spread)
    : object_(largest.object),
      hull_(std::move(hull)),
      spread_(spread),
      landmark_(landmarkOf(largest, false)),
      reversedLandmark_(landmarkOf(largest, true)) {
  for (Box box : hull_.tightestBoxes()) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      boxes_.push_back(box);
      std::swap(box.size.x, box.size.z);
      box.yaw += kQuarterTurn;
    }
  }
}

/// Each three corners are a triangle. The sums are measured from the first corner, so that far levels lose nothing.
ObjectShape::Spread ObjectShape::spreadOf(std::span<const Vec3> corners) {
  double area = 0, x = 0, z = 0, xx = 0, xz = 0, zz = 0;
  for (std::size_t i = 0; i + 2 < corners.size(); i += 3) {
    const std::array triangle{corners[i] - corners[0], corners[i + 1] - corners[0], corners[i + 2] - corners[0]};
    const double weight = length(cross(triangle[1] - triangle[0], triangle[2] - triangle[0]));
    // The mean of a product over a triangle is exactly its mean over the middles of the sides.
    for (std::size_t side = 0; side < triangle.size(); ++side) {
      const Vec3 middle = (triangle[side] + triangle[(side + 1) % triangle.size()]) / 2;
      area += weight;
      x += weight * middle.x;
      z += weight * middle.z;
      xx += weight * middle.x * middle.x;
      xz += weight * middle.x * middle.z;
      zz += weight * middle.z * middle.z;
    }
  }
  if (area == 0) return {corners[0]};
  const auto mean = [&](double sum) { return static_cast<float>(sum / area); };
  return {corners[0] + Vec3{mean(x), 0, mean(z)}, mean(xx - x * x / area), mean(xz - x * z / area),
          mean(zz - z * z / area)};
}

/// With X and Z running from -1 to 1 across the box, this gives the surface's means of X, of X times Z, and of Z.
Vec3 ObjectShape::balanceIn(const Box& box) const {
  const Vec3 scale = stretchBetween(box.size, {2, 2, 2});
  const Vec3 u = turned({scale.x, 0, 0}, box.yaw);
  const Vec3 v = turned({0, 0, scale.z}, box.yaw);
  const Vec3 offset = spread_.mean - box.center;
  const float covariance = u.x * v.x * spread_.xx + (u.x * v.z + u.z * v.x) * spread_.xz + u.z * v.z * spread_.zz;
  return {dot(offset, u), covariance + dot(offset, u) * dot(offset, v), dot(offset, v)};
}

/// Whether every turn and every mirroring that keeps the box in place moves the middle of the surface, as in an L.
bool ObjectShape::isToldByItsMiddle(const Box& box) const {
  const Vec3 balance = balanceIn(box);
  const auto [less, more] = std::minmax({std::abs(balance.x), std::abs(balance.z)});
  const bool isSquare = std::abs(box.size.x - box.size.z) < 2 * kSameMetres;
  return less > kSameBalance && (!isSquare || more - less > kSameBalance);
}

/// The middle of the surface is the better landmark where it is enough, since no order of vertices changes it.
Anchor ObjectShape::anchor() const {
  const Box& box = boxes_.front();
  const Vec3 middle{spread_.mean.x, box.center.y, spread_.mean.z};
  return {object_,
          {rounded(box.center, kMillimetres), rounded(box.size, kMillimetres), box.yaw + 0.0F},
          rounded(isToldByItsMiddle(box) ? middle : landmark_, kMillimetres)};
}

bool ObjectShape::isRound() const {
  constexpr float kOtherAngle = 5;  // Degrees.
  return std::ranges::any_of(boxes_, [&](const Box& box) {
    return std::abs(std::remainder(box.yaw - boxes_[0].yaw, kQuarterTurn)) > kOtherAngle;
  });
}

/// A mirrored fit reverses the box's own X. The landmark stretches with the box.
ObjectShape::Fit ObjectShape::fit(const Anchor& anchor, const Box& box, bool isMirrored) const {
  const float sign = isMirrored ? -1 : 1;
  const Vec3 local = turned(anchor.landmark - anchor.box.center, -anchor.box.yaw);
  const Vec3 stretch = stretchBetween(anchor.box.size, box.size);
  const Vec3 landmark =
      box.center + turned({sign * local.x * stretch.x, local.y * stretch.y, local.z * stretch.z}, box.yaw);
  const Vec3 off = turned(landmark - Vec3{spread_.mean.x, box.center.y, spread_.mean.z}, -box.yaw);
  const Vec3 scale = stretchBetween(box.size, {2, 2, 2});
  return {box,
          isMirrored,
          turnBetween(anchor.box, box),
          length(flat(box.size - anchor.box.size)),
          std::min(distance(landmark, landmark_), distance(landmark, isMirrored ? reversedLandmark_ : landmark_)),
          length({off.x * scale.x, off.y * scale.y, off.z * scale.z})};
}

/// Also says whether the fit is sure. The landmark decides if it can, and otherwise the least turn does.
std::pair<ObjectShape::Fit, bool> ObjectShape::bestFit(const Anchor& anchor) const {
  constexpr float kMetresPerQuarterTurn = 0.5F;  // A turn counts as much as this change of size.
  const Fit unturned = fit(anchor, hull_.boxAt(anchor.box.yaw), false);
  const bool isInPlace = keepsASide(anchor.box, unturned.box);
  const auto isMarked = [](const Fit& each) {
    return each.cornerError < kSameMetres || each.middleError < kSameBalance;
  };
  if (isMarked(unturned) && (isInPlace || (unturned.sizeError < kStillMetres && unturned.cornerError < kStillMetres)))
    return {unturned, true};

  std::vector<Fit> fits;
  fits.reserve(boxes_.size());
  for (const Box& box : boxes_) fits.push_back(fit(anchor, box, false));
  const float leastSizeError = std::ranges::min(fits, {}, &Fit::sizeError).sizeError;
  for (const bool isMirrored : {false, true}) {
    std::vector<Fit> marked;
    for (const Box& box : boxes_)
      if (const Fit each = fit(anchor, box, isMirrored);
          isMarked(each) && each.sizeError <= leastSizeError + kSameMetres)
        marked.push_back(each);
    if (marked.empty()) continue;
    const Fit best =
        std::ranges::min(marked, {}, [](const Fit& each) { return std::min(each.cornerError, each.middleError); });
    // An object that has kept a side and changed its plan may have been edited into its own mirror image.
    return {best, !isInPlace || best.sizeError < kSameMetres};
  }

  if (isInPlace) return {unturned, true};
  const Fit best = std::ranges::min(fits, {}, [](const Fit& each) {
    return each.sizeError + kMetresPerQuarterTurn * std::abs(each.degrees) / kQuarterTurn;
  });
  // Either way round is as good as the other only for a shape that is balanced, and always was.
  const bool hadItsMiddleMarked = std::abs(anchor.landmark.y - anchor.box.center.y) < kStillMetres / 2;
  return {best, length(balanceIn(best.box)) < kSameBalance && !hadItsMiddleMarked};
}

Motion ObjectShape::motionSince(const Anchor& anchor) const {
  const auto [best, isSure] = bestFit(anchor);
  const auto [low, high] = faceShifts(anchor.box, best.box);
  const Vec3 shift{sharedShift(low.x, high.x), sharedShift(low.y, high.y), sharedShift(low.z, high.z)};
  return {anchor.box.center, best.degrees, length(shift) < kStillMetres ? Vec3{} : turned(shift, best.box.yaw),
          best.isMirrored ? std::optional(turned({1, 0, 0}, anchor.box.yaw)) : std::nullopt, isSure};
}

}  // namespace coverbake::baker
