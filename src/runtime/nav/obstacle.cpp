#include "runtime/obstacle.hpp"

#include "core/geometry.hpp"
#include "core/tiles.hpp"

namespace coverbake::runtime {
namespace {

constexpr float kSkin = 1e-3F;  // Metres. A line this close to a box touches it.

Bounds boundsOf(Vec3 a, Vec3 b) {
  Bounds bounds;
  bounds.add(a);
  bounds.add(b);
  return bounds;
}

}  // namespace

bool isValid(const Obstacles& obstacles) {
  const auto validBox = [](const Box& box) {
    return inRange(box.center) && inRange(box.size) && std::min({box.size.x, box.size.y, box.size.z}) >= 0 &&
           std::isfinite(box.yaw);
  };
  const auto validCapsule = [](const Capsule& capsule) {
    return inRange(capsule.a) && inRange(capsule.b) && capsule.radius >= 0 && capsule.radius <= kMaxCoordinate;
  };
  return std::all_of(obstacles.boxes.begin(), obstacles.boxes.end(), validBox) &&
         std::all_of(obstacles.capsules.begin(), obstacles.capsules.end(), validCapsule);
}

Obstacle::Obstacle(const Box& box)
    : center_(box.center),
      axis_{std::cos(box.yaw * kRadiansPerDegree), 0, -std::sin(box.yaw * kRadiansPerDegree)},
      half_(box.size / 2) {
  const Vec3 reach{std::abs(axis_.x) * half_.x + std::abs(axis_.z) * half_.z, half_.y,
                   std::abs(axis_.z) * half_.x + std::abs(axis_.x) * half_.z};
  bounds_ = {center_ - reach, center_ + reach};
}

Obstacle::Obstacle(const Capsule& capsule)
    : center_(mix(capsule.a, capsule.b, 0.5F)),
      axis_(normalized(flat(capsule.b - capsule.a))),
      half_{length(flat(capsule.b - capsule.a)) / 2, 0, 0},
      rounding_(capsule.radius),
      rise_((capsule.b.y - capsule.a.y) / 2),
      bounds_(boundsOf(capsule.a, capsule.b).grown(capsule.radius)) {
  if (axis_ == Vec3{}) axis_ = {1, 0, 0};
}

float Obstacle::flatGap(Vec3 p) const {
  const Vec3 offset = p - center_;
  return length({std::max(0.0F, std::abs(dot(offset, axis_)) - half_.x), 0,
                 std::max(0.0F, std::abs(dot(offset, leftOf(axis_))) - half_.z)}) -
         rounding_;
}

float Obstacle::gap(Vec3 p) const {
  if (rounding_ == 0) return length({flatGap(p), std::max(0.0F, std::abs(p.y - center_.y) - half_.y), 0});
  const Vec3 arm = axis_ * half_.x + kUp * rise_;
  return distanceToSegment(center_ - arm, center_ + arm, p) - rounding_;
}

bool Obstacle::blocksSight(Vec3 from, Vec3 to) const {
  if (!bounds_.overlaps(boundsOf(from, to)) || distanceToSegment(from, to, center_) > distance(center_, bounds_.max))
    return false;
  const auto gapAt = [&](float share) { return gap(mix(from, to, share)); };
  return gap(to) > kSkin && gapAt(minimise(gapAt)) <= kSkin;
}

float Obstacle::gapTo(const Body& body, Vec3 feet) const {
  return bounds_.max.y > feet.y + body.climb && bounds_.min.y < feet.y + body.height ? flatGap(feet) : kInfinity;
}

std::optional<float> Obstacle::firstContact(const Body& body, Vec3 from, Vec3 to, float margin) const {
  const Bounds swept = boundsOf(from, to);
  const float lowest = bounds_.min.y - body.height;
  const float highest = bounds_.max.y - body.climb;
  const Bounds grown = bounds_.grown(margin);
  if (!swept.overlaps({{grown.min.x, lowest, grown.min.z}, {grown.max.x, highest, grown.max.z}})) return std::nullopt;

  // Only the part of the walk that is level with the obstacle counts.
  const auto shareAt = [&](float y) { return std::clamp((y - from.y) / (to.y - from.y), 0.0F, 1.0F); };
  float clear = from.y == to.y ? 0 : std::min(shareAt(lowest), shareAt(highest));
  const float last = from.y == to.y ? 1 : std::max(shareAt(lowest), shareAt(highest));
  const auto gapAt = [&](float share) { return flatGap(mix(from, to, share)); };
  float touching = std::lerp(clear, last, minimise([&](float s) { return gapAt(std::lerp(clear, last, s)); }));
  if (gapAt(touching) >= margin) return std::nullopt;

  constexpr int kHalvings = 16;
  for (int round = 0; round < kHalvings; ++round) {
    const float middle = (clear + touching) / 2;
    (gapAt(middle) < margin ? touching : clear) = middle;
  }
  return clear;
}

std::array<Vec3, 8> Obstacle::outline(float margin) const {
  constexpr float kChamfer = std::numbers::sqrt2_v<float> - 1;  // tan 22.5 degrees.
  const float out = rounding_ + margin;
  const Vec3 base{center_.x, bounds_.min.y, center_.z};
  std::array<Vec3, 8> corners;
  std::size_t count = 0;
  for (const Vec3 along : {axis_, -axis_})
    for (const Vec3 across : {leftOf(axis_), -leftOf(axis_)}) {
      corners[count++] = base + along * (half_.x + out) + across * (half_.z + out * kChamfer);
      corners[count++] = base + along * (half_.x + out * kChamfer) + across * (half_.z + out);
    }
  return corners;
}

void gatherObstacles(const Obstacles& obstacles, const Body& body, Vec3 asker, const Bounds& region,
                     std::vector<Obstacle>& near) {
  near.clear();
  const auto add = [&](const Obstacle& obstacle) {
    if (obstacle.bounds().overlaps(region) && obstacle.gapTo(body, asker) > 0) near.push_back(obstacle);
  };
  for (const Box& box : obstacles.boxes) add(Obstacle(box));
  for (const Capsule& capsule : obstacles.capsules) add(Obstacle(capsule));
}

}  // namespace coverbake::runtime
