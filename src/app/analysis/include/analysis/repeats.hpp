// Candidates that say nothing of their place, because another stands for them. `explain` and the page leave them out.
#pragma once

#include <vector>

#include "bake/inspect.hpp"

namespace coverbake::app::inline analysis {

/// The rest, in the same order.
std::vector<baker::TracedCandidate> withoutRepeats(const baker::Traced& traced);

}  // namespace coverbake::app::inline analysis
