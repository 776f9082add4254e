#include "fights.hpp"

#include <algorithm>
#include <random>

#include "probes.hpp"
#include "walkable.hpp"

namespace judge {
namespace {

constexpr float kLongestRange = 100;

/// Draws standing places in an order that is the same with every standard library.
class RandomPlaces {
 public:
  RandomPlaces(const Level& level, unsigned seed) : places_(standingPlaces(level)), random_(seed) {}
  bool empty() const { return places_.empty(); }
  vec3 next() { return places_[random_() % places_.size()]; }

 private:
  std::vector<vec3> places_;
  std::mt19937 random_;
};

bool isShortStraightWalk(const Rays& rays, vec3 from, vec3 to) {
  constexpr float kLongest = 12;
  constexpr int kSteps = 24;
  constexpr float kGroundError = 0.3F;
  constexpr float kWalkingRadius = 0.28F;
  if (glm::distance(from, to) >= kLongest || std::abs(from.y - to.y) > human::kClimb) return false;
  for (int step = 1; step < kSteps; ++step) {
    const auto feet = rays.ground(glm::mix(from, to, static_cast<float>(step) / kSteps), kGroundError);
    if (!feet || !bodyFits(rays, *feet, kWalkingRadius)) return false;
  }
  return true;
}

bool wins(const Rays& rays, const Point& point, const Fight& fight, float crouch) {
  constexpr float kNearestThreat = 5;
  const auto isFar = [&](vec3 eye) { return glm::distance(point.pose.feet, eye) > kNearestThreat; };
  return std::all_of(fight.eyes.begin(), fight.eyes.end(), isFar) &&
         isShortStraightWalk(rays, fight.from, point.pose.feet) && hasShot(rays, point, fight) &&
         hides(rays, point, fight, crouch);
}

}  // namespace

bool hides(const Rays& rays, const Point& point, const Fight& fight, float crouch) {
  constexpr float kShoulder = 0.2F;
  constexpr int kFewestHidden = 8;
  return std::all_of(fight.eyes.begin(), fight.eyes.end(), [&](vec3 eye) {
    int hidden = 0;
    for (float side : {-kShoulder, 0.0F, kShoulder}) {
      for (float height : {0.3F, 0.6F, crouch}) {
        hidden += rays.blockedBetween(point.pose.feet + leftOf(point.pose.facing) * side + kUp * height, eye);
      }
    }
    return hidden >= kFewestHidden;
  });
}

bool hasShot(const Rays& rays, const Point& point, const Fight& fight) {
  for (const Muzzle& muzzle : point.muzzles) {
    for (vec3 eye : fight.eyes) {
      if (!rays.blockedBetween(muzzle.position, eye)) return true;
    }
  }
  return false;
}

std::vector<Fight> stageFights(const Level& level, const std::vector<Point>& points, float crouch, size_t count) {
  constexpr float kShortestRange = 4;
  constexpr size_t kMostThreats = 3;
  constexpr size_t kTriesPerFight = 50;
  constexpr int kTriesForThreats = 300;

  const Rays rays(level);
  RandomPlaces places(level, 2);
  std::vector<Fight> fights;
  for (size_t tries = 0; tries < kTriesPerFight * count && fights.size() < count && !places.empty(); ++tries) {
    Fight fight{places.next()};
    const size_t threats = 1 + fights.size() % kMostThreats;
    for (int look = 0; look < kTriesForThreats && fight.eyes.size() < threats; ++look) {
      const vec3 eye = places.next() + kUp * human::kEye;
      const float range = glm::distance(fight.from, eye);
      if (range < kShortestRange || range > kLongestRange) continue;
      if (!rays.blockedBetween(fight.from + kUp * human::kChest, eye)) fight.eyes.push_back(eye);
    }
    if (fight.eyes.size() < threats) continue;
    fight.isWinnable =
        std::any_of(points.begin(), points.end(), [&](const Point& point) { return wins(rays, point, fight, crouch); });
    fights.push_back(std::move(fight));
  }
  return fights;
}

std::vector<SightLine> stageSightLines(const Level& level, size_t count) {
  constexpr float kShortestRange = 3;
  constexpr float kCrouchedChest = 0.7F;
  constexpr float kShift = 0.1F;
  constexpr int kMostTries = 2'000'000;

  const Rays rays(level);
  RandomPlaces places(level, 3);
  std::vector<SightLine> lines;
  for (int tries = 0; tries < kMostTries && lines.size() < count && !places.empty(); ++tries) {
    const vec3 eye = places.next() + kUp * human::kEye;
    const vec3 chest = places.next() + kUp * (lines.size() % 4 < 2 ? kCrouchedChest : human::kChest);
    if (flatLength(chest - eye) < kShortestRange || glm::distance(eye, chest) > kLongestRange) continue;

    const bool isClear = lines.size() % 2 == 0;
    const vec3 left = glm::normalize(leftOf(chest - eye)) * kShift;
    const vec3 shifts[] = {vec3(0), left, -left, kUp * kShift, kUp * -kShift};
    const auto agrees = [&](vec3 shift) { return rays.blockedBetween(eye + shift, chest + shift) != isClear; };
    if (std::all_of(std::begin(shifts), std::end(shifts), agrees)) lines.push_back({eye, chest, isClear});
  }
  return lines;
}

}  // namespace judge
