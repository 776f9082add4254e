// A repeat moved to where another had been, or is one tile's try at a place that belongs to the next.
#include "analysis/repeats.hpp"

#include <cmath>
#include <set>
#include <tuple>

namespace coverbake::app::inline analysis {

using baker::Candidate;
using baker::RejectReason;

std::vector<Candidate> withoutRepeats(const baker::Traced& traced) {
  const auto placeOf = [](const Candidate& candidate) {
    // Positions are whole millimetres by this stage.
    const Vec3 at = candidate.position * 1000;
    return std::tuple(candidate.body, std::lround(at.x), std::lround(at.y), std::lround(at.z));
  };
  std::set<decltype(placeOf({}))> onNavmesh;
  for (const Candidate& candidate : traced.candidates)
    if (candidate.reason > RejectReason::offNavmesh) onNavmesh.insert(placeOf(candidate));

  std::vector<Candidate> rest = traced.candidates;
  std::erase_if(rest, [&](const Candidate& candidate) {
    if (candidate.reason == RejectReason::offNavmesh) return onNavmesh.contains(placeOf(candidate));
    if (candidate.reason == RejectReason::crowded)
      return candidate.measured < traced.baked.world.bodies()[candidate.body].radius / 2;
    return candidate.reason == RejectReason::duplicate;
  });
  return rest;
}

}  // namespace coverbake::app::inline analysis
