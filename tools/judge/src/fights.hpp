// Seeded questions for the runtime, about cover and about sight, and the verdicts on its answers.
#pragma once

#include "human.hpp"
#include "rays.hpp"

namespace judge {

/// Someone stands in sight of one to three threats, each 4 to 100 m away.
struct Fight {
  vec3 from;
  std::vector<vec3> eyes;
  bool isWinnable = false;  ///< A baked point within a straight walk of 12 m hides from them all and has a shot.
};

std::vector<Fight> stageFights(const Level& level, const std::vector<Point>& points, float crouch, size_t count);

/// Whether eight of nine places on the crouched body are out of the sight of each threat.
bool hides(const Rays& rays, const Point& point, const Fight& fight, float crouch);
/// Whether one of the point's muzzles sees one of the threats.
bool hasShot(const Rays& rays, const Point& point, const Fight& fight);

/// A line of 3 to 100 m from an eye to a crouched or standing chest. Moving it by 0.1 m does not change the truth.
struct SightLine {
  vec3 from;
  vec3 to;
  bool isClear;
};

/// Every other line is clear.
std::vector<SightLine> stageSightLines(const Level& level, size_t count);

}  // namespace judge
