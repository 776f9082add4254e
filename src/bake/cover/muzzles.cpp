#include "cover/muzzles.hpp"

namespace coverbake::baker {
namespace {

/// A slit between planks is no way to fire: the line must be clear for the width of a hand.
bool hasAperture(Rays& rays, const Figure& figure, const Pose& pose, float leftward, float up) {
  if (!openAhead(rays, figure, pose, leftward, up)) return false;
  const float across = 0.06F * figure.wide;
  const float down = 0.04F * figure.tall;
  const auto line = [&](float side, float rise) {
    return Ray{pose.at(leftward + side, up + rise), pose.facing, figure.fireLine};
  };
  const auto stops = rays.cast(std::array{line(across, 0), line(-across, 0), line(0, down), line(0, -down)});
  return std::ranges::none_of(stops, &Stop::operator bool);
}

std::optional<Vec3> overMuzzle(Rays& rays, const Figure& figure, const Pose& pose) {
  // As high as the shoulder where that is possible, for the longest view.
  for (const float up : {figure.aim, figure.highAim, 1.3F * figure.tall, 1.15F * figure.tall})
    if (hasAperture(rays, figure, pose, 0, up)) return pose.at(0, up);
  return std::nullopt;
}

std::optional<Vec3> leanMuzzle(Rays& rays, const Figure& figure, const Pose& pose, Side side, float up) {
  constexpr std::array kLeans{0.6F, 0.7F, 0.8F, 0.52F, 0.44F};
  std::array<Ray, kLeans.size()> lines;
  const auto offset = [&](std::size_t i) { return kLeans[i] * figure.wide * signOf(side); };
  for (std::size_t i = 0; i < lines.size(); ++i) lines[i] = {pose.at(offset(i), up), pose.facing, figure.fireLine};
  const auto stops = rays.cast(lines);
  for (std::size_t i = 0; i < lines.size(); ++i)
    if (!stops[i] && canReach(rays, figure, pose, offset(i), up) && hasAperture(rays, figure, pose, offset(i), up) &&
        hasFooting(rays, figure, pose, offset(i)))
      return pose.at(offset(i), up);
  return std::nullopt;
}

/// Where the line ahead opens, between a leftward offset at which it is shut and one at which it is not.
float findEdge(Rays& rays, const Figure& figure, const Pose& pose, float shut, float open, float up) {
  while (std::abs(open - shut) > 0.008F * figure.wide) {
    const float middle = (shut + open) / 2;
    (openAhead(rays, figure, pose, middle, up) ? open : shut) = middle;
  }
  return (shut + open) / 2;
}

}  // namespace

Firing findFiring(Rays& rays, const Figure& figure, const Pose& pose) {
  Firing firing;
  const auto& over = firing.muzzles[indexOf(Side::over)] = overMuzzle(rays, figure, pose);
  if (over) firing.actions |= action::popUp;

  for (const Side side : kFlanks) {
    // Where the cover is low, a gun held at the shoulder is over it, not round it.
    const auto standing = over ? std::nullopt : leanMuzzle(rays, figure, pose, side, figure.aim);
    auto crouched = leanMuzzle(rays, figure, pose, side, figure.crouchTop);
    if (crouched && over && !openAhead(rays, figure, pose, dot(*crouched - pose.feet, pose.left()), figure.lowLean))
      crouched.reset();
    firing.muzzles[indexOf(side)] = standing ? standing : crouched;

    // Each action to the right is the bit after its twin to the left.
    const auto twin = static_cast<unsigned>(indexOf(side));
    if (standing) firing.actions |= (action::leanLeft | action::leanLeftStanding) << twin;
    if (crouched) firing.actions |= (action::leanLeft | action::leanLeftCrouched) << twin;
  }
  return firing;
}

std::optional<CornerShift> findCorner(Rays& rays, const Figure& figure, const Pose& pose, float open, float up) {
  const float outward = std::copysign(1.0F, open);
  float shut = 0;
  if (openAhead(rays, figure, pose, shut, up)) shut = -outward * figure.shoulder;
  if (shut != 0 && openAhead(rays, figure, pose, shut, up)) return std::nullopt;

  const float edge = findEdge(rays, figure, pose, shut, open, up);
  CornerShift shift{edge - outward * figure.cornerInset};
  // Two bodies need the inset at each end and their own width between them.
  const float forTwo = 2 * (figure.cornerInset + figure.radius) * 0.995F;
  for (const float width : {forTwo / 2, forTwo}) {
    const float beyond = edge - outward * width;
    if ((beyond - shut) * outward >= 0 || !openAhead(rays, figure, pose, beyond, up)) continue;
    if (canReach(rays, figure, pose, beyond, up))
      shift.toMiddle = (edge + findEdge(rays, figure, pose, shut, beyond, up)) / 2;
    break;
  }
  return shift;
}

}  // namespace coverbake::baker
