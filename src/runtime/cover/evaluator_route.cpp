// The evaluator's tests of the way to a point: how long it is, and how much of it is under fire.
#include "cover/evaluator.hpp"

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

}  // namespace

bool Evaluator::beginRoutes() {
  routes_ = query_.needs.reachable && !query_.pathLength;
  if (!routes_) return true;
  const std::span<const Threat> watching = query_.sightCost > 0 ? memory_.threats : std::span<const Threat>{};
  return scratch_.router.begin(query_.body, query_.from,
                               {false, query_.obstacles, memory_.obstacles, watching, query_.sightCost, query_.damage,
                                std::min(maxPath_, distance(query_.from, center_) + query_.radius)});
}

Evaluator::Failed Evaluator::testRoute(Candidate& candidate, float spare) {
  Choice& choice = candidate.choice;
  const float perMetre = -query_.weights.travel * perRadius_;
  const float limit = perMetre > 0 ? std::min(maxPath_, candidate.travel + spare / perMetre) : maxPath_;
  Vector<Vec3>& turns = scratch_.turns;
  turns.assign({query_.from, choice.position});

  if (routes_) {
    const float reach = std::min(limit, kReachGrowth * candidate.travel + kReachSlack);
    const Outcome outcome = walkTo(candidate, reach);
    candidate.postponed = outcome == Outcome::outOfWork || (outcome == Outcome::tooFar && reach < limit);
    if (outcome == Outcome::tooFar) candidate.travel = reach;
    if (candidate.postponed) return std::nullopt;
    if (outcome != Outcome::reached || choice.pathLength > maxPath_) return Rejection::unreachable;
    turns.clear();
    for (const Waypoint& waypoint : scratch_.router.trail())
      if (waypoint.turns) turns.push_back(waypoint.position);
  } else if (query_.needs.reachable) {
    Point goal = *choice.point;
    goal.position = choice.position;
    const auto metres = query_.pathLength(query_.from, query_.slide ? goal : *choice.point);
    if (!metres || !(*metres <= limit) || std::isinf(*metres)) return Rejection::unreachable;
    candidate.travel = choice.pathLength = std::max(choice.pathLength, *metres);
  }
  candidate.passed = Stage::route;
  if (query_.needs.safeRoute || query_.weights.exposure != 0) candidate.exposure = fractionUnderFire(turns);
  return query_.needs.safeRoute && candidate.exposure > 0 ? Failed(Rejection::unsafeRoute) : std::nullopt;
}

// If it reaches the candidate, this sets its path's length and cost, and leaves the way in the router.
Outcome Evaluator::walkTo(Candidate& candidate, float limit) {
  Choice& choice = candidate.choice;
  Graph& graph = scratch_.graph;
  Router& router = scratch_.router;
  CellMap& cells = router.cells();

  // This is the ground that `findPath` goes to for the same place.
  const PolygonId own{candidate.tile, world_.tiles[candidate.tile]->places[candidate.index].polygon};
  if (own.index == NavPolygon::kNone) return Outcome::noWay;
  const bool atPoint = choice.position == choice.point->position && cells.filter().allows(graph.polygon(own));
  const auto place =
      atPoint ? graph.nearestOn(own, choice.position) : graph.locate(query_.body, choice.position, cells.filter());
  if (!place || graph.apart(cells.polygon(router.start().cell), place->polygon)) return Outcome::noWay;
  const auto goal = cells.spotAt(*place);
  if (!goal) return Outcome::noWay;

  const float ends = flatDistance(router.start().position, query_.from) + flatDistance(goal->position, choice.position);
  if (const Outcome outcome = router.shortest().reach(*goal, limit - ends); outcome != Outcome::reached) return outcome;
  router.takeShortest();
  float metres = router.shortest().cost();
  if (router.hasHazards()) {
    // If the effort runs out, the shortest way will do.
    router.avoidHazards();
    metres = std::max(metres, router.toll().length);
  }
  choice.pathLength = std::max(choice.pathLength, metres + ends);
  choice.exposed = router.toll().exposed;
  candidate.travel = choice.pathLength + router.toll().sight;
  return Outcome::reached;
}

float Evaluator::fractionUnderFire(std::span<const Vec3> turns) const {
  const Vec3 chest = kUp * (kChest * body_.height);
  const auto underFire = [&](Vec3 feet) {
    const auto aimed = [&](Vec3 eye) {
      return distanceToSegment(eye, query_.from + chest, feet + chest) < kLineOfFireRadius;
    };
    const auto crossed = [&](const Capsule& line) {
      return distanceToSegment(line.a, line.b, feet + chest) < line.radius + body_.radius;
    };
    return distance(feet, query_.from) > kGetaway &&
           (std::ranges::any_of(query_.threats, aimed) || std::ranges::any_of(query_.linesOfFire, crossed));
  };
  float exposed = 0;
  for (std::size_t i = 1; i < turns.size(); ++i) {
    const float metres = distance(turns[i - 1], turns[i]);
    const float samples = std::min(std::ceil(metres / kSampleSpacing), kMaxSamples);
    scratch_.effort.spend(1 + static_cast<std::uint64_t>(samples) / kSamplesPerStep);
    for (int sample = 0; sample < static_cast<int>(samples); ++sample)
      if (underFire(mix(turns[i - 1], turns[i], (static_cast<float>(sample) + 0.5F) / samples)))
        exposed += metres / samples;
  }
  return exposed > 0 ? std::min(1.0F, exposed / lengthAlong(turns)) : 0;
}

}  // namespace coverbake::runtime
