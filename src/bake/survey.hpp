// The first layer of a bake: one body's navmesh in one tile, and the cover on it.
// A survey is a pure function of the settings and of the triangles within reach of its tile.
#pragma once

#include "cover/placed.hpp"
#include "geometry/rays.hpp"

namespace coverbake::baker {

struct Survey {
  NavTile nav;
  std::vector<Placed> placed;  ///< The manual points first, in the order of `SurveyJob::manual`.
  std::array<std::uint32_t, kVerdicts> rejected{};
  std::uint32_t scanned = 0;
};

struct SurveyJob {
  const Settings& settings;
  std::uint8_t body;
  TileCoord coord;
  std::vector<const ManualPoint*> manual;
  std::vector<Candidate>* trace = nullptr;   ///< Takes the rejected candidates.
  std::vector<Bounds>* footprint = nullptr;  ///< Takes boxes, from the tile's corner, round all that the survey saw.
};

/// What a run spent on surveys, which is no part of their results.
struct SurveyCost {
  std::uint64_t rays = 0;
  double navmeshSeconds = 0, coverSeconds = 0;
};

/// `triangles` are measured from the tile's corner.
Survey survey(const SurveyJob& job, std::vector<Triangle> triangles, const RayDevice& device, SurveyCost& cost);

/// Of all that a survey depends on, given the hash of its triangles.
std::uint64_t keyOf(const SurveyJob& job, std::uint64_t triangles);

}  // namespace coverbake::baker
