#include "cover/actions.hpp"

#include "cover/clearance.hpp"
#include "cover/muzzles.hpp"

namespace coverbake::baker {
namespace {

// These are in heights of the body.
constexpr float kRaisedHand = 1.08F;
constexpr float kArmSwing = 1.45F;

bool hasHeadroom(Rays& rays, const Criteria& criteria, const Pose& pose, float height) {
  return !rays.blocked({pose.at(0, criteria.aim), kUp, height - criteria.aim}, layer::solid);
}

/// An arm needs no ground under it, so it can fire round a side where a lean would step off a ledge.
bool canFireBlindRound(Rays& rays, const Criteria& criteria, const Point& point, Side side) {
  const Pose pose{point.position, point.facing};
  const float leftward = criteria.lean * signOf(side);
  const float up = point.type == CoverType::high ? criteria.aim : criteria.midBody;
  return point.muzzle(side) ||
         (openAhead(rays, criteria, pose, leftward, up) && canReach(rays, criteria, pose, leftward, up));
}

bool canFireBlindOver(Rays& rays, const Criteria& criteria, const Point& point) {
  const Pose pose{point.position, point.facing};
  const float hand = criteria.height * kRaisedHand;
  return point.muzzle(Side::over) ||
         (hasHeadroom(rays, criteria, pose, hand) && openAhead(rays, criteria, pose, 0, hand));
}

/// There must be room to swing an arm, and for the first metres of a lob over the cover or from a lean.
bool canThrow(Rays& rays, const Criteria& criteria, const Point& point) {
  constexpr float kLobRise = 0.6F;  // Metres up for each metre ahead.
  const float lobLength = 2 * criteria.widthScale;
  const Pose pose{point.position, point.facing};
  return hasHeadroom(rays, criteria, pose, criteria.height * kArmSwing) && std::ranges::any_of(kSides, [&](Side side) {
           if (side != Side::over && !point.muzzle(side)) return false;
           const Vec3 hand = pose.at(criteria.lean * signOf(side), criteria.height * kRaisedHand);
           return !rays.blocked({hand, pose.facing + kUp * kLobRise, lobLength}, layer::solid);
         });
}

bool canVault(Rays& rays, const Criteria& criteria, const Point& point, const Obstacle& obstacle) {
  if (criteria.kind != CoverKind::obstacle || !point.muzzle(Side::over) || obstacle.part == nullptr ||
      point.height > criteria.highestVault || point.thickness > criteria.thickestVault)
    return false;

  const Pose pose{point.position, point.facing};
  const float across = obstacle.distance + point.thickness + criteria.radius * 5 / 3;
  const Ray down{pose.at(0, point.height + criteria.legRoom, across), -kUp, point.height + criteria.highestVault};
  const auto ground = rays.surface(down, layer::solid);
  if (!ground || ground->normal.y <= criteria.minNormalY) return false;
  const Vec3 landing = down.at(ground->distance);
  if (landing.y >= pose.feet.y + criteria.climb || obstruction(rays, criteria, landing)) return false;

  // The whole width of the body passes over the top, and then comes down on to the landing.
  const Sweep over{pose.at(0, point.height + criteria.legRoom), pose.facing, across, criteria.radius,
                   criteria.vaultingHeight};
  const Vec3 knee = standingSpace(criteria, landing).base;
  const Cylinder descent{knee, criteria.radius, over.start.y + over.height - knee.y};
  return rays.isClear(over) && rays.isClear(descent);
}

}  // namespace

std::uint32_t findActions(Rays& rays, const Criteria& criteria, const Point& point, const Obstacle& obstacle) {
  std::uint32_t actions = 0;
  if (canFireBlindRound(rays, criteria, point, Side::left)) actions |= action::blindLeft;
  if (canFireBlindRound(rays, criteria, point, Side::right)) actions |= action::blindRight;
  if (canFireBlindOver(rays, criteria, point)) actions |= action::blindOver;
  if (canThrow(rays, criteria, point)) actions |= action::throwOver;
  if (canVault(rays, criteria, point, obstacle)) actions |= action::vault;
  return actions;
}

}  // namespace coverbake::baker
