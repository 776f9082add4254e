#include "cover/muzzles.hpp"

namespace coverbake::baker {
namespace {

/// A slit between planks is no way to fire: the line must be clear for the width of a hand.
bool hasAperture(Rays& rays, const Criteria& criteria, const Pose& pose, float leftward, float up) {
  const float halfHand = 0.06F * criteria.widthScale;
  const float halfFist = 0.04F * criteria.heightScale;
  const auto line = [&](float aside, float above) { return lineOfFire(criteria, pose, leftward + aside, up + above); };
  return !rays.blocked(line(0, 0)) &&
         rays.blocked(std::array{line(0, -halfFist), line(halfHand, 0), line(-halfHand, 0), line(0, halfFist)}).none();
}

std::optional<Vec3> overMuzzle(Rays& rays, const Criteria& criteria, const Pose& pose) {
  for (const float up : criteria.overMuzzles)
    if (hasAperture(rays, criteria, pose, 0, up)) return pose.at(0, up);
  return std::nullopt;
}

/// Finds where the line ahead opens, between a leftward offset at which it is shut and one at which it is not.
float findEdge(Rays& rays, const Criteria& criteria, const Pose& pose, float shut, float open, float up) {
  const float tolerance = 0.008F * criteria.widthScale;
  while (std::abs(open - shut) > tolerance) {
    const float middle = (shut + open) / 2;
    (openAhead(rays, criteria, pose, middle, up) ? open : shut) = middle;
  }
  return (shut + open) / 2;
}

/// Whether the edge that a lean looks past is a corner, rather than the side of a stair or of a crack between props.
bool leansRoundCorner(Rays& rays, const Criteria& criteria, const Pose& pose, float lean, float up) {
  const float edge = findEdge(rays, criteria, pose, 0, lean, up);
  const float outward = std::copysign(1.0F, lean);
  const auto covered = [&](float pastEdge, float height) {
    return rays.blocked({pose.at(edge + outward * pastEdge, height), pose.facing, criteria.coverReach});
  };

  // The side of a stair draws back above the line of fire, and runs on under it.
  // Over two steps it climbs at under 50 degrees, which tells it from a corner that leans.
  const float tallestRiser = std::min(0.237F * criteria.heightScale, up * 2 / 5);
  const auto climbs = [&](float along, float rise) { return covered(along, up - rise) && !covered(-along, up + rise); };
  if (climbs(criteria.shoulder * 2 / 3, tallestRiser) && climbs(2 * criteria.shoulder, 2 * tallestRiser)) return false;

  // A gap narrower than the shoulders is a crack, unless it is a loophole, which has wall under it.
  const float narrowestGap = 1.5F * criteria.shoulder;
  return !covered(narrowestGap, up) || covered(std::abs(lean - edge), criteria.bottom * 2);
}

/// Gives the leftward offset of a lean's muzzle. The corner is judged at `edgeHeight`, where the line must be clear
/// too.
std::optional<float> findLean(Rays& rays, const Criteria& criteria, const Pose& pose, Side side, float up,
                              float edgeHeight) {
  for (const float reach : criteria.leans) {
    const float lean = reach * signOf(side);
    if (!hasAperture(rays, criteria, pose, lean, up) || !canReach(rays, criteria, pose, lean, up) ||
        !hasGroundUnder(rays, criteria, pose, lean))
      continue;
    if (edgeHeight != up && !openAhead(rays, criteria, pose, lean, edgeHeight)) return std::nullopt;
    return leansRoundCorner(rays, criteria, pose, lean, edgeHeight) ? std::optional(lean) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

Firing findFiring(Rays& rays, const Criteria& criteria, const Pose& pose) {
  Firing firing;
  const auto& over = firing.muzzles[indexOf(Side::over)] = overMuzzle(rays, criteria, pose);
  if (over) firing.actions |= action::popUp;

  for (const Side side : kFlanks) {
    const auto tryLean = [&](std::uint32_t stance, float up, float edgeHeight) {
      const auto lean = findLean(rays, criteria, pose, side, up, edgeHeight);
      if (!lean) return;
      // Each action to the right is the bit after its twin to the left.
      firing.actions |= (action::leanLeft | stance) << indexOf(side);
      firing.muzzles[indexOf(side)] = pose.at(*lean, up);
    };
    if (criteria.kind == CoverKind::prone) {
      tryLean(0, criteria.top, criteria.lowLean);
      continue;
    }
    tryLean(action::leanLeftCrouched, criteria.crouchedAim, over ? criteria.lowLean : criteria.crouchedAim);
    // Where the cover is low, a gun held at the shoulder is over it, not round it. Elsewhere it has the better view.
    if (!over) tryLean(action::leanLeftStanding, criteria.aim, criteria.aim);
  }
  return firing;
}

std::optional<CornerShift> findCorner(Rays& rays, const Criteria& criteria, const Pose& pose, float open, float up) {
  const float outward = std::copysign(1.0F, open);
  float shut = 0;
  if (openAhead(rays, criteria, pose, shut, up)) shut = -outward * criteria.shoulder;
  if (shut != 0 && openAhead(rays, criteria, pose, shut, up)) return std::nullopt;

  const float edge = findEdge(rays, criteria, pose, shut, open, up);
  CornerShift shift{edge - outward * criteria.cornerInset};
  // Two bodies need the inset at each end and their own width between them. An obstacle of just that width has room.
  constexpr float kJustUnder = 0.995F;
  const float widthForTwo = 2 * (criteria.cornerInset + criteria.radius) * kJustUnder;
  for (const float width : {widthForTwo / 2, widthForTwo}) {
    const float beyond = edge - outward * width;
    if ((beyond - shut) * outward >= 0 || !openAhead(rays, criteria, pose, beyond, up)) continue;
    if (canReach(rays, criteria, pose, beyond, up))
      shift.toMiddle = (edge + findEdge(rays, criteria, pose, shut, beyond, up)) / 2;
    break;
  }
  return shift;
}

}  // namespace coverbake::baker
