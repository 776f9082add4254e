// Counts points, and measures gaps.
#include "analysis/budgets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analysis/exposure.hpp"
#include "bake/turned_box.hpp"
#include "core/bodies.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline analysis {
namespace {

constexpr float kFeetSlack = 0.01F;  // Metres. A box that stands on a floor holds the points on that floor.

std::uint8_t bodyOf(const World& world, const Budget& budget) {
  return findBody(world.bodies(), budget.body).value_or(0);
}

bool liesWithin(const Budget& budget, const Bounds& region) {
  return budget.bounds && std::ranges::all_of(baker::cornersOfTurned(*budget.bounds, budget.yaw),
                                              [&](Vec3 corner) { return region.grown(kFeetSlack).contains(corner); });
}

std::optional<Diagnostic> checkPoints(const World& world, const Budget& budget, const std::string& label) {
  if (!budget.minPoints) return std::nullopt;
  const std::uint8_t body = bodyOf(world, budget);
  const auto count = static_cast<std::size_t>(std::ranges::count_if(world.points(), [&](const Point* point) {
    return point->body == body &&
           (!budget.bounds || baker::containsTurned(budget.bounds->grown(kFeetSlack), budget.yaw, point->position));
  }));
  if (count >= *budget.minPoints) return std::nullopt;
  return Diagnostic{"budget-points",
                    fmt::format("{} needs {}, but has {}", label, counted(*budget.minPoints, "point"), count),
                    "add cover there, or lower min_points"};
}

/// `walks` keeps the walk of each body that a budget has needed.
std::optional<Diagnostic> checkGap(const World& world, const Budget& budget, const std::string& label,
                                   std::map<std::uint8_t, WalksToCover>& walks) {
  if (!budget.maxGap) return std::nullopt;
  const std::uint8_t body = bodyOf(world, budget);
  const auto worst = walks.try_emplace(body, world, body).first->second.mostExposed(budget.bounds, budget.yaw);
  if (!worst) return Diagnostic{"budget-gap", label + " holds no walkable ground", "check its min and max"};
  // A body that crosses a place comes from cover, and goes on to cover.
  const float gap = 2 * worst->distance;
  if (gap <= *budget.maxGap) return std::nullopt;
  const std::string place = toText(worst->position);
  const std::string found = std::isfinite(gap) ? fmt::format("the stretch through {} is {:.1f} m", place, gap)
                                               : fmt::format("no cover can be reached from {}", place);
  return Diagnostic{"budget-gap", fmt::format("{} allows {} m without cover, but {}", label, *budget.maxGap, found),
                    "add cover near there, or raise max_gap"};
}

}  // namespace

std::vector<Diagnostic> checkBudgets(const World& world, std::span<const Budget> budgets,
                                     const std::optional<Bounds>& baked, std::vector<std::string>& notes) {
  std::vector<Diagnostic> errors;
  std::map<std::uint8_t, WalksToCover> walks;
  for (std::size_t i = 0; i < budgets.size(); ++i) {
    const Budget& budget = budgets[i];
    const std::string label =
        budget.name.empty() ? fmt::format("budgets[{}]", i) : fmt::format("the budget \"{}\"", budget.name);
    if (baked && !liesWithin(budget, *baked)) {
      notes.push_back(label + " reaches outside --bounds, and was not checked");
      continue;
    }
    for (const auto& error : {checkPoints(world, budget, label), checkGap(world, budget, label, walks)})
      if (error) errors.push_back(*error);
  }
  return errors;
}

}  // namespace coverbake::app::inline analysis
