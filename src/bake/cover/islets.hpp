// An islet is ground that lies wholly in one tile and is too small to hold points, such as the top of a crate. The
// merge would drop its points, so the search need not find them.
#pragma once

#include "merge/components.hpp"
#include "navmesh/navmesh.hpp"

namespace coverbake::baker {

class Islets {
 public:
  Islets(const Navmesh& navmesh, float leastArea);

  /// The square metres of the islet that a polygon is part of, if it is part of one.
  std::optional<float> areaAt(std::uint16_t polygon) const;
  /// Whether a floor of one band is on an islet.
  bool holds(std::size_t band, int floor) const;

 private:
  const Navmesh& navmesh_;
  Components components_;
  std::vector<bool> isIslet_;  ///< By component.
};

}  // namespace coverbake::baker
