// The third step of the `cover` stage: a few cheap rays reject most sites, and say where a point should be tried near
// each of the rest.
#pragma once

#include "cover/walls.hpp"

namespace coverbake::baker {

/// A pose that is worth a scan.
struct Proposal {
  Pose pose;
  Rank rank = Rank::filler;
  std::optional<Side> side;          ///< The lean that it was moved to a corner for, which it must then have.
  std::optional<Pose> fallback;      ///< Where to try next if the pose will not do.
  const SurfaceHit* wall = nullptr;  ///< That of the site that it came from, if it came from one.
};

/// Puts the sites on the ground, and rejects those whose obstacle is too low to hide the body.
std::vector<Site> cullLowSites(const CoverSearch& search, std::span<const Site> sites);

/// Rejects the sites that have no way to fire. For each of the rest it proposes the corners beside it, the nearest
/// place on the even spacing, and the site itself, to fill any hole that those leave. `rings` are poses round pillars.
std::vector<Proposal> proposePoints(const CoverSearch& search, std::span<const Site> sites,
                                    std::span<const Pose> rings);

}  // namespace coverbake::baker
