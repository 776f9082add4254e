// Holds baked points against their level: are they true, and is any cover missed?
#pragma once

#include "human.hpp"
#include "level.hpp"

namespace judge {

/// A point that is false, thin or stacked, or a spot that no point serves.
struct Flaw {
  vec3 position;
  std::string what;
};

struct Score {
  int points = 0;
  int truePoints = 0;
  int thin = 0;     ///< These points hide less than 80% of the crouched body.
  int stacked = 0;  ///< These points stand within 0.3 m of an earlier one.
  int lowSpots = 0;
  int lowFound = 0;
  int cornerSpots = 0;
  int cornersFound = 0;
  std::vector<Flaw> flaws;
};

Score scorePoints(const Level& level, const std::vector<Point>& points, float crouch);

}  // namespace judge
