// What rays can tell about a body that stands somewhere.
#pragma once

#include <map>

#include "human.hpp"
#include "rays.hpp"

namespace judge {

inline constexpr float kReach = 1;     ///< Cover is at most this far ahead of the body's axis.
inline constexpr float kFireLine = 2;  ///< A muzzle needs this much room ahead.
inline constexpr float kMostly = 0.51F;
inline constexpr float kWholly = 0.99F;

/// Whether nothing is within `radius` of the body's axis, from the knees to the head.
bool bodyFits(const Rays& rays, vec3 feet, float radius);

/// Whether at least three quarters of the view up and around is the backs of triangles.
bool seesBacksAbove(const Rays& rays, vec3 feet);
/// Whether at least half of the level view is the backs of triangles. Under a roof of one sheet it is not.
bool seesBacksAround(const Rays& rays, vec3 feet);

/// What a grid of rays, as wide as the body, meets straight ahead.
struct Shelter {
  float blocked = 0;  ///< The fraction of the rays.
  std::map<int, int> hitsByMaterial;
};

/// The shelter of the body from its shins up to `top`.
Shelter lowerShelter(const Rays& rays, const Pose& pose, float top, float reach = kReach);
/// The shelter of a standing body's chest and head.
Shelter upperShelter(const Rays& rays, const Pose& pose, float reach = kReach);

inline constexpr float kKnee = 0.5F;
inline constexpr float kTallestCover = 2;
/// The height at which the protection that starts at `kKnee` ends, up to `kTallestCover`. A slit does not end it.
float topOfCover(const Rays& rays, const Pose& pose, float reach);

/// Whether a muzzle is within the body's reach, has room ahead, and, for a lean, has ground under it.
bool canFire(const Rays& rays, const Pose& pose, const Muzzle& muzzle);

}  // namespace judge
