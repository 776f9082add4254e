// The ground that an obstacle takes, and what it leaves of a polygon.
#pragma once

#include <array>
#include <span>

#include "runtime/obstacle.hpp"

namespace coverbake::runtime {

/// A convex outline round an obstacle or a danger, which a body's axis may not enter.
class Cutout {
 public:
  static constexpr std::size_t kMaxFaces = 16;

  /// The outline is drawn in where it would hold `start`, so that a body that is too close can still leave.
  Cutout(const Obstacle& obstacle, const Body& body, Vec3 start);
  Cutout(const Danger& danger, const Body& body, Vec3 start);

  Vec3 center() const { return center_; }
  std::size_t faceCount() const { return faceCount_; }

  /// Where the feet would be in the way, along each axis.
  const Bounds& bounds() const { return bounds_; }

  /// Metres by which `p` is outside one face. It is negative on the inner side.
  float outside(std::size_t face, Vec3 p) const { return dot(p - center_, faces_[face].normal) - faces_[face].offset; }

  /// The most by which the outline stands off from the true shape, at its corners.
  float slack() const { return slack_; }

 private:
  struct Face {
    Vec3 normal;
    float offset = 0;
  };

  Cutout(const Obstacle& shape, float margin, std::size_t faces, Vec3 start);

  Vec3 center_;
  std::array<Face, kMaxFaces> faces_;
  std::size_t faceCount_;
  float slack_ = 0;
  Bounds bounds_;
};

/// A side of a convex piece of a polygon.
struct PieceSide {
  /// Lines from this number up are faces of cutouts. Those below it are the polygon's own sides.
  static constexpr std::uint32_t kFirstCut = 8;

  /// Which line it lies on. The two sides of a cut have numbers that differ only in their lowest bit.
  std::uint32_t line = 0;
  std::uint32_t piece = 0;
};

/// Cuts a polygon into convex pieces that avoid some cutouts.
class Carver {
 public:
  struct CutCorner {
    Vec3 position;
    std::uint32_t line;  ///< Of the side that starts here, as in `PieceSide`.
  };

  void begin(std::span<const Vec3> outline);

  /// Takes the cutout away from every piece. `number` tells it from the others. Gives whether it touched any.
  bool subtract(const Cutout& cutout, std::size_t number);

  std::size_t pieceCount() const { return pieces_.size(); }
  std::span<const CutCorner> piece(std::size_t index) const {
    return std::span(corners_).subspan(pieces_[index].first, pieces_[index].count);
  }

 private:
  struct CornerRun {
    std::size_t first, count;
  };

  bool split(std::size_t index, const Cutout& cutout, std::size_t number);

  Vector<CutCorner> corners_, inner_, clipped_;
  Vector<CornerRun> pieces_, nextPieces_;
};

}  // namespace coverbake::runtime
