// Places that are not baked points: along a point's line, and in the open.
#include "cover/evaluator.hpp"
#include "coverbake/slide.hpp"

namespace coverbake::runtime {
namespace {

/// How far a choice may slide to each side, in body radii, nearest first.
constexpr std::array kSlides{0.4F, 0.8F, 1.2F, 1.6F, 2.2F, 3.0F};
constexpr float kFurthestSlide = 1.5F;  // Metres, for any body.

/// Firing positions are tried this many metres from the NPC, in eight directions.
constexpr std::array kStepsAside{1.5F, 3.0F, 6.0F};
constexpr std::array<Vec3, 8> kCompass{
    {{1, 0, 0}, {1, 0, 1}, {0, 0, 1}, {-1, 0, 1}, {-1, 0, 0}, {-1, 0, -1}, {0, 0, -1}, {1, 0, -1}}};

}  // namespace

// The best place hides, then has a shot, then hides wholly, and then has the most room to spare.
void Evaluator::slide(Candidate& candidate) {
  const Point& point = *candidate.choice.point;
  const auto& lines = world_.tiles[candidate.tile]->lines;
  const auto line = std::ranges::find_if(lines, [&](const SharedLine& each) { return each->id == point.line; });
  if (line == lines.end()) return;

  const auto merit = [&](Candidate trial) {
    const float hidden = testRoom(trial.choice) ? 0 : judge_.hidden(trial, SightJudge::hidingStance(point));
    if (hidden < kLikely) return std::tuple(false, false, 0.0F, 0.0F);
    judge_.aim(trial);
    return std::tuple(true, query_.shotsFirst && trial.choice.side, hidden, judge_.margin(trial));
  };
  auto best = merit(candidate);
  const auto flawless = std::tuple(true, query_.shotsFirst, 1.0F, 1.0F);
  const LinePlace start = nearestPlace(**line, point.position);
  Candidate trial = candidate;
  for (const float radii : kSlides) {
    for (const float sign : {1.0F, -1.0F}) {
      if (best == flawless) return;
      const LinePlace place = moveAlong(start, sign * std::min(radii * body_.radius, kFurthestSlide));
      trial.choice.position = place.position;
      trial.choice.facing = place.facing;
      if (const auto found = merit(trial); found > best) {
        best = found;
        candidate = trial;
      }
    }
  }
}

// The best position is the one that the least of the threats see, and of those the nearest.
std::optional<Choice> Evaluator::firingPosition() {
  const float aim = judge_.metrics().aim;
  std::optional<Choice> best;
  const auto offer = [&](Vec3 feet) {
    Candidate candidate{{.shot = 1, .confirmed = true, .position = feet, .muzzle = feet + kUp * aim}};
    Choice& choice = candidate.choice;
    if (testPosition(candidate) || testRoom(choice) || choice.pathLength > maxPath_ ||
        distance(feet, center_) > query_.radius)
      return;
    float heaviest = 0;
    for (std::size_t target = 0; target < memory_.threats.size(); ++target) {
      const Threat& threat = memory_.threats[target];
      if (!judge_.canShoot(choice.muzzle, threat.eye)) continue;
      choice.score -= threat.weight;
      if (threat.weight > std::exchange(heaviest, std::max(heaviest, threat.weight))) choice.target = target;
    }
    choice.score -= choice.pathLength * perRadius_;
    choice.facing = heaviest > 0 ? normalized(flat(query_.threats[choice.target] - feet)) : Vec3{};
    choice.refuge = Refuge::open;
    if (heaviest > 0 && (!best || choice.score > best->score)) best = choice;
  };

  judge_.useGameRays(true);
  offer(query_.from);
  for (const float metres : kStepsAside) {
    for (const Vec3 direction : kCompass) {
      if (!routes_ || scratch_.effort.exhausted()) break;
      const Spot& start = scratch_.router.start();
      scratch_.trail.clear();
      const Vec3 goal = start.position + normalized(direction) * metres;
      offer(walkToward(scratch_.router.cells(), start, goal, scratch_.trail, scratch_.effort).end.position);
    }
  }
  judge_.useGameRays(false);
  return best;
}

}  // namespace coverbake::runtime
