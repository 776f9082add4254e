// One line against a level's triangles. It builds no scene and uses no thread, so it never waits for a bake.
#pragma once

#include "tiles/tiled_level.hpp"

namespace coverbake::baker {

/// The part that would first stop a body on its way from one place to the other, or null.
const ClassedPart* firstSolid(const TiledLevel& level, Vec3 from, Vec3 to);

}  // namespace coverbake::baker
