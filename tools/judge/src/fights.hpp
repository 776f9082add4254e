// Seeded questions for the runtime, about cover and about sight, and the verdicts on its answers.
#pragma once

#include "human.hpp"
#include "rays.hpp"

namespace judge {

/// Someone stands in sight of one to three threats.
struct Fight {
  vec3 from;
  std::vector<vec3> eyes;
};

/// Each threat is 4 to 100 m away. There may be no way to win.
std::vector<Fight> stageFights(const Level& level, size_t count);

/// Where an answer puts the body, and the places that it offers for the gun.
struct Stance {
  Pose pose;
  std::vector<vec3> muzzles;
};

/// How many of nine places on a crouched body an eye sees. They reach `shoulder` to each side, and up to `top`.
int countSeen(const Rays& rays, const Pose& pose, vec3 eye, float shoulder, float top);

/// Whether the body stands on ground and fits there, and no threat sees more than one of its nine places.
bool hides(const Rays& rays, const Stance& stance, const Fight& fight, float crouch);
/// Whether the body can hold a gun at one of the muzzles, and that muzzle sees one of the threats.
bool hasShot(const Rays& rays, const Stance& stance, const Fight& fight);

/// A line of 3 to 100 m from an eye to a crouched or standing chest. Moving it by 0.1 m does not change the truth.
struct SightLine {
  vec3 from;
  vec3 to;
  bool isClear;
};

/// Every other line is clear.
std::vector<SightLine> stageSightLines(const Level& level, size_t count);

}  // namespace judge
