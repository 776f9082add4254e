// A repeat moved to where another had been, or is one tile's try at a place that belongs to the next.
#include "analysis/repeats.hpp"

#include <cmath>
#include <set>
#include <tuple>

namespace coverbake::app::inline analysis {

using baker::RejectReason;
using baker::TracedCandidate;

std::vector<TracedCandidate> withoutRepeats(const baker::Traced& traced) {
  const auto placeOf = [](const TracedCandidate& candidate) {
    // Positions are whole millimetres by this stage.
    const Vec3 at = candidate.position * 1000;
    return std::tuple(candidate.body, std::lround(at.x), std::lround(at.y), std::lround(at.z));
  };
  std::set<decltype(placeOf({}))> onNavmesh;
  for (const TracedCandidate& candidate : traced.candidates)
    if (candidate.reason > RejectReason::offNavmesh) onNavmesh.insert(placeOf(candidate));

  std::vector<TracedCandidate> rest = traced.candidates;
  std::erase_if(rest, [&](const TracedCandidate& candidate) {
    if (candidate.reason == RejectReason::offNavmesh) return onNavmesh.contains(placeOf(candidate));
    if (candidate.reason == RejectReason::crowded)
      return candidate.measured < traced.baked.world.bodies()[candidate.body].radius / 2;
    return candidate.reason == RejectReason::duplicate;
  });
  return rest;
}

}  // namespace coverbake::app::inline analysis
