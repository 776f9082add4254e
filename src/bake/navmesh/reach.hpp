// Leaves out of the navmesh the parts of models that no body can touch, such as a crown of leaves overhead.
#pragma once

#include "art/model.hpp"
#include "core/body_metrics.hpp"

namespace coverbake::baker {

/// Gives the plain triangles, and those of the models in the column that a body could stand on or walk into.
std::vector<Triangle> trianglesInReach(const Scenery& scenery, const Bounds& column, const BodyMetrics& metrics);

}  // namespace coverbake::baker
