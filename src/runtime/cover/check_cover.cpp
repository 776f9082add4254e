// "Is my cover compromised?"
#include "cover/filter.hpp"
#include "cover/placing.hpp"
#include "state/scratch.hpp"

namespace coverbake {

CoverCheck checkCover(const World& world, const CoverQuery& query, PointId point, Stance stance, Workspace& workspace) {
  using namespace runtime;
  if (!isValid(world, query)) return {};
  const auto address = findPoint(world.data(), point, query.body, query.from);
  if (!address) return {};
  const Point& judged = world.data().tiles[address->tile]->points[address->index];

  // The query is made again round the point, for the point's own body, and without its needs. It refers to the game's
  // rays, since a copy of them might allocate.
  CoverQuery around{.from = query.from,
                    .threats = query.threats,
                    .body = judged.body,
                    .center = judged.position,
                    .radius = 0,
                    .npc = query.npc,
                    .damage = query.damage,
                    .obstacles = query.obstacles,
                    .threatDetails = query.threatDetails,
                    .slide = query.slide};
  if (query.blocked) around.blocked = std::cref(query.blocked);
  Question question = gatherQuestion(world.data(), around, {query.claims, point}, workspace.scratch().cover);
  question.others = {};  // Whose point it is makes no difference to whether it hides.
  around.slide = query.slide || (question.ownClaim && question.ownClaim->position != judged.position);

  Effort effort;
  Sights sights(question.world, around, question.metrics, question.obstacles, effort);
  Candidate candidate = candidateFor(question, *address);
  const std::optional<Pose> standing = poseOfAsker(question, candidate);
  if (!standing) place(Judge(question, sights.file()), candidate);

  Figure figure = figureOf(question, candidate);
  figure.pose = standing.value_or(figure.pose);
  figure.stance = stance;
  Choice& choice = candidate.choice;
  turnInPlace(Judge(question, sights.lastWord()), figure, choice);
  choice.pathLength = distance(query.from, choice.position);
  return {choice, !candidate.destroyed && !filterPlace(question, point, choice.position)};
}

}  // namespace coverbake
