#include "bake/turned_box.hpp"

#include <tuple>

#include "core/assert.hpp"
#include "core/geometry.hpp"

namespace coverbake::baker {
namespace {

Vec3 middleOf(const Bounds& bounds) { return (bounds.min + bounds.max) / 2; }

}  // namespace

Vec3 turned(Vec3 v, float degrees) {
  const float sine = std::sin(degrees * kRadiansPerDegree);
  const float cosine = std::cos(degrees * kRadiansPerDegree);
  return {v.x * cosine + v.z * sine, v.y, v.z * cosine - v.x * sine};
}

bool containsTurned(const Bounds& bounds, float yaw, Vec3 place) {
  if (yaw == 0) return bounds.contains(place);  // Rounding must not move the faces of a box that is not turned.
  return bounds.contains(middleOf(bounds) + turned(place - middleOf(bounds), -yaw));
}

std::array<Vec3, 8> cornersOfTurned(const Bounds& bounds, float yaw) {
  std::array<Vec3, 8> corners;
  for (unsigned i = 0; i < corners.size(); ++i) {
    const auto side = [&](unsigned bit) { return (i >> bit & 1U) != 0 ? bounds.max : bounds.min; };
    corners[i] = middleOf(bounds) + turned(Vec3{side(0).x, side(1).y, side(2).z} - middleOf(bounds), yaw);
  }
  return corners;
}

// This is Andrew's monotone chain.
PlanHull::PlanHull(std::vector<Vec3> places) {
  COVERBAKE_ASSERT(!places.empty());
  for (const Vec3 place : places) bounds_.add(place);
  origin_ = middleOf(bounds_);
  for (Vec3& place : places) place = flat(place - origin_);
  std::ranges::sort(places, {}, [](Vec3 place) { return std::tuple(place.x, place.z); });
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = corners_.size();
    for (const Vec3 place : places) {
      while (corners_.size() >= start + 2 && leftness(corners_[corners_.size() - 2], corners_.back(), place) <= 0)
        corners_.pop_back();
      corners_.push_back(place);
    }
    std::reverse(places.begin(), places.end());
  }
}

Box PlanHull::boxAt(float yaw) const {
  const Vec3 alongX = turned({1, 0, 0}, yaw);
  const Vec3 alongZ = turned({0, 0, 1}, yaw);
  Bounds local;
  for (const Vec3 corner : corners_) local.add({dot(corner, alongX), 0, dot(corner, alongZ)});
  const Vec3 size = local.max - local.min;
  return {origin_ + turned(middleOf(local), yaw), {size.x, bounds_.max.y - bounds_.min.y, size.z}, yaw};
}

// The least box round a convex polygon has a side along one of the polygon's own.
std::vector<Box> PlanHull::tightestBoxes() const {
  constexpr float kAreaTolerance = 1.002F;  // This factor allows for the rounding of exported vertices.
  constexpr float kQuarterTurn = 90;
  std::vector<Box> boxes{boxAt(0)};
  for (std::size_t i = 1; i < corners_.size(); ++i) {
    const Vec3 side = corners_[i] - corners_[i - 1];
    boxes.push_back(boxAt(std::remainder(std::atan2(-side.z, side.x) / kRadiansPerDegree, kQuarterTurn)));
  }
  const auto areaOf = [](const Box& box) { return box.size.x * box.size.z; };
  const float least = areaOf(std::ranges::min(boxes, {}, areaOf));
  std::erase_if(boxes, [&](const Box& box) { return areaOf(box) > least * kAreaTolerance; });
  std::ranges::stable_sort(boxes, {}, [](const Box& box) { return std::abs(box.yaw); });
  return boxes;
}

}  // namespace coverbake::baker
