// How a world owns its cover lines.
#pragma once

#include <memory>

#include "coverbake/line.hpp"

namespace coverbake::inline core {

using SharedLine = std::shared_ptr<const Line>;

/// Gives a copy of the line that owns its vertices and heights.
SharedLine shareLine(const Line& line);

/// Compares what the spans hold, not where they point.
bool sameLine(const Line& a, const Line& b);

}  // namespace coverbake::inline core
