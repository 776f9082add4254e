#include "nav/smoother.hpp"

#include "core/geometry.hpp"

namespace coverbake::runtime {
namespace {

/// The second pass cuts the corners that the first one left.
constexpr int kPasses = 2;

/// Metres of cost that one corner fewer is worth. Sampling a threat's sight is no more exact than this.
constexpr float kCornerCost = 0.05F;

/// The most waypoints that one shortcut replaces, which bounds the work that it takes.
constexpr std::size_t kMaxSkipped = 128;

}  // namespace

void Smoother::begin() {
  pass_ = 0;
  beginPass();
}

void Smoother::beginPass() {
  anchor_ = 0;
  smooth_.clear();
  costs_.assign(1, 0);
}

bool Smoother::run() {
  while (pass_ < kPasses) {
    while (anchor_ + 1 < rough_.size()) {
      if (effort_.exhausted()) return false;
      takeShortcut();
    }
    smooth_.push_back(rough_.back());
    if (++pass_ == kPasses) break;
    rough_ = smooth_;  // A swap would make each buffer need the room of the other, and so allocate when warm.
    beginPass();
  }
  return true;
}

// If it is one, this leaves its waypoints in `best_`.
bool Smoother::isShortcut(std::size_t to) {
  trial_.assign(1, {rough_[anchor_].position, rough_[anchor_].cell, true});
  Effort unlimited;  // A walk is never cut short, so that the result does not depend on when the effort runs out.
  const StraightWalk walk = walkToward(cells_, rough_[anchor_].spot(), rough_[to].position, trial_, unlimited);
  effort_.spend(unlimited.spent());
  // A waypoint on a gate is in the cells on both sides of it.
  const bool arrives = walk.end.cell == rough_[to].cell ||
                       (walk.end.cell == rough_[to - 1].cell && rough_[to - 1].onward == Passage::opening);
  if (walk.outcome != Outcome::reached || !arrives) return false;

  while (costs_.size() <= to)
    costs_.push_back(costs_.back() + hazards_.tollOf(std::span(rough_).subspan(costs_.size() - 1, 2)).cost());
  trial_.push_back(rough_[to]);
  if (hazards_.tollOf(trial_).cost() > costs_[to] - costs_[anchor_] + kCornerCost) return false;
  trial_.pop_back();
  best_ = trial_;
  return true;
}

// Tries shortcuts of doubling length, and then closes in on the longest that pays.
void Smoother::takeShortcut() {
  const std::size_t most = std::min(kMaxSkipped, rough_.size() - 1 - anchor_);
  best_.assign(1, rough_[anchor_]);
  best_[0].turns = true;
  std::size_t good = 1;
  for (std::size_t skip = 2; skip < 2 * most; skip *= 2)
    if (isShortcut(anchor_ + std::min(skip, most))) good = std::min(skip, most);
  for (std::size_t bad = std::min(2 * good, most + 1); bad - good > 1;) {
    const std::size_t middle = (good + bad) / 2;
    (isShortcut(anchor_ + middle) ? good : bad) = middle;
  }
  smooth_.insert(smooth_.end(), best_.begin(), best_.end());
  anchor_ += good;
}

}  // namespace coverbake::runtime
