// The bodies, places and tactics that a user can name.
#pragma once

#include <utility>

#include "coverbake/query.hpp"

namespace coverbake::app::inline support {

/// Lists the bodies' names, separated by commas.
std::string bodyNames(std::span<const Body> bodies);

/// Looks a body up by name, and throws if there is no such body. An empty name means the first body.
std::uint8_t bodyNamed(std::span<const Body> bodies, const std::string& name);

/// Throws unless the option's place is one where a level can be.
void checkPlace(std::string_view option, Vec3 place);

std::vector<std::pair<std::string, Tactic>> tacticWords();

}  // namespace coverbake::app::inline support
