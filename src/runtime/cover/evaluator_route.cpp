// The evaluator's tests of the way to a point: how long it is, and how much of it is under fire.
#include "cover/evaluator.hpp"

namespace coverbake::runtime {
namespace {

constexpr float kLineOfFireRadius = 0.75F;  // Metres.
constexpr float kChest = 0.7F;              // Of a body's height: where it is aimed at, and hit.
constexpr float kSampleSpacing = 0.25F;     // Metres.
constexpr float kMaxSamples = 256;          // For each straight stretch.

// An NPC starts in the line that is aimed at it, and has to be given these metres to step out.
constexpr float kGetaway = 2;

}  // namespace

Evaluator::Verdict Evaluator::testRoute(Prospect& prospect, float spare) {
  Choice& choice = prospect.choice;
  memory_.turns.assign({choice.point->position, query_.from});
  if (query_.needs.reachable) {
    const float perMetre = -query_.weights.travel * perRadius_;
    const float limit = perMetre > 0 ? std::min(maxPath_, choice.pathLength + spare / perMetre) : maxPath_;
    const auto metres = query_.pathLength ? query_.pathLength(query_.from, *choice.point) : walkTo(prospect, limit);
    if (!metres || !(*metres <= limit) || std::isinf(*metres)) return Rejection::unreachable;
    choice.pathLength = std::max(choice.pathLength, *metres);
  }
  prospect.known = Known::route;
  if (query_.needs.safeRoute || query_.weights.exposure != 0) prospect.exposure = exposedShare();
  return query_.needs.safeRoute && prospect.exposure > 0 ? Verdict(Rejection::unsafeRoute) : std::nullopt;
}

// Leaves the way's turns in `turns`.
std::optional<float> Evaluator::walkTo(const Prospect& prospect, float limit) {
  Graph& graph = scratch_.graph;
  const PolygonId polygon{prospect.tile, world_.tiles[prospect.tile]->places[prospect.index].polygon};
  if (!start_ || polygon.index == NavPolygon::kNone || graph.apart(start_->polygon, polygon)) return std::nullopt;
  const Vec3 feet = prospect.choice.point->position;
  const Place goal = graph.window().nearestOn(world_, polygon, feet);
  const float ends = length(flat(start_->position - query_.from)) + length(flat(goal.position - feet));
  const auto cost = scratch_.coverSearch.reach(goal, limit - ends);
  if (!cost) return std::nullopt;

  std::vector<Vec3>& turns = memory_.turns;
  scratch_.coverSearch.turns(turns);
  const auto passesNear = [&](const Obstacle& obstacle) {
    for (std::size_t i = 1; i < turns.size(); ++i)
      if (obstacle.firstContact(body_, turns[i - 1], turns[i], body_.radius)) return true;
    return false;
  };
  if (std::none_of(memory_.obstacles.begin(), memory_.obstacles.end(), passesNear)) return *cost + ends;

  Route& route = memory_.route;
  route.clear();
  scratch_.router.search().begin(*start_, false);
  if (!scratch_.router.search().reach(goal) || !scratch_.router.append(route)) return std::nullopt;
  const float unbent = lengthAlong(route.corners);
  if (!scratch_.bender.bend(*start_, goal, false, memory_.obstacles, route)) return std::nullopt;
  turns.assign(route.corners.rbegin(), route.corners.rend());
  return *cost + ends + lengthAlong(route.corners) - unbent;
}

float Evaluator::exposedShare() const {
  const Vec3 chest = kUp * (kChest * body_.height);
  const auto underFire = [&](Vec3 feet) {
    const auto aimed = [&](Vec3 eye) {
      return distanceToSegment(eye, query_.from + chest, feet + chest) < kLineOfFireRadius;
    };
    const auto crossed = [&](const Capsule& line) {
      return distanceToSegment(line.a, line.b, feet + chest) < line.radius + body_.radius;
    };
    return distance(feet, query_.from) > kGetaway &&
           (std::any_of(query_.threats.begin(), query_.threats.end(), aimed) ||
            std::any_of(query_.linesOfFire.begin(), query_.linesOfFire.end(), crossed));
  };
  const std::vector<Vec3>& turns = memory_.turns;
  float exposed = 0;
  for (std::size_t i = 1; i < turns.size(); ++i) {
    const float metres = distance(turns[i - 1], turns[i]);
    const float samples = std::min(std::ceil(metres / kSampleSpacing), kMaxSamples);
    for (int sample = 0; sample < static_cast<int>(samples); ++sample)
      if (underFire(mix(turns[i - 1], turns[i], (static_cast<float>(sample) + 0.5F) / samples)))
        exposed += metres / samples;
  }
  return exposed > 0 ? std::min(1.0F, exposed / lengthAlong(turns)) : 0;
}

}  // namespace coverbake::runtime
