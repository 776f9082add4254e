// Grids that poses are snapped to and told apart by.
#pragma once

#include "cover/search.hpp"
#include "support/hash.hpp"
#include "support/hash_table.hpp"

namespace coverbake::baker {

/// Grids are shifted by this part of a step, so that their lines miss the round numbers that levels are built on.
inline constexpr float kOffRound = 0.4871F;

inline std::int64_t cellOf(float value, float cell) {
  // This rounds down. Before SSE 4.1, `std::floor` is several times as slow.
  const float cells = value / cell + kOffRound;
  const auto whole = static_cast<std::int64_t>(cells);
  return whole - (static_cast<float>(whole) > cells ? 1 : 0);
}

/// Moves a pose along its wall to the nearest multiple of `step`, counted from the world's origin.
inline Pose snapAlongWall(const CoverSearch& search, const Pose& pose, float step) {
  // A wall's triangles agree on its direction only roughly, and far from the origin the least turn shifts the count.
  constexpr double kDirectionSteps = 512;
  const Vec3 left = rounded(pose.left(), kDirectionSteps);
  const Vec3 origin = search.origin();
  const double along =
      (static_cast<double>(pose.feet.x) + origin.x) * left.x + (static_cast<double>(pose.feet.z) + origin.z) * left.z;
  const double phase = kOffRound * search.criteria.spacing;
  return pose.shifted(static_cast<float>(-std::remainder(along - phase, step)));
}

/// Mixes where a point is, to a third of its body's radius, and which way it faces, into a hash.
inline Hash& addPlace(Hash& hash, const Pose& pose, float radius) {
  constexpr float kFacingCell = 0.25F;
  const float cell = radius / 3;
  return hash.add(cellOf(pose.feet.x, cell), cellOf(pose.feet.y, 2 * cell), cellOf(pose.feet.z, cell),
                  cellOf(pose.facing.x, kFacingCell), cellOf(pose.facing.z, kFacingCell));
}

/// Of two points that want one place, the one with the lesser priority keeps it. A hash of the place breaks ties
/// without favouring one end of a wall, so an edit changes only the points near it. The pose is in the world's
/// coordinates.
inline std::uint64_t priorityOf(const Pose& pose, Rank rank, float radius) {
  constexpr unsigned kRankBits = 8;
  Hash place;
  return static_cast<std::uint64_t>(rank) << (64 - kRankBits) | addPlace(place, pose, radius).value() >> kRankBits;
}

/// A set of poses, in which those that are within about a cell of each other and face the same way count as one.
class PoseSet {
 public:
  PoseSet(float cell, const BodyMetrics& metrics) : cell_(cell), storey_(metrics.height / 3) {}

  /// Gives false if it was there already. Poses with different `variant`s are kept apart.
  bool insert(const Pose& pose, std::uint64_t variant = 0) { return keys_.exchange(keyOf(pose) + variant, 1) == 0; }

 private:
  std::uint64_t keyOf(const Pose& pose) const {
    constexpr float kFacingCell = 0.2F;
    constexpr std::int64_t kRow = 0x10000;
    return Hash(cellOf(pose.feet.x, cell_) * kRow + cellOf(pose.feet.z, cell_),
                (cellOf(pose.feet.y, storey_) * kRow + cellOf(pose.facing.x, kFacingCell)) * kRow +
                    cellOf(pose.facing.z, kFacingCell))
        .value();
  }

  float cell_, storey_;
  HashTable keys_;
};

}  // namespace coverbake::baker
