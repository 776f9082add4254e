#include "nav/router.hpp"

#include "core/body_metrics.hpp"
#include "core/geometry.hpp"

namespace coverbake::runtime {
namespace {

// The lattice is fine enough to find the shadow of a crate. For a long way it is coarser, and so it is where the search
// has to spread far, so that the work is bounded.
constexpr float kFinestSpacing = 0.5F;  // Metres.
constexpr float kSquaresAcross = 80;    // From the start to the furthest goal.
constexpr std::size_t kMostFineNodes = 10'000;
constexpr float kCoarseSquares = 4000;  // Over all the ground that a cheaper way could cross.
constexpr std::size_t kMostCoarseNodes = 5000;

/// The square metres that a way between two places can cross, if it may be no longer than `longest`. It is an ellipse.
float areaWithin(float longest, Vec3 from, Vec3 to) {
  const float straight = flatDistance(from, to);
  return kPi / 4 * longest * std::sqrt(std::max(longest * longest - straight * straight, 0.0F));
}

}  // namespace

bool Router::begin(std::uint8_t body, Vec3 feet, const Surroundings& surroundings) {
  const Obstacles& given = surroundings.given;
  const Body& size = cells_.graph().world().bodies[body];
  cells_.begin(surroundings.dig, given.lockedDoors, given.lockedLinks);
  const auto place = cells_.graph().locate(body, feet, cells_.filter());
  if (!place) return false;

  hazards_.begin(size, surroundings.sightCost, surroundings.threats, absenteesOf(surroundings.damage, given.openDoors),
                 given.boxesHide ? surroundings.obstacles : std::span<const Obstacle>{});
  for (const Obstacle& obstacle : surroundings.obstacles) cells_.addCutout({obstacle, size, place->position});
  for (const Danger& danger : given.dangers) {
    if (endangers(danger, size, place->position))
      hazards_.addDanger(danger);
    else
      cells_.addCutout({danger, size, place->position});
  }
  const auto start = cells_.spotAt(*place);
  if (!start) return false;
  start_ = *start;
  shortest_.begin(start_);
  spacing_ = std::max(kFinestSpacing, surroundings.extent / kSquaresAcross);
  latticeBegun_ = isCoarse_ = false;
  return true;
}

void Router::takeShortest() {
  shortest_.trace(trail_);
  toll_ = {};
  phase_ = Phase::measuring;
  if (hasHazards()) meter_.begin(trail_);
}

// If even the coarse lattice fills up, the shortest way stands.
Outcome Router::searchLattice() {
  // The lattice samples a hazard's edge only to within a square, so its own cost for this way may be higher.
  constexpr float kSamplingSlack = 1.2F;
  const float limit = kSamplingSlack * toll_.cost();
  const Spot goal = trail_.back().spot();
  if (!std::exchange(latticeBegun_, true))
    lattice_.begin(start_, std::max(spacing_, toll_.length / kSquaresAcross), kMostFineNodes);
  const Outcome outcome = lattice_.reach(goal, limit);
  if (outcome != Outcome::tooFar || !lattice_.isFull() || std::exchange(isCoarse_, true)) return outcome;

  const float area = areaWithin(toll_.length + toll_.sight, start_.position, goal.position);
  lattice_.begin(start_, std::max(2 * lattice_.spacing(), std::sqrt(area / kCoarseSquares)), kMostCoarseNodes);
  return lattice_.reach(goal, limit);
}

bool Router::avoidHazards() {
  if (phase_ == Phase::measuring) {
    const bool measured = meter_.run();
    toll_ = meter_.toll();
    if (!measured) return false;
    phase_ = toll_.cost() > toll_.length ? Phase::searching : Phase::done;
  }
  if (phase_ == Phase::searching) {
    const Outcome outcome = searchLattice();
    if (outcome == Outcome::outOfWork) return false;
    phase_ = outcome == Outcome::reached ? Phase::smoothing : Phase::done;
    if (outcome == Outcome::reached) {
      lattice_.trace(smoother_.rough());
      smoother_.begin(lattice_.spacing());
    }
  }
  if (phase_ == Phase::smoothing) {
    if (!smoother_.run()) return false;
    meter_.begin(smoother_.smooth(), toll_.cost());
    phase_ = Phase::comparing;
  }
  if (phase_ == Phase::comparing) {
    if (!meter_.run()) return false;
    if (meter_.toll().cost() < toll_.cost()) {
      trail_ = smoother_.smooth();
      toll_ = meter_.toll();
    }
    phase_ = Phase::done;
  }
  return true;
}

}  // namespace coverbake::runtime
