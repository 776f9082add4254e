#include "cover/muzzles.hpp"

namespace coverbake::baker {
namespace {

/// A slit between planks is no way to fire: the line must be clear for the width of a hand.
bool hasAperture(Rays& rays, const BodyMetrics& metrics, const Pose& pose, float leftward, float up) {
  if (!openAhead(rays, metrics, pose, leftward, up)) return false;
  const float across = 0.06F * metrics.widthScale;
  const float down = 0.04F * metrics.heightScale;
  const auto line = [&](float side, float rise) {
    return Ray{pose.at(leftward + side, up + rise), pose.facing, metrics.fireLine};
  };
  const auto hits = rays.cast(std::array{line(across, 0), line(-across, 0), line(0, down), line(0, -down)});
  return std::ranges::none_of(hits, &RayHit::operator bool);
}

std::optional<Vec3> overMuzzle(Rays& rays, const BodyMetrics& metrics, const Pose& pose) {
  // As high as the shoulder where that is possible, for the longest view.
  for (const float up : {metrics.aim, metrics.highAim, 1.3F * metrics.heightScale, 1.15F * metrics.heightScale})
    if (hasAperture(rays, metrics, pose, 0, up)) return pose.at(0, up);
  return std::nullopt;
}

std::optional<Vec3> leanMuzzle(Rays& rays, const BodyMetrics& metrics, const Pose& pose, Side side, float up) {
  constexpr std::array kLeans{0.6F, 0.7F, 0.8F, 0.52F, 0.44F};
  std::array<Ray, kLeans.size()> lines;
  const auto offset = [&](std::size_t i) { return kLeans[i] * metrics.widthScale * signOf(side); };
  for (std::size_t i = 0; i < lines.size(); ++i) lines[i] = {pose.at(offset(i), up), pose.facing, metrics.fireLine};
  const auto hits = rays.cast(lines);
  for (std::size_t i = 0; i < lines.size(); ++i)
    if (!hits[i] && canReach(rays, metrics, pose, offset(i), up) && hasAperture(rays, metrics, pose, offset(i), up) &&
        hasGroundUnder(rays, metrics, pose, offset(i)))
      return pose.at(offset(i), up);
  return std::nullopt;
}

/// Where the line ahead opens, between a leftward offset at which it is shut and one at which it is not.
float findEdge(Rays& rays, const BodyMetrics& metrics, const Pose& pose, float shut, float open, float up) {
  while (std::abs(open - shut) > 0.008F * metrics.widthScale) {
    const float middle = (shut + open) / 2;
    (openAhead(rays, metrics, pose, middle, up) ? open : shut) = middle;
  }
  return (shut + open) / 2;
}

}  // namespace

Firing findFiring(Rays& rays, const BodyMetrics& metrics, const Pose& pose) {
  Firing firing;
  const auto& over = firing.muzzles[indexOf(Side::over)] = overMuzzle(rays, metrics, pose);
  if (over) firing.actions |= action::popUp;

  for (const Side side : kFlanks) {
    // Where the cover is low, a gun held at the shoulder is over it, not round it.
    const auto standing = over ? std::nullopt : leanMuzzle(rays, metrics, pose, side, metrics.aim);
    auto crouched = leanMuzzle(rays, metrics, pose, side, metrics.crouchTop);
    if (crouched && over && !openAhead(rays, metrics, pose, dot(*crouched - pose.feet, pose.left()), metrics.lowLean))
      crouched.reset();
    firing.muzzles[indexOf(side)] = standing ? standing : crouched;

    // Each action to the right is the bit after its twin to the left.
    const auto twin = static_cast<unsigned>(indexOf(side));
    if (standing) firing.actions |= (action::leanLeft | action::leanLeftStanding) << twin;
    if (crouched) firing.actions |= (action::leanLeft | action::leanLeftCrouched) << twin;
  }
  return firing;
}

std::optional<CornerShift> findCorner(Rays& rays, const BodyMetrics& metrics, const Pose& pose, float open, float up) {
  const float outward = std::copysign(1.0F, open);
  float shut = 0;
  if (openAhead(rays, metrics, pose, shut, up)) shut = -outward * metrics.shoulder;
  if (shut != 0 && openAhead(rays, metrics, pose, shut, up)) return std::nullopt;

  const float edge = findEdge(rays, metrics, pose, shut, open, up);
  CornerShift shift{edge - outward * metrics.cornerInset};
  // Two bodies need the inset at each end and their own width between them.
  const float forTwo = 2 * (metrics.cornerInset + metrics.radius) * 0.995F;
  for (const float width : {forTwo / 2, forTwo}) {
    const float beyond = edge - outward * width;
    if ((beyond - shut) * outward >= 0 || !openAhead(rays, metrics, pose, beyond, up)) continue;
    if (canReach(rays, metrics, pose, beyond, up))
      shift.toMiddle = (edge + findEdge(rays, metrics, pose, shut, beyond, up)) / 2;
    break;
  }
  return shift;
}

}  // namespace coverbake::baker
