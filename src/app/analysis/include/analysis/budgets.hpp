// Checks a bake against the budgets of its config.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "coverbake/import.hpp"

namespace coverbake::app::inline analysis {

/// Returns an error for each budget that is not met. `baked` is the region of a partial bake. A budget that reaches
/// outside it cannot be checked, and adds a line to `notes` instead.
std::vector<Diagnostic> checkBudgets(const World& world, std::span<const Budget> budgets,
                                     const std::optional<Bounds>& baked, std::vector<std::string>& notes);

}  // namespace coverbake::app::inline analysis
