// How the pieces of cover lines follow one another, within a tile and across its borders.
#pragma once

#include "lines/piece.hpp"

namespace coverbake::baker {

/// A piece in the same tile or in a neighbour.
struct PieceRef {
  std::uint8_t slot = 0;  ///< Index into `TileResults::around`.
  std::uint32_t piece = 0;

  friend bool operator==(const PieceRef&, const PieceRef&) = default;
};

struct PieceLinks {
  /// The piece that goes on from the left end, and from the right. That piece names this one in return.
  std::array<std::optional<PieceRef>, 2> next;
  bool holdsPoint = false;  ///< Whether a point that the bake keeps stands on it.

  friend bool operator==(const PieceLinks&, const PieceLinks&) = default;
};

struct BakeInputs;
struct TileResults;

/// Gives the tile's pieces without the stretches that a zone forbids.
std::vector<LinePiece> trimPieces(const TileResults& tile, const BakeInputs& inputs);

/// Gives the links of each of the tile's pieces.
std::vector<PieceLinks> linkPieces(const TileResults& tile, const BakeInputs& inputs);

/// How far a point is from the stretch of a line between two vertices, with something added if it is turned from it or
/// of another `type`. It is infinite unless the point stands on that stretch, or a step from it, and faces the same
/// cover.
float distanceOnLine(const Point& point, CoverType type, Vec3 from, Vec3 to, float bodyRadius);

}  // namespace coverbake::baker
