// Duels that the level's geometry lets a body win, whatever was baked. So cover that a bake misses counts against it.
#pragma once

#include "fights.hpp"

namespace judge {

/// Someone stands in sight of one threat, 8 to 40 m away.
struct Chance {
  Fight fight;
  vec3 place;  ///< The nearest place, within a straight walk of 12 m, where a body is well hidden and can fire back.
};

std::vector<Chance> stageChances(const Level& level, float crouch, size_t count);

/// Whether a stance is at most 3 m further away than the chance's own place.
bool isNear(const Stance& stance, const Chance& chance);

}  // namespace judge
