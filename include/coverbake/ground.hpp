// Questions about the navmesh that need no path: the nearest ground, a straight walk, and a random place.
#pragma once

#include <cstdint>
#include <optional>

#include "coverbake/path.hpp"

namespace coverbake {

/// The place on the navmesh that is nearest to `place`, in any direction, if there is one within `radius` metres.
std::optional<Vec3> nearestGround(const World& world, Vec3 place, float radius, Workspace& workspace,
                                  std::uint8_t body = 0);

/// Where a walk ends.
struct Walk {
  PathStatus status = PathStatus::invalid;
  Vec3 end;                 ///< On the navmesh, unless the status is `invalid`, `startOffNavmesh` or `notLoaded`.
  std::uint32_t steps = 0;  ///< The work that the call did.

  bool reached() const { return status == PathStatus::reached; }
};

/// Walks from `query.from` straight toward `query.to`, as seen from above. The status is `blocked` if a wall, a drop or
/// an obstacle stops it, and `unreachable` if it ends on another floor than the goal's. Threats are not read.
Walk walkStraight(const World& world, const PathQuery& query, Workspace& workspace);

/// Picks a place that is at most `metres` of walking from `query.from`, about evenly by area. The same seed gives the
/// same place. If the limit is met, the status is `searchLimit`, and the place is among the nearer ones. The query's
/// goal and threats are not read.
Walk randomReachable(const World& world, const PathQuery& query, float metres, std::uint64_t seed,
                     Workspace& workspace);

}  // namespace coverbake
