#include "cover/firing_position.hpp"

#include "cover/filter.hpp"
#include "cover/routing.hpp"

namespace coverbake::runtime {
namespace {

/// Positions are tried this many metres from the NPC, in eight directions.
constexpr std::array kStepsAside{1.5F, 3.0F, 6.0F};
constexpr std::array<Vec3, 8> kCompass{
    {{1, 0, 0}, {1, 0, 1}, {0, 0, 1}, {-1, 0, 1}, {-1, 0, 0}, {-1, 0, -1}, {0, 0, -1}, {1, 0, -1}}};

/// Gives nothing if the query does not allow the place, or if it has no shot.
std::optional<Choice> standAt(const Judge& judge, Vec3 feet) {
  const Question& question = judge.question();
  Choice choice{.pathLength = distance(question.query.from, feet),
                .shot = 1,
                .confirmed = true,
                .position = feet,
                .muzzle = feet + kUp * question.metrics.aim,
                .refuge = Refuge::open};
  if (choice.pathLength > question.maxPath || distance(feet, question.center) > question.query.radius ||
      filterPlace(question, PointId::none, feet))
    return std::nullopt;

  float heaviest = 0;
  for (std::size_t target = 0; target < question.threats.size(); ++target) {
    const auto& [eye, weight, doubt] = question.threats[target];
    if (judge.sight().test(choice.muzzle, eye) != Visibility::clear || judge.isObstructed(choice.muzzle, eye)) continue;
    choice.score -= weight;
    if (weight <= heaviest) continue;
    heaviest = weight;
    choice.target = target;
    choice.facing = normalized(flat(eye - feet));
  }
  choice.score -= choice.pathLength * question.perRadius;
  return heaviest > 0 ? std::optional(choice) : std::nullopt;
}

}  // namespace

std::optional<Choice> findFiringPosition(const Judge& judge, Scratch& scratch) {
  const CoverQuery& query = judge.question().query;
  std::optional<Choice> best = standAt(judge, query.from);
  if (!usesNavmesh(query)) return best;
  const Spot& start = scratch.router.start();
  for (const float metres : kStepsAside) {
    for (const Vec3 direction : kCompass) {
      if (scratch.effort.exhausted()) return best;
      scratch.trail.clear();
      const Vec3 goal = start.position + normalized(direction) * metres;
      const Spot end = walkToward(scratch.router.cells(), start, goal, scratch.trail, scratch.effort).end;
      if (const auto choice = standAt(judge, end.position); choice && (!best || choice->score > best->score))
        best = choice;
    }
  }
  return best;
}

}  // namespace coverbake::runtime
