// All that a bake knows of a triangle, besides its corners.
#pragma once

#include "classify/rules.hpp"

namespace coverbake::baker {

/// The classifier's answer for one mesh, with its names.
struct ClassedPart : MeshClass {
  NameId object = NameId::none, material = NameId::none, surfaceName = NameId::none;
  std::uint64_t hash = 0;  ///< It covers every field that a tile's build depends on.
};

}  // namespace coverbake::baker
