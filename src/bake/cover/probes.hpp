// The first step of the `cover` stage: where to start looking for cover.
#pragma once

#include "cover/criteria.hpp"
#include "cover/islets.hpp"

namespace coverbake::baker {

/// A probe looks this many body radii ahead. The navmesh ends up to two from a wall, and further at a slant.
inline constexpr int kProbeRadii = 4;

/// Each probe is a place on the navmesh, good to a cell, and a direction in which to look for a wall.
struct Probes {
  std::vector<Pose> toCast;
  std::vector<Pose> overCliffs;  ///< The cells show that these would meet nothing.
  std::vector<Pose> onIslets;
};

/// The `edges` method looks out of every cell on the navmesh's border, as it is before its outline is simplified. That
/// border has no segments to end, so curved walls and the seams of tiles need no care, and an edit moves only the
/// probes beside it. The foot of a steep rise counts as border too.
///
/// The `fast` method looks from three places on each wall of the simplified outline. The `area` method adds probes
/// from all over the ground, in every direction.
Probes walkEdges(const Navmesh& navmesh, const Islets& islets, const Criteria& criteria);

}  // namespace coverbake::baker
