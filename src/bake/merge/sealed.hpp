// Rejects the points that stand inside a solid, where a floor runs on under a rock or a closed building.
#pragma once

#include "core/body_metrics.hpp"
#include "inputs.hpp"

namespace coverbake::baker {

/// Whether most of the view up and around is the backs of triangles, or all of the view straight across is and there is
/// a roof. A point behind a one-sided wall sees back faces in only half of its directions, so it is kept. So is one
/// under a roof of one sheet, which sees none straight across.
bool isSealed(Rays& rays, const BodyMetrics& metrics, const Pose& pose, float range);

/// These rays reach further than a tile's build can see, so they are cast here, in a scene of many tiles.
std::vector<BakeRejections> rejectSealedPoints(TileSpan tiles, const BakeInputs& inputs);

}  // namespace coverbake::baker
