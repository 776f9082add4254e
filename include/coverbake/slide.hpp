// Places on cover lines: finding the nearest, and moving along.
#pragma once

#include <cstdint>
#include <optional>

#include "coverbake/world.hpp"

namespace coverbake {

/// Where a body stands on a line. It lasts as long as the line's `World` does.
struct LinePlace {
  const Line* line = nullptr;
  float along = 0;          ///< Metres from the line's first vertex, which is at its left end.
  Vec3 position, facing;    ///< The feet, and a level unit vector toward the cover.
  float height = 0;         ///< Of the cover there.
  std::optional<Side> end;  ///< Set at an end of the line. `Line::ends` says what comes next.
};

/// In metres. A closed line is measured all the way round.
float lengthOf(const Line& line);

/// The place on one line that is nearest to `place`.
LinePlace nearestPlace(const Line& line, Vec3 place);

/// The nearest place on any line, whatever lies between, if there is one within `radius`.
std::optional<LinePlace> nearestPlace(const World& world, Vec3 place, float radius, std::uint8_t body = 0);

/// Moves `leftward` metres to the body's left, or to its right if that is negative. It stops at an end of the line,
/// and goes on round a closed one.
LinePlace moveAlong(const LinePlace& from, float leftward);

}  // namespace coverbake
