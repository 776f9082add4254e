#include "simulation/wording.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace coverbake::app::inline simulation {

std::string describe(const World& world, const Choice& choice, bool withDistance) {
  const std::string place =
      toText(choice.position) + (withDistance ? fmt::format(", {:.1f} m away", choice.pathLength) : "");
  if (choice.point == nullptr) return "a firing position in the open at " + place;
  const std::string_view object = world.name(choice.point->object);
  return fmt::format("{} cover{} at {}, {}",
                     choice.refuge == Refuge::partial ? "partial" : toString(choice.point->type),
                     object.empty() ? "" : " behind " + printable(object), place,
                     choice.side ? fmt::format("with a shot by {}", actionName(choice.action)) : "with no shot");
}

std::string describeScore(const Choice& choice) {
  std::vector<std::string> parts;
  for (const Term& term : choice.terms) parts.push_back(fmt::format("{} {:+.2f}", term.name, term.score));
  return joined(parts, ", ");
}

std::string describeNoCover(const Answer& answer, const CoverQuery& query) {
  if (answer.status == CoverStatus::noneInRadius) return fmt::format("there is no point within {} m", query.radius);
  if (answer.status == CoverStatus::startOffNavmesh) return std::string(describe(PathStatus::startOffNavmesh));
  if (answer.status == CoverStatus::searchLimit) return std::string(describe(PathStatus::searchLimit));
  if (answer.status != CoverStatus::noneSuitable) return fmt::format("the query is {}", toString(answer.status));
  constexpr std::array<std::string_view, kRejections> kWhy{
      "of the wrong kind", "out of position",   "destroyed",           "too weak",
      "claimed",           "under an obstacle", "in a threat's sight", "without a shot",
      "filtered out",      "out of reach",      "past a line of fire", "in a danger"};
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < kRejections; ++i)
    if (answer.rejected[i] > 0) parts.push_back(fmt::format("{} {}", withCommas(answer.rejected[i]), kWhy[i]));
  return fmt::format("no point within {} m will do: {}", query.radius, joined(parts, ", "));
}

std::string_view describe(PathStatus status) {
  switch (status) {
    case PathStatus::reached:
      return "the goal is reached";
    case PathStatus::unreachable:
      return "no ground leads to the goal";
    case PathStatus::blocked:
      return "obstacles, dangers or locks close every way";
    case PathStatus::notLoaded:
      return "the way leaves the region that was loaded";
    case PathStatus::searchLimit:
      return "the search met its limit";
    case PathStatus::startOffNavmesh:
      return "the start is off the navmesh";
    case PathStatus::goalOffNavmesh:
      return "the goal is off the navmesh";
    case PathStatus::invalid:
      break;
  }
  return "a place is out of range";
}

}  // namespace coverbake::app::inline simulation
