#include "nav/router.hpp"

namespace coverbake::runtime {
namespace {

// The lattice is fine enough to find the shadow of a crate. For a long way it is coarser, so that the work is bounded.
constexpr float kFinestSpacing = 0.5F;  // Metres.
constexpr float kSquaresAcross = 80;  // From the start to the furthest goal, or along the first way if that is longer.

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
  latticeBegun_ = false;
  return true;
}

void Router::takeShortest() {
  shortest_.trace(trail_);
  toll_ = {};
  phase_ = Phase::measuring;
  if (hasHazards()) meter_.begin(trail_);
}

bool Router::avoidHazards() {
  if (phase_ == Phase::measuring) {
    const bool measured = meter_.run();
    toll_ = meter_.toll();
    if (!measured) return false;
    phase_ = toll_.cost() > toll_.length ? Phase::searching : Phase::done;
  }
  if (phase_ == Phase::searching) {
    if (!std::exchange(latticeBegun_, true)) lattice_.begin(start_, std::max(spacing_, toll_.length / kSquaresAcross));
    // The lattice samples a hazard's edge only to within a square, so its own cost for this way may be higher.
    constexpr float kSamplingSlack = 1.2F;
    const Outcome outcome = lattice_.reach(trail_.back().spot(), kSamplingSlack * toll_.cost());
    if (outcome == Outcome::outOfWork) return false;
    phase_ = outcome == Outcome::reached ? Phase::smoothing : Phase::done;
    if (outcome == Outcome::reached) {
      lattice_.trace(smoother_.rough());
      smoother_.begin();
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
