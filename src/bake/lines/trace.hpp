// Traces the cover lines of one tile, by sliding a body along each wall until something stops it.
#pragma once

#include "cover/walls.hpp"
#include "lines/piece.hpp"

namespace coverbake::baker {

struct TracedLines {
  std::vector<LinePiece> pieces;  ///< They are cut at the tile's borders, and in the world's coordinates.
  std::vector<Pose> rings;        ///< Evenly spaced poses round each pillar or barrel that a line closed round.
};

/// Starts a line from each site that no line has passed yet.
TracedLines traceLines(const CoverSearch& search, std::span<const Site> sites);

}  // namespace coverbake::baker
