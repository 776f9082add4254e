#include "nav/bend.hpp"

namespace coverbake::runtime {
namespace {

constexpr std::size_t kStart = 0, kGoal = 1;
constexpr float kSlack = 0.03F;          // Metres between a stop and the nearest that a body may come.
constexpr std::size_t kMaxWalks = 4096;  // Searches, before the way is called blocked.

}  // namespace

bool Bender::bend(const Place& start, const Place& goal, bool dig, std::span<const Obstacle> obstacles, Route& route) {
  body_ = graph_.world().tiles[start.polygon.tile]->body;
  dig_ = dig;
  obstacles_ = obstacles;
  const Body& body = graph_.world().bodies[body_];
  margins_.clear();
  // A body that already touches an obstacle may stay that close, or it could never leave.
  for (const Obstacle& obstacle : obstacles)
    margins_.push_back(std::max(kSlack / 2, std::min(body.radius, obstacle.gapTo(body, start.position) - kSlack)));
  const auto contact = firstContact(route);
  if (!contact) return true;

  outlined_.assign(obstacles.size(), false);
  stops_.assign({{start, 0}, {goal}});
  edges_.clear();
  addOutline(*contact);
  if (!findStops()) {
    route.corners.resize(contact->corner + 1);
    route.corners.push_back(contact->position);
    std::erase_if(route.crossings, [&](const Crossing& crossing) { return crossing.corner > contact->corner; });
    return false;
  }

  chain_.clear();
  for (std::size_t at = kGoal; at != kStart; at = stops_[at].previous) chain_.push_back(at);
  route.clear();
  std::reverse(chain_.begin(), chain_.end());
  for (const std::size_t stop : chain_) walk(stops_[stop].previous, stop, route);
  return true;
}

// A*, in which an edge is only searched for once it would be the next to be taken.
bool Bender::findStops() {
  const Body& body = graph_.world().bodies[body_];
  for (std::size_t i = 0; i < obstacles_.size(); ++i)
    if (obstacles_[i].gapTo(body, stops_[kGoal].place.position) < margins_[i]) return false;

  for (std::size_t walks = 0; !edges_.empty() && walks < kMaxWalks;) {
    std::pop_heap(edges_.begin(), edges_.end());
    const Edge edge = edges_.back();
    edges_.pop_back();
    if (std::isfinite(stops_[edge.to].cost)) continue;

    if (std::isfinite(edge.cost)) {
      stops_[edge.to].cost = stops_[edge.from].cost + edge.cost;
      stops_[edge.to].previous = edge.from;
      if (edge.to == kGoal) return true;
      for (std::size_t next = kGoal; next < stops_.size(); ++next) addEdge(edge.to, next);
      continue;
    }
    ++walks;
    trial_.clear();
    const auto cost = walk(edge.from, edge.to, trial_);
    if (!cost) continue;
    if (const auto contact = firstContact(trial_))
      addOutline(*contact);
    else
      addEdge(edge.from, edge.to, *cost);
  }
  return false;
}

void Bender::addEdge(std::size_t from, std::size_t to, float cost) {
  if (std::isfinite(stops_[to].cost)) return;
  const Vec3 end = stops_[to].place.position;
  const float step = std::isfinite(cost) ? cost : distance(stops_[from].place.position, end);
  edges_.push_back({stops_[from].cost + step + distance(end, stops_[kGoal].place.position), from, to, cost});
  std::push_heap(edges_.begin(), edges_.end());
}

void Bender::addOutline(const Contact& contact) {
  if (outlined_[contact.obstacle]) return;
  outlined_[contact.obstacle] = true;
  const Body& body = graph_.world().bodies[body_];
  for (const Vec3 corner : obstacles_[contact.obstacle].outline(body.radius + kSlack)) {
    auto place = graph_.window().locate(graph_.world(), body_, {corner.x, contact.position.y, corner.z}, dig_);
    if (!place) place = graph_.window().locate(graph_.world(), body_, corner, dig_);
    if (!place || (!dig_ && graph_.apart(stops_[kStart].place.polygon, place->polygon))) continue;
    stops_.push_back({*place});
    for (std::size_t from = 0; from < stops_.size(); ++from)
      if (std::isfinite(stops_[from].cost)) addEdge(from, stops_.size() - 1);
  }
}

std::optional<float> Bender::walk(std::size_t from, std::size_t to, Route& route) {
  router_.search().begin(stops_[from].place, dig_);
  const auto cost = router_.search().reach(stops_[to].place);
  return cost && router_.append(route) ? cost : std::nullopt;
}

std::optional<Bender::Contact> Bender::firstContact(const Route& route) const {
  const Body& body = graph_.world().bodies[body_];
  for (std::size_t corner = 0; corner + 1 < route.corners.size(); ++corner) {
    const Vec3 from = route.corners[corner];
    const Vec3 to = route.corners[corner + 1];
    std::optional<Contact> first;
    float least = kInfinity;
    for (std::size_t i = 0; i < obstacles_.size(); ++i) {
      const float share = obstacles_[i].firstContact(body, from, to, margins_[i]).value_or(kInfinity);
      if (share >= least) continue;
      least = share;
      first = {i, corner, mix(from, to, share)};
    }
    if (first) return first;
  }
  return std::nullopt;
}

}  // namespace coverbake::runtime
