// The second step of the `cover` stage: from probes to the real walls that they point at.
#pragma once

#include "cover/probes.hpp"
#include "cover/search.hpp"

namespace coverbake::baker {

/// Metres between the sites along a wall, for a human. That is about two cells of the navmesh, but no round number,
/// with which a fence's planks could fall in step.
inline constexpr float kSiteStep = 0.29F;

/// A pose that stands square to a wall, at the body's standoff.
struct Site {
  Pose pose;
  SurfaceHit wall;
};

/// The level direction into a surface, from the side that `look` came from. Gives nothing for a floor or a ceiling.
std::optional<Vec3> facingInto(const SurfaceHit& wall, Vec3 look);

/// Turns a pose square to the wall within `reach` ahead of it. The feet stay at the same height.
std::optional<Site> squareUp(Rays& rays, const Criteria& criteria, const Pose& from, float reach);

/// Gives sites a step apart along every wall that a probe meets.
std::vector<Site> findWalls(const CoverSearch& search, const Probes& probes);

}  // namespace coverbake::baker
