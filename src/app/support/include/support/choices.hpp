// The bodies and tactics that a user can name.
#pragma once

#include <utility>

#include "coverbake/query.hpp"

namespace coverbake::app::inline support {

/// Lists the bodies' names, separated by commas.
std::string bodyNames(std::span<const Body> bodies);

std::vector<std::pair<std::string, Tactic>> tacticWords();

}  // namespace coverbake::app::inline support
