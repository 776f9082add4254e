// Evidence that ground lies inside a solid, as where a block is sunk into a floor. Such ground has the backs of
// triangles over it and all round it. A tile sees only part of a large solid, so its whole island decides.
#pragma once

#include "core/body_metrics.hpp"
#include "core/world_data.hpp"
#include "rays/rays.hpp"

namespace coverbake::baker {

struct Enclosure {
  bool roofed = true;  ///< All of the ground that was tried has the back of a triangle over it.
  /// Centimetres of its edge that face the back of a wall, less those that face anything else. It is 0 unless roofed.
  std::int64_t backs = 0;

  friend bool operator==(const Enclosure&, const Enclosure&) = default;

  void add(const Enclosure& more) {
    *this = roofed && more.roofed ? Enclosure{true, backs + more.backs} : Enclosure{false};
  }
  bool isInsideSolid() const { return roofed && backs > 0; }
};

/// Gives the evidence for each of the navmesh's `Components`.
std::vector<Enclosure> findEnclosures(const NavTile& nav, const Scenery& scenery, const BodyMetrics& metrics,
                                      Rays& rays);

}  // namespace coverbake::baker
