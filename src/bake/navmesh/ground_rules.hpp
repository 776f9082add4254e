// What closes a floor of one tile, or gives it a cost: what it is made of, what it lies in, and the zones round it.
#pragma once

#include <map>

#include "navmesh/heightfield.hpp"
#include "rays/rays.hpp"

namespace coverbake::baker {

/// What has a say in a tile's ground, besides its own triangles. It is all measured from the tile's corner.
struct GroundInputs {
  std::vector<Triangle> overlays;
  std::vector<Zone> zones;
};

struct GroundTerms {
  bool closed = false;
  float cost = 1;
};

class GroundRules {
 public:
  /// `lowest` is the height of the lowest ground. Everything must outlive this.
  GroundRules(std::span<const Triangle> triangles, const GroundInputs& inputs, float lowest, const Grid& grid,
              const BodyMetrics& metrics, Rays& rays);

  /// Whether every floor is plain ground.
  bool empty() const { return solids_.empty() && volumes_.empty() && zones_.empty(); }

  /// The terms of the floor at one level of a column, which is open up to the level `ceiling`.
  GroundTerms at(int column, int floor, int ceiling) const;

 private:
  /// What a body is in, as against on. All the parts that have the same effect are rasterised together.
  using Effect = std::tuple<Liquid, bool, float>;

  GroundTerms ofSolids(Vec3 feet, float headroom) const;
  std::optional<int> depthIn(const Heightfield& volume, int column, int floor, int ceiling) const;

  const Grid& grid_;
  const BodyMetrics& metrics_;
  Rays& rays_;
  std::span<const Zone> zones_;
  Bounds solids_;  ///< Round the solid triangles that affect the ground.
  bool hasDeadlySolids_ = false;
  std::map<Effect, Heightfield> volumes_;
};

}  // namespace coverbake::baker
