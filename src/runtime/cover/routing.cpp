#include "cover/routing.hpp"

#include "core/geometry.hpp"

namespace coverbake::runtime {
namespace {

constexpr float kLineOfFireRadius = 0.75F;  // Metres.
constexpr float kChest = 0.7F;              // The fraction of a body's height at which it is aimed at, and hit.
constexpr float kSampleSpacing = 0.25F;     // Metres.
constexpr float kMaxSamples = 256;          // For each straight stretch.
constexpr int kSamplesPerStep = 16;

// An NPC starts in the line that is aimed at it, and has to be given these metres to step out.
constexpr float kGetaway = 2;

// A point behind a wall can be much further than it looks. Each try searches only this many times as far as the last,
// and these metres more, and the other candidates get their turn in between.
constexpr float kReachGrowth = 1.5F, kReachSlack = 2;

/// The ground that `findPath` goes to for the candidate's place.
std::optional<Spot> goalOf(const Question& question, Scratch& scratch, const Candidate& candidate) {
  const Choice& choice = candidate.choice;
  const auto [tile, index] = candidate.address;
  Graph& graph = scratch.graph;
  CellMap& cells = scratch.router.cells();
  const PolygonId own{tile, question.world.tiles[tile]->places[index].polygon};
  if (own.index == NavPolygon::kNone) return std::nullopt;
  const bool onPoint = choice.position == choice.point->position && cells.filter().allows(graph.polygon(own));
  const auto place = onPoint ? graph.nearestOn(own, choice.position)
                             : graph.locate(question.query.body, choice.position, cells.filter());
  if (!place || graph.apart(cells.polygon(scratch.router.start().cell), place->polygon)) return std::nullopt;
  return cells.spotAt(*place);
}

/// If a way costs at most `limit` metres, this sets the candidate's path length and travel, and leaves the way's
/// corners in `scratch.route`.
Outcome walkTo(const Question& question, Scratch& scratch, Candidate& candidate, float limit) {
  Choice& choice = candidate.choice;
  Router& router = scratch.router;
  const std::optional<Spot> goal = goalOf(question, scratch, candidate);
  if (!goal) return Outcome::noWay;

  // Neither the asker nor the stance need be quite on the navmesh.
  const float ends =
      flatDistance(router.start().position, question.query.from) + flatDistance(goal->position, choice.position);
  if (const Outcome outcome = router.shortest().reach(*goal, limit - ends); outcome != Outcome::reached) return outcome;
  router.takeShortest();
  // If the effort runs out, the shortest way will do, so long as it has been measured.
  if (router.hasHazards() && !router.avoidHazards() && !router.knowsToll()) return Outcome::outOfWork;
  scratch.route.follow(router.trail(), router.cells(), question.body);

  choice.pathLength = std::max(choice.pathLength, lengthAlong(scratch.route.corners()) + ends);
  choice.exposed = router.toll().exposed;
  const float cost = std::max(router.shortest().cost(), router.toll().length) + ends;
  candidate.travel = std::max({candidate.travel, choice.pathLength, cost}) + router.toll().sight;
  return Outcome::reached;
}

float fractionUnderFire(const Question& question, std::span<const Vec3> corners, Effort& effort) {
  const CoverQuery& query = question.query;
  const Vec3 chest = kUp * (kChest * question.body.height);
  const auto underFire = [&](Vec3 feet) {
    const auto aimed = [&](Vec3 eye) {
      return distanceToSegment(eye, query.from + chest, feet + chest) < kLineOfFireRadius;
    };
    const auto crossed = [&](const Capsule& line) {
      return distanceToSegment(line.a, line.b, feet + chest) < line.radius + question.body.radius;
    };
    return distance(feet, query.from) > kGetaway &&
           (std::ranges::any_of(query.threats, aimed) || std::ranges::any_of(query.linesOfFire, crossed));
  };
  float exposed = 0;
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const float metres = distance(corners[i - 1], corners[i]);
    const float samples = std::min(std::ceil(metres / kSampleSpacing), kMaxSamples);
    effort.spend(1 + static_cast<std::uint64_t>(samples) / kSamplesPerStep);
    for (int sample = 0; sample < static_cast<int>(samples); ++sample)
      if (underFire(mix(corners[i - 1], corners[i], (static_cast<float>(sample) + 0.5F) / samples)))
        exposed += metres / samples;
  }
  return exposed > 0 ? std::min(1.0F, exposed / lengthAlong(corners)) : 0;
}

}  // namespace

bool beginRoutes(const Question& question, Scratch& scratch) {
  const CoverQuery& query = question.query;
  if (!usesNavmesh(query)) return true;
  return scratch.router.begin(query.body, query.from,
                              {.given = query.obstacles,
                               .obstacles = question.obstacles,
                               .threats = query.sightCost > 0 ? question.threats : std::span<const Threat>{},
                               .sightCost = query.sightCost,
                               .damage = query.damage,
                               .extent = std::min(question.maxPath, question.reach)});
}

Verdict route(const Question& question, Scratch& scratch, Candidate& candidate, float spare) {
  const CoverQuery& query = question.query;
  Choice& choice = candidate.choice;
  const float scorePerMetre = -query.weights.travel * question.perRadius;
  const float limit =
      scorePerMetre > 0 ? std::min(question.maxPath, candidate.travel + spare / scorePerMetre) : question.maxPath;
  choice.pathLength = distance(query.from, choice.position);
  const std::array straight{query.from, choice.position};
  std::span<const Vec3> corners = straight;

  if (usesNavmesh(query)) {
    const float reach = std::min(limit, kReachGrowth * candidate.travel + kReachSlack);
    const Outcome outcome = walkTo(question, scratch, candidate, reach);
    candidate.postponed = outcome == Outcome::outOfWork || (outcome == Outcome::tooFar && reach < limit);
    if (outcome == Outcome::tooFar) candidate.travel = reach;
    if (candidate.postponed) return std::nullopt;
    if (outcome != Outcome::reached || choice.pathLength > question.maxPath) return Rejection::unreachable;
    corners = scratch.route.corners();
  } else if (query.needs.reachable) {
    Point goal = *choice.point;
    goal.position = choice.position;
    const auto metres = query.pathLength(query.from, choice.position == choice.point->position ? *choice.point : goal);
    if (!metres || !(*metres <= limit) || std::isinf(*metres)) return Rejection::unreachable;
    choice.pathLength = std::max(choice.pathLength, *metres);
  }
  candidate.travel = std::max(candidate.travel, choice.pathLength);
  if (query.needs.safeRoute || query.weights.exposure != 0)
    candidate.exposure = fractionUnderFire(question, corners, scratch.effort);
  return query.needs.safeRoute && candidate.exposure > 0 ? Verdict(Rejection::unsafeRoute) : std::nullopt;
}

}  // namespace coverbake::runtime
