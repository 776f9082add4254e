// Finds what reaches into the space that a body takes. Embree can only offer all that is near a sphere round that
// space, which takes in the floor and the wall every time.
#pragma once

#include "rays/rays.hpp"

namespace coverbake::baker {

/// Its two questions are those of `RayScene`. The scenery must outlive it.
class SolidGrid {
 public:
  /// It is quickest within `area`.
  SolidGrid(const Scenery& scenery, const Bounds& area);

  std::optional<SurfaceHit> intruder(const Cylinder& cylinder, float nearEnough) const;
  bool isClear(const Sweep& sweep) const;

 private:
  /// A plain triangle, or a cluster of a model's.
  struct Solid {
    Bounds box;
    std::uint32_t model;  ///< It is `kPlain` for a plain triangle.
    std::uint32_t index;
  };
  static constexpr std::uint32_t kPlain = ~0U;

  struct Square {
    int x, z;
  };

  Square squareOf(Vec3 place) const;
  template <class Visit>
  void forEachSquare(const Bounds& box, const Visit& visit) const;
  template <class Test>
  bool anyIn(const Bounds& box, const Test& test) const;

  const Scenery& scenery_;
  Vec3 corner_;
  float squaresPerMetre_ = 1;
  int width_ = 1, depth_ = 1;
  std::vector<Solid> solids_;
  std::vector<std::uint32_t> firsts_;  ///< Where each square's listings start, and then their count.
  std::vector<std::uint32_t> listed_;  ///< The solid of each listing.
  std::vector<std::uint64_t> slices_;  ///< The slices that it fills, which rule out most listings at a glance.
};

}  // namespace coverbake::baker
