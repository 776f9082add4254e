#include "cover/surroundings.hpp"

#include "cover/muzzles.hpp"

namespace coverbake::baker {
namespace {

/// The share of a fan of rays from an eye that runs clear.
float clearShare(Rays& rays, const Criteria& criteria, const Pose& pose, Vec3 eye) {
  struct Slope {
    float leftward, up;
  };
  constexpr std::array<Slope, 8> kFan{{{-0.3F, 0.01F},
                                       {-0.15F, 0.01F},
                                       {-0.04F, 0.01F},
                                       {0.04F, 0.01F},
                                       {0.15F, 0.01F},
                                       {0.3F, 0.01F},
                                       {0.01F, 0.12F},
                                       {-0.01F, -0.06F}}};
  const float reach = 3 * criteria.widthScale;
  std::array<Ray, kFan.size()> fan;
  for (std::size_t i = 0; i < fan.size(); ++i)
    fan[i] = {eye, pose.facing + pose.left() * kFan[i].leftward + kUp * kFan[i].up, reach};
  return rounded(static_cast<float>((~rays.blocked(fan)).count()) / fan.size(), kHundredths);
}

/// Whether the wall goes on both under the line of fire and over it.
bool looksThroughWindow(Rays& rays, const Criteria& criteria, const Pose& pose, const Obstacle& obstacle, Vec3 muzzle) {
  const float sill = 0.55F * criteria.heightScale;
  const float step = 0.19F * criteria.heightScale;
  const float leftward = dot(muzzle - pose.feet, pose.left());
  const auto toWall = [&](float height) {
    return Ray{pose.at(leftward, height), pose.facing, obstacle.distance + criteria.shoulder};
  };
  if (!rays.blocked(toWall(sill))) return false;
  std::array<Ray, 8> above;
  for (std::size_t i = 0; i < above.size(); ++i)
    above[i] = toWall(muzzle.y - pose.feet.y + step * static_cast<float>(i + 1));
  const auto wall = rays.blocked(above);
  // A wall on the floor above is no lintel.
  return wall.any() && !rays.blocked(Ray::between(muzzle, above[firstOf(wall, true)].origin), layer::solid);
}

/// How far below the feet the ground is, a little past the far side of the cover. It is 0 if there is no ground at all.
float dropBeyond(Rays& rays, const Criteria& criteria, const Pose& pose, float farSide, Vec3 muzzle) {
  const float ahead = std::min(farSide + 0.8F * criteria.widthScale, criteria.fireLine);
  const float deepest = 100 * criteria.heightScale;
  const auto ground = rays.surface({muzzle + pose.facing * ahead, -kUp, deepest}, layer::solid);
  return ground ? ground->distance - (muzzle.y - pose.feet.y) : 0;
}

/// Whether the pose is in a way through that leads on at both sides, and leaves no room for another body to pass
/// behind.
bool plugsDoorway(Rays& rays, const Criteria& criteria, const Pose& pose) {
  const auto blocked = [&](Vec3 way, float reach) {
    return rays.blocked({pose.at(0, criteria.chest), way, reach}, layer::solid);
  };
  const float passingRoom = 3 * criteria.radius;
  return blocked(-pose.facing, passingRoom) && !blocked(pose.left(), passingRoom) &&
         !blocked(-pose.left(), passingRoom);
}

}  // namespace

Openness measureOpenness(Rays& rays, const Criteria& criteria, const Point& point) {
  const Pose pose{point.position, point.facing};
  const auto fromLean = [&](Side side) {
    if (const auto& muzzle = point.muzzle(side)) return clearShare(rays, criteria, pose, *muzzle);
    const float leftward = criteria.lean * signOf(side);
    const float up = point.type == CoverType::high ? criteria.aim : criteria.top;
    return canReach(rays, criteria, pose, leftward, up) ? clearShare(rays, criteria, pose, pose.at(leftward, up)) : 0;
  };
  return {fromLean(Side::left), fromLean(Side::right), clearShare(rays, criteria, pose, pose.at(0, criteria.eye)),
          rounded(1 - point.shelter, kHundredths)};
}

Outlook findOutlook(Rays& rays, const Criteria& criteria, const Point& point, const Obstacle& obstacle) {
  const float leastDrop = 1.5F * criteria.heightScale;
  const Pose pose{point.position, point.facing};
  Outlook outlook;
  for (const Side side : kSides) {
    const auto& muzzle = point.muzzle(side);
    if (!muzzle) continue;
    const bool framed = looksThroughWindow(rays, criteria, pose, obstacle, *muzzle);
    if (framed) outlook.tags |= tag::window;
    if (side != Side::over) outlook.tags |= tag::corner;

    const float drop = dropBeyond(rays, criteria, pose, obstacle.distance + point.thickness, *muzzle);
    if (drop < leastDrop) continue;
    outlook.drop = std::max(outlook.drop, rounded(drop, kHundredths));
    outlook.tags |= tag::ledge;
    if (side == Side::over && !framed) outlook.tags |= tag::balcony;
  }
  if (!point.canFire()) outlook.tags |= tag::hiding;
  if (criteria.kind == CoverKind::terrain) outlook.tags |= tag::terrain;
  if (plugsDoorway(rays, criteria, pose)) outlook.tags |= tag::doorway;
  return outlook;
}

Room measureRoom(Rays& rays, const Criteria& criteria, const Pose& pose, Side side) {
  constexpr int kStrides = 5;
  const float stride = 0.8F * criteria.widthScale;
  const float groundReach = criteria.climb + stride / 4;
  const Vec3 way = pose.left() * signOf(side);
  const Vec3 waist = kUp * std::max(0.7F * criteria.heightScale, criteria.climb + criteria.shin / 2);
  Vec3 feet = pose.feet;
  Room room{stride * kStrides, stride * (kStrides + 1)};
  for (int i = 0; i < kStrides; ++i) {
    const float moved = stride * static_cast<float>(i);
    if (const auto wall = rays.surface({feet + waist, way, stride}, layer::solid))
      return {moved + wall->distance, room.gapAt};
    const Ray down{feet + way * stride + kUp * groundReach, -kUp, 2 * groundReach};
    const auto ground = rays.surface(down, layer::solid);
    if (!ground) return {moved + stride, room.gapAt};
    if (room.gapAt > moved &&
        !rays.blocked({feet + way * stride + kUp * criteria.lowLean, pose.facing, criteria.coverReach}))
      room.gapAt = moved + stride;
    feet = down.at(ground->distance);
  }
  return room;
}

bool seesBackFace(Rays& rays, const Criteria& criteria, const Pose& pose) {
  // The rays to the sides climb steeply, so that they pass over a fence of one sheet.
  constexpr float kRise = 4;  // Metres up for each metre across.
  const float across = 3.5F * criteria.widthScale;
  const auto seesBack = [&](Vec3 way, float reach) {
    const auto hit = rays.surface({pose.at(0, criteria.chest), way, reach}, layer::solid);
    return hit && dot(hit->normal, way) > 0;
  };
  const auto roof = rays.surface({pose.at(0, criteria.chest), kUp, kMaxCoordinate}, layer::solid);
  if (roof && roof->normal.y > 0) return true;
  // Under a roof that is a solid of its own, only the walls show their backs.
  return std::ranges::any_of(std::array{pose.facing, -pose.facing, pose.left(), -pose.left()}, [&](Vec3 way) {
    return seesBack(way + kUp * kRise, across) || (roof && seesBack(way, across));
  });
}

}  // namespace coverbake::baker
