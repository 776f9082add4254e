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

// It tries shortcuts of doubling length, and then closes in on the longest that pays.
std::size_t Smoother::Search::next() {
  if (doubled < 2 * most) return std::min(doubled, most);
  if (bad == 0) bad = std::min(2 * good, most + 1);
  return bad - good > 1 ? (good + bad) / 2 : 0;
}

void Smoother::Search::record(std::size_t tried, bool pays) {
  if (pays) good = tried;
  if (bad == 0)
    doubled *= 2;
  else if (!pays)
    bad = tried;
}

void Smoother::begin(float spacing) {
  constexpr float kSamplesPerSquare = 3;
  meter_.sampleEvery(spacing / kSamplesPerSquare);
  pass_ = 0;
  measuring_ = false;
  beginPass();
}

void Smoother::beginPass() {
  anchor_ = 0;
  smooth_.clear();
  costs_.assign(1, 0);
  beginSearch();
}

void Smoother::beginSearch() {
  search_ = {.most = std::min(kMaxSkipped, rough_.size() - 1 - anchor_)};
  best_.assign(1, rough_[anchor_]);
  best_[0].turns = true;
}

bool Smoother::run() {
  while (pass_ < kPasses) {
    if (!measureRough()) return false;
    while (anchor_ + 1 < rough_.size())
      if (!takeShortcut()) return false;
    smooth_.push_back(rough_.back());
    if (++pass_ == kPasses) break;
    rough_ = smooth_;  // A swap would make each buffer need the room of the other, and so allocate when warm.
    beginPass();
  }
  return true;
}

bool Smoother::measureRough() {
  while (costs_.size() < rough_.size()) {
    if (!measuring_) meter_.begin(std::span(rough_).subspan(costs_.size() - 1, 2));
    measuring_ = !meter_.run();
    if (measuring_) return false;
    costs_.push_back(costs_.back() + meter_.toll().cost());
  }
  return true;
}

// Gives whether a straight walk from the anchor comes to that waypoint, and leaves the walk in `trial_`.
bool Smoother::walkTo(std::size_t to) {
  trial_.assign(1, {rough_[anchor_].position, rough_[anchor_].cell, true});
  Effort unlimited;  // A walk is never cut short, so that the result does not depend on when the effort runs out.
  const StraightWalk walk = walkToward(cells_, rough_[anchor_].spot(), rough_[to].position, trial_, unlimited);
  effort_.spend(unlimited.spent());
  trial_.push_back(rough_[to]);
  // A waypoint on a gate is in the cells on both sides of it.
  const bool arrives = walk.end.cell == rough_[to].cell ||
                       (walk.end.cell == rough_[to - 1].cell && rough_[to - 1].onward == Passage::opening);
  return walk.outcome == Outcome::reached && arrives;
}

// Moves the anchor on. It gives false if the effort ran out first.
bool Smoother::takeShortcut() {
  while (const std::size_t skipped = search_.next()) {
    const float affordable = costs_[anchor_ + skipped] - costs_[anchor_] + kCornerCost;
    if (!measuring_) {
      if (effort_.exhausted()) return false;
      if (!walkTo(anchor_ + skipped)) {
        search_.record(skipped, false);
        continue;
      }
      meter_.begin(trial_, affordable);
    }
    measuring_ = !meter_.run();
    if (measuring_) return false;
    const bool pays = meter_.toll().cost() <= affordable;
    if (pays) best_.assign(trial_.begin(), trial_.end() - 1);
    search_.record(skipped, pays);
  }
  smooth_.insert(smooth_.end(), best_.begin(), best_.end());
  anchor_ += search_.good;
  beginSearch();
  return true;
}

}  // namespace coverbake::runtime
