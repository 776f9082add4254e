// What goes into building one tile, and what comes out. A build is a pure function of the settings and of the
// triangles within reach of the tile, which is what lets tiles be built on any thread, cached and sharded.
#pragma once

#include "cover/placed_point.hpp"
#include "ground/enclosure.hpp"
#include "lines/piece.hpp"
#include "navmesh/ground_rules.hpp"
#include "rays/rays.hpp"

namespace coverbake::baker {

struct TileJob {
  const Settings& settings;
  std::uint8_t body;
  TileCoord coord;
  std::vector<const ManualPoint*> manual;
  bool traces = false;          ///< Whether to fill in `CandidateLog::traced`.
  bool keepsFootprint = false;  ///< Whether to fill in `TileBuild::footprint`.
  GroundInputs ground;
  float leastIsland = 0;  ///< Square metres. It is 0 where a link could join smaller ground to more.
};

/// What a build spent, which is no part of its result.
struct BuildCost {
  std::uint64_t rays = 0;
  double navmeshSeconds = 0, coverSeconds = 0;
};

/// What became of a tile's candidates.
struct CandidateLog {
  std::array<std::uint32_t, kRejectReasons> rejected{};  ///< How many each reason rejected.
  std::uint32_t scanned = 0;                             ///< How many reached the scan.
  std::vector<TracedCandidate> traced;                   ///< The rejected ones. The cache does not keep these.
};

/// One body's navmesh in one tile, and the cover on it.
struct TileBuild {
  NavTile nav;
  std::vector<PlacedPoint> points;  ///< The manual points come first, in the order of `TileJob::manual`.
  std::vector<LinePiece> pieces;
  std::vector<Link> ledges;  ///< The drops, mantles and vaults from its edges, measured from the tile's corner.
  std::vector<Enclosure> enclosures;  ///< One for each component of the navmesh.
  CandidateLog log;

  // The cache does not keep what follows.
  std::vector<Bounds> footprint;  ///< Boxes round all that the build looked at, measured from the tile's corner.
  BuildCost cost;
};

}  // namespace coverbake::baker
