// A way through the cells, as every search gives it, and the straight walk that makes one.
#pragma once

#include "nav/cell_map.hpp"

namespace coverbake::runtime {

/// A place where a way turns or enters a cell. The stretch to the next waypoint is straight, and lies in `cell`.
struct Waypoint {
  Vec3 position;
  CellIndex cell = 0;
  bool turns = false;
  Passage onward = Passage::opening;  ///< Anything else means that the stretch to the next waypoint is a jump.
  float jumpCost = 0;                 ///< Metres, if it is.
  const Link* link = nullptr;         ///< The link that the jump is on.

  Spot spot() const { return {cell, position}; }
};

using Trail = Vector<Waypoint>;

/// How a search came out.
enum class Outcome : std::uint8_t {
  reached,
  tooFar,  ///< Every way costs more than the limit that the caller gave.
  noWay,
  outOfWork,
};

/// Walks straight toward `to`, as seen from above, and appends a waypoint for each cell that it enters. Gives the place
/// where it ends, and whether that is `to`. It takes no links.
struct StraightWalk {
  Spot end;
  Outcome outcome = Outcome::noWay;
};
StraightWalk walkToward(CellMap& cells, const Spot& from, Vec3 to, Trail& trail, Effort& effort);

}  // namespace coverbake::runtime
