// The words in which `query`, `path` and `simulate` give the runtime's answers.
#pragma once

#include <string>

#include "coverbake/query.hpp"

namespace coverbake::app::inline simulation {

/// Returns text that is safe to print, such as "low cover behind Crate_1 at 1.00,0.00,2.00, 4.2 m away, with no shot".
std::string describe(const World& world, const Choice& choice, bool withDistance = true);
/// Lists the terms of the score, such as "shot +12.00, travel -0.31".
std::string describeScore(const Choice& choice);
/// Says why a query found no cover.
std::string describeNoCover(const Answer& answer, const CoverQuery& query);
/// Says why a path does not reach its goal.
std::string_view describe(PathStatus status);

}  // namespace coverbake::app::inline simulation
