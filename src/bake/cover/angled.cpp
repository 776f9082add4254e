#include "cover/angled.hpp"

#include "cover/muzzles.hpp"

namespace coverbake::baker {
namespace {

/// Turned any further, a body would have its wall beside it rather than within reach ahead.
constexpr float kFurthestTurnDegrees = 64;
constexpr std::size_t kTurns = 8;

/// Metres for a human. A tile's build sees no further.
constexpr float kAngledFireLine = 3.9F;

Pose turnedToward(const Pose& pose, Side side, float degrees) {
  return {pose.feet,
          pose.facing * std::cos(radians(degrees)) + pose.left() * (signOf(side) * std::sin(radians(degrees)))};
}

/// Whether the wall goes on, flat, for further than any turn could see past.
bool goesOnStraight(Rays& rays, const Criteria& criteria, const Pose& site, Side side) {
  const float lean = std::ranges::max(criteria.leans);
  const float turn = radians(kFurthestTurnDegrees);
  const float toFlatWall = (criteria.standoff + lean * std::sin(turn)) / std::cos(turn);
  const Pose turned = turnedToward(site, side, kFurthestTurnDegrees);
  return rays.blocked({turned.at(lean * signOf(side), criteria.aim), turned.facing, toFlatWall + criteria.radius});
}

/// Whether the wall ends abruptly to one side, so that a body can lean round it without turning.
bool hasSquareCorner(Rays& rays, const Criteria& criteria, const Pose& site, Side side) {
  const float stride = 1.25F * criteria.radius * signOf(side);
  std::array<Ray, 8> lines;
  for (std::size_t i = 0; i < lines.size(); ++i)
    lines[i] = lineOfFire(criteria, site, stride * static_cast<float>(i + 1), criteria.aim);
  const auto shut = rays.blocked(lines);
  const float lastShut = stride * static_cast<float>(firstOf(shut, false));
  return !shut.all() &&
         rays.blocked({site.at(lastShut, criteria.aim), site.facing, criteria.standoff + criteria.radius});
}

/// The least turn, in degrees, at which a lean of this length clears the wall by a hand.
std::optional<float> leastTurn(Rays& rays, const Criteria& criteria, const Pose& site, Side side, float lean) {
  constexpr float kStepDegrees = kFurthestTurnDegrees / kTurns;
  constexpr int kHalvings = 3;
  const float pastWall = (lean - 0.065F * criteria.widthScale) * signOf(side);
  const auto lineAt = [&](float degrees) {
    const Pose turned = turnedToward(site, side, degrees);
    return Ray{turned.at(pastWall, criteria.aim), turned.facing, kAngledFireLine * criteria.widthScale};
  };
  std::array<Ray, kTurns> lines;
  for (std::size_t i = 0; i < kTurns; ++i) lines[i] = lineAt(kStepDegrees * static_cast<float>(i + 1));
  const auto blocked = rays.blocked(lines);
  if (blocked.all()) return std::nullopt;

  float shut = kStepDegrees * static_cast<float>(firstOf(blocked, false));
  float open = shut + kStepDegrees;
  for (int halving = 0; halving < kHalvings; ++halving) {
    const float middle = (shut + open) / 2;
    (rays.blocked(lineAt(middle)) ? shut : open) = middle;
  }
  return open;
}

/// A quick test that the scan will pass. The outermost of the rays that it needs are the first to miss.
bool staysHidden(Rays& rays, const Criteria& criteria, const Pose& turned, Side side) {
  const float outermost = criteria.shoulder * (2 * criteria.minShelter - 1) * signOf(side);
  const auto hides = [&](float leftward, float up) {
    return rays.blocked({turned.at(leftward, up), turned.facing, criteria.coverReach});
  };
  return hides(outermost, criteria.top) && hides(outermost, criteria.bottom) && hides(0, criteria.highCover);
}

}  // namespace

bool isAtHighWall(Rays& rays, const Criteria& criteria, const Pose& site) {
  return rays.blocked({site.at(0, criteria.highCover), site.facing, criteria.standoff + criteria.radius});
}

std::optional<Pose> findAngledPose(Rays& rays, const Criteria& criteria, const Pose& site, Side side) {
  if (goesOnStraight(rays, criteria, site, side) || hasSquareCorner(rays, criteria, site, side)) return std::nullopt;
  const float furthest = std::ranges::max(criteria.leans);
  const auto leastOfAll = leastTurn(rays, criteria, site, side, furthest);
  if (!leastOfAll) return std::nullopt;

  const auto turnedIfHidden = [&](const Pose& stood, std::optional<float> degrees) -> std::optional<Pose> {
    if (!degrees) return std::nullopt;
    const Pose turned = turnedToward(stood, side, *degrees);
    return staysHidden(rays, criteria, turned, side) ? std::optional(turned) : std::nullopt;
  };
  // The usual lean is the best. The gentler the bend, the further the body must lean, and the closer it must stand.
  if (const auto leaningFar = turnedIfHidden(site, leastOfAll))
    return turnedIfHidden(site, leastTurn(rays, criteria, site, side, criteria.lean)).value_or(*leaningFar);
  if (*leastOfAll < kFurthestTurnDegrees / 2) return std::nullopt;
  const Pose closer = site.shifted(0, criteria.standoff - criteria.closestStandoff);
  return turnedIfHidden(closer, leastTurn(rays, criteria, closer, side, furthest));
}

Criteria forAngledFire(Criteria criteria) {
  criteria.fireLine = std::max(criteria.fireLine, kAngledFireLine * criteria.widthScale);
  return criteria;
}

}  // namespace coverbake::baker
