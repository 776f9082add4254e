#include "nav/router.hpp"

namespace coverbake::runtime {
namespace {

constexpr float kSamePlace = 0.01F;    // Metres.
constexpr float kHeightError = 0.25F;  // Metres that a path may stray above or below the navmesh.
constexpr float kSampleSpacing = 1;    // Metres.

void addCorner(Route& route, Vec3 corner) {
  if (route.corners.empty() || distance(route.corners.back(), corner) > kSamePlace) route.corners.push_back(corner);
}

/// Marks the stretch from the route's last corner to `exit`.
void addCrossing(Route& route, Crossing::Kind kind, NameId object, Vec3 exit) {
  Crossing* last = route.crossings.empty() ? nullptr : &route.crossings.back();
  if (last != nullptr && kind != Crossing::Kind::link && last->kind == kind && last->object == object &&
      distance(last->exit, route.corners.back()) <= kSamePlace)
    last->exit = exit;
  else
    route.crossings.push_back({kind, object, route.corners.back(), exit, route.corners.size() - 1});
}

/// How far from `a` to `b` a portal is crossed, but no less than `least`, which also serves for one run along.
float crossingShare(Vec3 a, Vec3 b, const Stride& portal, float least) {
  const float before = leftness(portal.left, portal.right, a);
  const float after = leftness(portal.left, portal.right, b);
  return std::abs(before - after) < kSamePlace * kSamePlace ? least
                                                            : std::clamp(before / (before - after), least, 1.0F);
}

}  // namespace

bool Router::append(Route& route) {
  search_.corridor(legs_, strides_);
  for (const Leg& leg : legs_) {
    if (leg.strides == 0) {
      addCrossing(route, Crossing::Kind::link, NameId::none, leg.to);
      addCorner(route, leg.to);
      continue;
    }
    const auto corridor = std::span(strides_).subspan(leg.firstStride, leg.strides);
    const auto turns = graph_.window().straighten(graph_.world(), corridor, leg.from, leg.to);
    if (turns.empty()) return false;
    listWaypoints(corridor, turns);
    levelSpikes(graph_.world().bodies[graph_.world().tiles[corridor[0].polygon.tile]->body]);
    appendWaypoints(route);
  }
  return true;
}

void Router::listWaypoints(std::span<const Stride> corridor, std::span<const Turn> turns) {
  waypoints_.clear();
  const auto add = [&](Vec3 position, std::size_t stride, bool keep) {
    const PolygonId polygon = corridor[stride].polygon;
    position.y = graph_.window().nearestOn(graph_.world(), polygon, position).position.y;
    // A polygon that the way only touches is not entered.
    if (!waypoints_.empty() && length(flat(position - waypoints_.back().position)) <= kSamePlace) {
      waypoints_.back().ahead = &graph_.polygon(polygon);
      waypoints_.back().keep |= keep;
    } else {
      waypoints_.push_back({position, &graph_.polygon(polygon), keep});
    }
  };
  // One polygon can span a whole hill, so uneven ground is sampled on the way across it.
  const auto crossTo = [&](Vec3 end, std::size_t stride) {
    const Vec3 start = waypoints_.back().position;
    const bool uneven = graph_.polygon(corridor[stride].polygon).detailTriangleCount > 0;
    const int pieces = uneven ? static_cast<int>(std::ceil(length(flat(end - start)) / kSampleSpacing)) : 1;
    for (int piece = 1; piece < pieces; ++piece)
      add(mix(start, end, static_cast<float>(piece) / static_cast<float>(pieces)), stride, false);
  };
  add(turns[0].position, 0, true);
  for (std::size_t i = 1; i < turns.size(); ++i) {
    const Turn& from = turns[i - 1];
    const Turn& to = turns[i];
    float share = 0;
    for (std::size_t stride = from.stride; stride < to.stride; ++stride) {
      share = crossingShare(from.position, to.position, corridor[stride], share);
      crossTo(mix(from.position, to.position, share), stride);
      add(mix(from.position, to.position, share), stride + 1, false);
    }
    crossTo(to.position, to.stride);
    add(to.position, to.stride, true);
  }
}

// A sliver of the detail mesh can stand well off the ground. No real peak or pit is too steep to walk on both sides.
void Router::levelSpikes(const Body& body) {
  const float steepest = std::tan(body.slope * kRadiansPerDegree);
  for (std::size_t i = 1; i + 1 < waypoints_.size(); ++i) {
    Vec3& here = waypoints_[i].position;
    const Vec3 before = waypoints_[i - 1].position;
    const Vec3 after = waypoints_[i + 1].position;
    const auto tooSteep = [&](Vec3 other) {
      return std::abs(here.y - other.y) > steepest * length(flat(here - other));
    };
    if (tooSteep(before) && tooSteep(after))
      here.y = std::clamp(here.y, std::min(before.y, after.y), std::max(before.y, after.y));
  }
}

void Router::keepSlopeChanges(std::size_t first, std::size_t last) {
  const Vec3 a = waypoints_[first].position;
  const Vec3 b = waypoints_[last].position;
  std::size_t worst = first;
  float worstError = kHeightError;
  for (std::size_t i = first + 1; i < last; ++i) {
    const Vec3 p = waypoints_[i].position;
    if (const float error = std::abs(p.y - mix(a, b, nearestShare(flat(a), flat(b), flat(p))).y); error > worstError) {
      worst = i;
      worstError = error;
    }
  }
  if (worst == first) return;
  waypoints_[worst].keep = true;
  keepSlopeChanges(first, worst);
  keepSlopeChanges(worst, last);
}

void Router::appendWaypoints(Route& route) {
  for (std::size_t first = 0, i = 1; i < waypoints_.size(); ++i) {
    const NavPolygon& before = *waypoints_[i - 1].ahead;
    const NavPolygon& after = *waypoints_[i].ahead;
    waypoints_[i].keep |= before.area != after.area || before.object != after.object;
    if (waypoints_[i].keep) keepSlopeChanges(std::exchange(first, i), i);
  }
  addCorner(route, waypoints_[0].position);
  for (std::size_t i = 1; i < waypoints_.size(); ++i) {
    if (!waypoints_[i].keep) continue;
    const NavPolygon& ground = *waypoints_[i - 1].ahead;
    if (ground.area != Area::ground)
      addCrossing(route, ground.area == Area::door ? Crossing::Kind::door : Crossing::Kind::dig, ground.object,
                  waypoints_[i].position);
    addCorner(route, waypoints_[i].position);
  }
}

}  // namespace coverbake::runtime
