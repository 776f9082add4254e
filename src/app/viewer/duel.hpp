// The runtime library's answers for the threats and the NPC that a designer places on the page.
#pragma once

#include <map>
#include <string>

#include "coverbake/world.hpp"

namespace coverbake::app::viewer {

/// Reads `threat` (an eye; repeats), and optionally `npc` (feet), `body` (an index) and `tactic`. Gives JSON: which
/// points are safe and which exposed, and the NPC's best choices with the paths to them. Throws a `Failure` for a
/// parameter that makes no sense.
std::string answerDuel(const World& world, const std::multimap<std::string, std::string>& parameters);

}  // namespace coverbake::app::viewer
