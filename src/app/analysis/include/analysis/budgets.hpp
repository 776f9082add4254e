// Holds a bake against what its config demands of the level.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "coverbake/import.hpp"

namespace coverbake::app::inline analysis {

/// An error for each demand that is not met. `baked` is the region of a partial bake: a budget that reaches outside
/// it cannot be judged, and adds a line to `notes` instead.
std::vector<Diagnostic> checkBudgets(const World& world, std::span<const Budget> budgets,
                                     const std::optional<Bounds>& baked, std::vector<std::string>& notes);

}  // namespace coverbake::app::inline analysis
