// The runtime library's answers for the threats and the NPC that a designer places on the page.
#pragma once

#include <string>

#include "packs.hpp"
#include "viewer/http.hpp"

namespace coverbake::app::viewer {

/// Reads `threat` (an eye, which repeats), and optionally `npc` (feet), `body` and `tactic`. Returns JSON that says
/// which points are safe, which ground the threats see, and the NPC's best stances with the paths to them. Throws a
/// `Failure` for a parameter that makes no sense.
std::string answerDuel(const World& world, std::span<const SampledGround> ground, const Parameters& parameters);

}  // namespace coverbake::app::viewer
