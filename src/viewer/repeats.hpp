// Candidates that say nothing of their place, because another stands for them. `explain` and the page leave them out.
#pragma once

#include <vector>

#include "bake/inspect.hpp"

namespace coverbake::viewer {

/// The rest, in the same order.
std::vector<detail::Candidate> withoutRepeats(const detail::Traced& traced);

}  // namespace coverbake::viewer
