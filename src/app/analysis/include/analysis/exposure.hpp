// How far walkable ground is from cover, on foot. Budgets and the viewer's layer both read this.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "coverbake/world.hpp"

namespace coverbake::app::inline analysis {

struct GroundSample {
  Vec3 position;       ///< On the navmesh.
  float distance = 0;  ///< Metres of walking to the nearest cover point.
};

/// Samples one body's ground at the middle of each square of a grid of `spacing` metres that is anchored at the origin.
///
/// Ground from which no cover can be reached is left out, because roofs and the insides of solids have navmesh too.
/// But if that is all the ground there is, it is given, at an infinite distance.
std::vector<GroundSample> exposure(const World& world, std::uint8_t body, float spacing);

/// The walk to cover from all of one body's ground. It is measured once, and serves any number of regions.
class WalksToCover {
 public:
  /// The world must outlive this.
  WalksToCover(const World& world, std::uint8_t body);

  /// Finds the ground in `region` that is farthest from cover, to within about a metre, by the same rule. Returns
  /// nothing if the region has no ground. The region is turned by `yaw`, as a zone is.
  std::optional<GroundSample> mostExposed(const std::optional<Bounds>& region, float yaw) const;

 private:
  struct Measured;
  std::shared_ptr<const Measured> measured_;
};

}  // namespace coverbake::app::inline analysis
