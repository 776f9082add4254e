// The fourth step of the `cover` stage: the full test of each proposal that a better one has not crowded out.
#pragma once

#include "cover/cull.hpp"
#include "cover/muzzles.hpp"
#include "cover/shelter.hpp"

namespace coverbake::baker {

/// A pose, and all that its tests measured.
struct ScannedPose {
  Pose pose;
  Rank rank = Rank::filler;
  NearPolygon polygon;
  Firing firing;
  float shelter = 0;
  Obstacle obstacle;
  CoverType type = CoverType::low;
  float height = 0, width = 0;
};

/// The polygon of the tile's navmesh that a pose stands on or beside.
NearPolygon polygonUnder(const CoverSearch& search, const Pose& pose);

/// Tests a pose's cover, from the cheapest test to the dearest, and fills in what it measures. It gives the first test
/// that fails. It does not test whether the body fits there or can fire.
BakeRejection scanCover(Rays& rays, const Criteria& criteria, ScannedPose& scanned);

/// Takes the proposals by rank, and gives those that pass. `earlier` are the tile's points so far.
std::vector<ScannedPose> scanProposals(const CoverSearch& search, std::span<const Proposal> proposals,
                                       std::span<const PlacedPoint> earlier);

}  // namespace coverbake::baker
