// Finds where the ground itself gives cover: below the rim of a crater, a ridge or a bank.
#pragma once

#include "cover/cull.hpp"

namespace coverbake::baker {

/// Such cover has no edge of the navmesh to walk, so this samples all of the navmesh. It proposes the highest place on
/// each slope where a crouched body is still hidden.
std::vector<Proposal> proposeTerrainPoints(const CoverSearch& search, const NavTile& nav);

}  // namespace coverbake::baker
