#include "cover/find_cover.hpp"

#include "core/nav_rules.hpp"
#include "cover/firing_position.hpp"
#include "cover/pipeline.hpp"
#include "cover/rooms.hpp"
#include "cover/routing.hpp"

namespace coverbake {
namespace runtime {
namespace {

/// The limit of a query for which the game sets none. It grows with everything that makes a query dear.
std::uint64_t defaultLimit(const Question& question, std::size_t count) {
  constexpr float kUsualRadius = 20;  // Metres.
  // These are steps for each choice, in a search of the usual radius.
  constexpr float kForRoutes = 1500, kForEachThreat = 3000, kForEachObstacle = 400;
  constexpr float kDearOption = 30;  // Hazards, a fallback and the game's own rays each multiply the limit by this.
  constexpr float kBoundless = 1e15F;

  const CoverQuery& query = question.query;
  const float wide = std::max({kUsualRadius, question.reach, query.needs.maxPath.value_or(0) / 2}) / kUsualRadius;
  const auto threats = static_cast<float>(std::max<std::size_t>(question.threats.size(), 1));
  float steps = (kForRoutes + kForEachThreat * threats) * wide * wide +
                kForEachObstacle * static_cast<float>(question.obstacles.size());
  steps *= static_cast<float>(count);
  const bool hazards = query.sightCost > 0 || !query.obstacles.dangers.empty();
  for (const bool dear : {hazards, query.fallback, static_cast<bool>(query.blocked)}) steps *= dear ? kDearOption : 1;
  return steps < kBoundless ? static_cast<std::uint64_t>(steps) : kUnlimited;
}

/// Whether a query that found nothing might have, had more of the world been loaded.
bool needsUnloadedTile(const Question& question, const Answer& answer, const Sights& sights, Scratch& scratch) {
  const CoverQuery& query = question.query;
  if (sights.metUnloadedTile() || isUnloadedNear(question.world, query.body, question.center, query.radius))
    return true;
  const bool lackedWay = answer.rejected[static_cast<std::size_t>(Rejection::unreachable)] > 0;
  return lackedWay && usesNavmesh(query) && scratch.router.cells().cutOff() &&
         isUnloadedNear(question.world, query.body, query.from, question.maxPath);
}

/// Looks for partial cover, and failing that for a firing position. The counts of rejections stay those of real cover.
void findNextBest(const Question& question, std::size_t count, const Holding& holding, Sights& sights, Scratch& scratch,
                  Answer& answer) {
  const Answer partial = Pipeline(question, Refuge::partial, count, holding, sights, scratch).run();
  Vector<Choice>& choices = scratch.cover.choices;
  if (choices.empty())
    if (const auto open = findFiringPosition(Judge(question, sights.lastWord()), scratch)) choices.push_back(*open);
  answer.choices = choices;
  answer.limited = answer.limited || partial.limited;
  if (!choices.empty()) answer.status = CoverStatus::nextBest;
}

}  // namespace

Answer findCover(const World& world, const CoverQuery& query, const Asker& asker, Scratch& scratch) {
  if (!isValid(world, query) || asker.count == 0) return {CoverStatus::invalid};
  if (isUnloaded(world.data(), query.body, tileAt(query.from))) return {CoverStatus::notLoaded};
  scratch.graph.follow(world);
  const Question question = gatherQuestion(world.data(), query, asker, scratch.cover);
  scratch.effort = Effort({query.limit.steps, query.limit.cancel != nullptr ? query.limit.cancel : asker.cancel},
                          defaultLimit(question, asker.count));
  scratch.effort.cap(asker.maxSteps);
  if (!beginRoutes(question, scratch)) {
    const bool besideUnloaded = isUnloadedNear(question.world, query.body, query.from, snapReach(question.body));
    return {besideUnloaded ? CoverStatus::notLoaded : CoverStatus::startOffNavmesh};
  }

  Sights sights(question.world, query, question.metrics, question.obstacles, scratch.effort);
  const Holding holding = judgeHeldPoint(Judge(question, sights.file()));
  if (question.ownClaim) detail::LockedClaims::countAnswer(*asker.claims, *question.ownClaim, holding.lacksShot);

  Answer answer = Pipeline(question, Refuge::cover, asker.count, holding, sights, scratch).run();
  if (answer.choices.empty() && query.fallback) findNextBest(question, asker.count, holding, sights, scratch, answer);
  if (answer.choices.empty() && answer.limited)
    answer.status = CoverStatus::searchLimit;
  else if (answer.choices.empty() && needsUnloadedTile(question, answer, sights, scratch))
    answer.status = CoverStatus::notLoaded;
  answer.steps = scratch.effort.spent();
  return answer;
}

}  // namespace runtime

Answer findCover(const World& world, const CoverQuery& query, Workspace& workspace) {
  return runtime::findCover(world, query, {query.claims, query.held, query.count}, workspace.scratch());
}

}  // namespace coverbake
