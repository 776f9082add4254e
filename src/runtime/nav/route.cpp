#include "nav/route.hpp"

#include "core/geometry.hpp"

namespace coverbake::runtime {
namespace {

constexpr float kSamePlace = 0.01F;    // Metres.
constexpr float kHeightError = 0.25F;  // Metres that a path may stray above or below the navmesh.
constexpr float kHeightSpacing = 1;    // Metres.

}  // namespace

void Route::clear() {
  corners_.clear();
  crossings_.clear();
}

void Route::follow(const Trail& trail, CellMap& cells, const Body& body) {
  clear();
  for (std::size_t first = 0, last = 0; last < trail.size(); ++last) {
    if (trail[last].onward == Passage::opening && last + 1 < trail.size()) continue;
    sampleGround(std::span(trail).subspan(first, last + 1 - first), cells);
    levelSpikes(body);
    addKeptSamples();
    if (trail[last].onward == Passage::link)
      crossings_.push_back({Crossing::Kind::link, NameId::none, corners_.back(),
                            cells.onGround(trail[last + 1].cell, trail[last + 1].position).position,
                            corners_.size() - 1, trail[last].link});
    first = last + 1;
  }
}

void Route::addCorner(Vec3 corner) {
  if (corners_.empty() || distance(corners_.back(), corner) > kSamePlace) corners_.push_back(corner);
}

// Marks the stretch from the last corner to `exit`.
void Route::addCrossing(Crossing::Kind kind, NameId object, Vec3 exit) {
  Crossing* last = crossings_.empty() ? nullptr : &crossings_.back();
  if (last != nullptr && last->kind == kind && last->object == object &&
      distance(last->exit, corners_.back()) <= kSamePlace)
    last->exit = exit;
  else
    crossings_.push_back({kind, object, corners_.back(), exit, corners_.size() - 1});
}

void Route::sampleGround(std::span<const Waypoint> walk, CellMap& cells) {
  samples_.clear();
  const auto add = [&](Vec3 position, CellIndex cell, bool keep) {
    const NavPolygon* polygon = &cells.graph().polygon(cells.polygon(cell));
    // A polygon that the way only touches is not entered.
    if (!samples_.empty() && flatDistance(position, samples_.back().position) <= kSamePlace) {
      samples_.back().ahead = polygon;
      samples_.back().keep |= keep;
    } else {
      samples_.push_back({cells.onGround(cell, position).position, polygon, keep});
    }
  };
  for (std::size_t i = 0; i < walk.size(); ++i) {
    const Waypoint& here = walk[i];
    add(here.position, here.cell, here.turns);
    if (i + 1 == walk.size() || samples_.back().ahead->detailTriangleCount == 0) continue;
    // One polygon can span a whole hill, so uneven ground is sampled on the way across it.
    const float pieces = std::ceil(flatDistance(here.position, walk[i + 1].position) / kHeightSpacing);
    for (int piece = 1; piece < static_cast<int>(pieces); ++piece)
      add(mix(here.position, walk[i + 1].position, static_cast<float>(piece) / pieces), here.cell, false);
  }
  samples_.back().keep = true;
}

// A sliver of the detail mesh can stand well off the ground. No real peak or pit is too steep to walk on both sides.
void Route::levelSpikes(const Body& body) {
  const auto steepest = static_cast<float>(std::tan(body.slope * std::numbers::pi / 180));
  for (std::size_t i = 1; i + 1 < samples_.size(); ++i) {
    Vec3& here = samples_[i].position;
    const Vec3 before = samples_[i - 1].position;
    const Vec3 after = samples_[i + 1].position;
    const auto tooSteep = [&](Vec3 other) { return std::abs(here.y - other.y) > steepest * flatDistance(here, other); };
    if (tooSteep(before) && tooSteep(after))
      here.y = std::clamp(here.y, std::min(before.y, after.y), std::max(before.y, after.y));
  }
}

void Route::keepSlopeChanges(std::size_t first, std::size_t last) {
  const Vec3 a = samples_[first].position;
  const Vec3 b = samples_[last].position;
  std::size_t worst = first;
  float worstError = kHeightError;
  for (std::size_t i = first + 1; i < last; ++i) {
    const Vec3 p = samples_[i].position;
    if (const float error = std::abs(p.y - nearestFromAbove(a, b, p).y); error > worstError) {
      worst = i;
      worstError = error;
    }
  }
  if (worst == first) return;
  samples_[worst].keep = true;
  keepSlopeChanges(first, worst);
  keepSlopeChanges(worst, last);
}

void Route::addKeptSamples() {
  for (std::size_t first = 0, i = 1; i < samples_.size(); ++i) {
    const NavPolygon& before = *samples_[i - 1].ahead;
    const NavPolygon& after = *samples_[i].ahead;
    samples_[i].keep |= before.area != after.area || before.object != after.object;
    if (samples_[i].keep) keepSlopeChanges(std::exchange(first, i), i);
  }
  addCorner(samples_[0].position);
  for (std::size_t i = 1; i < samples_.size(); ++i) {
    if (!samples_[i].keep) continue;
    const NavPolygon& ground = *samples_[i - 1].ahead;
    if (ground.area != Area::ground)
      addCrossing(ground.area == Area::door ? Crossing::Kind::door : Crossing::Kind::dig, ground.object,
                  samples_[i].position);
    addCorner(samples_[i].position);
  }
}

}  // namespace coverbake::runtime
