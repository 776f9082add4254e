#include "runtime/obstacle.hpp"

#include "core/geometry.hpp"
#include "core/tiles.hpp"

namespace coverbake::runtime {
namespace {

constexpr float kSkin = 1e-3F;  // Metres. A line this close to an obstacle touches it.

bool isRadius(float metres) { return metres >= 0 && metres <= kMaxCoordinate; }

/// The sums are in double precision, so that the float is the same whatever the system's maths library.
Vec3 axisAtYaw(float degrees) {
  const double angle = degrees * std::numbers::pi / 180;
  return {static_cast<float>(std::cos(angle)), 0, static_cast<float>(-std::sin(angle))};
}

}  // namespace

bool isValid(const Obstacles& obstacles) {
  const auto validBox = [](const Box& box) {
    return inRange(box.center) && inRange(box.size) && std::min({box.size.x, box.size.y, box.size.z}) >= 0 &&
           std::isfinite(box.yaw);
  };
  const auto validCapsule = [](const Capsule& c) { return inRange(c.a) && inRange(c.b) && isRadius(c.radius); };
  const auto validDanger = [](const Danger& danger) { return inRange(danger.center) && isRadius(danger.radius); };
  return std::ranges::all_of(obstacles.boxes, validBox) && std::ranges::all_of(obstacles.capsules, validCapsule) &&
         std::ranges::all_of(obstacles.dangers, validDanger);
}

Obstacle::Obstacle(const Box& box) : center_(box.center), axis_(axisAtYaw(box.yaw)), half_(box.size / 2), isBox_(true) {
  const Vec3 reach{reachAlong({1, 0, 0}), half_.y, reachAlong({0, 0, 1})};
  bounds_ = {center_ - reach, center_ + reach};
}

Obstacle::Obstacle(const Capsule& capsule)
    : center_(mix(capsule.a, capsule.b, 0.5F)),
      axis_(normalized(flat(capsule.b - capsule.a))),
      half_{flatDistance(capsule.a, capsule.b) / 2, 0, 0},
      rounding_(capsule.radius),
      arm_((capsule.b - capsule.a) / 2),
      bounds_(boundsOf(capsule.a, capsule.b).grown(capsule.radius)) {
  if (axis_ == Vec3{}) axis_ = {1, 0, 0};
}

Vec3 Obstacle::toLocal(Vec3 p) const {
  const Vec3 offset = p - center_;
  return {dot(offset, axis_), offset.y, dot(offset, leftOf(axis_))};
}

float Obstacle::reachAlong(Vec3 direction) const {
  return half_.x * std::abs(dot(direction, axis_)) + half_.z * std::abs(dot(direction, leftOf(axis_))) + rounding_;
}

bool Obstacle::contains(Vec3 p) const {
  if (isBox_) return Bounds{-half_, half_}.grown(kSkin).contains(toLocal(p));
  return distanceToSegment(center_ - arm_, center_ + arm_, p) <= rounding_ + kSkin;
}

bool Obstacle::blocksSight(Vec3 from, Vec3 to) const {
  if (!bounds_.overlaps(boundsOf(from, to)) || contains(to)) return false;
  if (!isBox_) return distanceBetweenSegments(center_ - arm_, center_ + arm_, from, to) <= rounding_ + kSkin;

  const Vec3 origin = toLocal(from);
  const Vec3 step = toLocal(to) - origin;
  float enter = 0;
  float leave = 1;
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const float half = half_.*axis + kSkin;
    if (step.*axis == 0) {
      if (std::abs(origin.*axis) > half) return false;
      continue;
    }
    const float low = (-half - origin.*axis) / step.*axis;
    const float high = (half - origin.*axis) / step.*axis;
    enter = std::max(enter, std::min(low, high));
    leave = std::min(leave, std::max(low, high));
  }
  return enter <= leave;
}

float Obstacle::gapTo(const Body& body, Vec3 feet) const {
  if (bounds_.max.y <= feet.y + body.climb || bounds_.min.y >= feet.y + body.height) return kInfinity;
  const Vec3 local = toLocal(feet);
  return length({std::max(0.0F, std::abs(local.x) - half_.x), 0, std::max(0.0F, std::abs(local.z) - half_.z)}) -
         rounding_;
}

void gatherObstacles(const Obstacles& obstacles, const Body& body, Vec3 asker, const Bounds& region,
                     Vector<Obstacle>& near) {
  near.clear();
  const auto add = [&](const Obstacle& obstacle) {
    if (obstacle.bounds().overlaps(region) && obstacle.gapTo(body, asker) > 0) near.push_back(obstacle);
  };
  for (const Box& box : obstacles.boxes) add(Obstacle(box));
  for (const Capsule& capsule : obstacles.capsules) add(Obstacle(capsule));
}

bool endangers(const Danger& danger, const Body& body, Vec3 feet) {
  return distanceToSegment(feet, feet + kUp * body.height, danger.center) < danger.radius;
}

}  // namespace coverbake::runtime
