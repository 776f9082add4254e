// The `cover` stage, step by step.
#pragma once

#include "cover/search.hpp"

namespace coverbake::baker {

/// Adds the points and the pieces of lines of one kind of cover to a tile's build.
void findCover(const CoverSearch& search, TileBuild& built);

}  // namespace coverbake::baker
