#include "simulation/actor.hpp"

#include <fmt/core.h>

#include <numbers>

#include "simulation/situation.hpp"
#include "simulation/wording.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline simulation {
namespace {

constexpr float kMinThinkSeconds = 0.5F, kMaxThinkSeconds = 1;
constexpr float kSqueezeMetres = 0.2F;

/// Gives each NPC its own interval, so that they do not all query in the same frame.
float thinkInterval(NpcId id) {
  const double turn = static_cast<double>(id) * std::numbers::phi;
  return std::lerp(kMinThinkSeconds, kMaxThinkSeconds, static_cast<float>(turn - std::floor(turn)));
}

}  // namespace

Actor::Actor(SimWorld& sim, std::string name, NpcId id, const event::Npc& orders)
    : sim_(sim),
      name_(std::move(name)),
      id_(id),
      orders_(orders),
      body_(bodyIndex(sim.world(), orders.body)),
      digLoop_([&sim](Vec3 from, Vec3 to) { return sim.live().traceDiggable(from, to); },
               [&sim](const std::string& object) { sim.remove(object); }, {sim.world().bodies()[body_]}),
      position_(orders.at),
      destination_(orders.goal),
      underOrders_(orders.goal.has_value()),
      thinkInterval_(thinkInterval(id)),
      trail_{orders.at} {}

std::vector<Vec3> Actor::trail() const {
  std::vector<Vec3> trail = trail_;
  if (trail.back() != position_) trail.push_back(position_);
  return trail;
}

std::optional<Capsule> Actor::standing() const {
  if (!waypoints_.empty()) return std::nullopt;
  const Body& body = sim_.world().bodies()[body_];
  return Capsule{position_ + kUp * body.radius, position_ + kUp * (body.height - body.radius), body.radius};
}

void Actor::log(std::string what, std::string why) {
  if (what == lastLogged_) return;
  lastLogged_ = what;
  sim_.log.push_back({sim_.time, name_, std::move(what), std::move(why)});
}

void Actor::step(float seconds, std::span<const Capsule> others) {
  if (cover_ != PointId::none && sim_.claims.held(id_) != cover_) {
    log("loses its cover", "the point is gone");
    cover_ = PointId::none;
    destination_.reset();
    waypoints_.clear();
    untilThink_ = 0;
  }
  if (untilThink_ <= 0) {
    untilThink_ += thinkInterval_;
    // An NPC that has come as near to its goal as it can starts to look for cover.
    if (underOrders_ && plannedRevision_ && waypoints_.empty() && !sim_.threats.empty()) underOrders_ = false;
    if (!underOrders_ && !sim_.threats.empty()) chooseCover(others);
  }
  untilThink_ -= seconds;
  if (!destination_) return;
  if (plannedRevision_ != sim_.revision()) plan(others);

  if (!digging_) walk(orders_.speed * seconds, false);
  if (!waypoints_.empty() && orders_.digs) checkProgress(seconds);
  if (!waypoints_.empty() || !pathReaches_) return;
  log(fmt::format("{} at {}", underOrders_ ? "arrives" : "is in cover", toText(position_)));
  destination_.reset();
  underOrders_ = false;
}

void Actor::chooseCover(std::span<const Capsule> others) {
  const std::vector<Vec3> eyes = sim_.eyes();
  const Tactic usual = orders_.goal || orders_.tactic == Tactic::defend ? Tactic::defend : Tactic::takeCover;
  // A manoeuvre is made once, or the NPC would never stop advancing. From then on it holds its ground.
  const Tactic tactic = cover_ == PointId::none ? orders_.tactic.value_or(usual) : usual;
  CoverQuery query = makeQuery(tactic, position_, eyes);
  query.body = body_;
  if (tactic == Tactic::defend) query.center = orders_.goal.value_or(orders_.at);
  query.npc = id_;
  query.claims = &sim_.claims;
  query.damage = &sim_.damage();
  query.obstacles = {.capsules = others, .openDoors = sim_.openDoors};
  const Answer answer = findCover(sim_.world(), query, sim_.workspace);
  const Choice* best = answer.best();
  if (best == nullptr) return log("finds no cover", describeNoCover(answer, query));
  const bool samePoint = best->point->id == cover_;
  if ((samePoint && best->position == stance_) || !sim_.claims.claim(id_, sim_.world(), *best)) return;
  cover_ = best->point->id;
  destination_ = stance_ = best->position;
  plannedRevision_.reset();
  if (samePoint) return log("shifts along its cover to " + toText(stance_));
  log("heads for " + describe(sim_.world(), *best), fmt::format("{}: {}", toString(tactic), describeScore(*best)));
}

void Actor::plan(std::span<const Capsule> others) {
  PathQuery query{
      position_, destination_.value_or(position_), body_, orders_.digs && underOrders_, {.capsules = others}};
  Path path = findPath(sim_.world(), query, sim_.workspace);
  if (path.status == PathStatus::blocked) {
    query.obstacles = {};  // A friend in a doorway makes way.
    path = findPath(sim_.world(), query, sim_.workspace);
  }
  plannedRevision_ = sim_.revision();
  pathReaches_ = path.reached();
  digging_ = false;
  digLoop_.reset();
  trail_ = trail();
  waypoints_.clear();
  for (const Vec3 corner : path.corners) waypoints_.push_back({corner});
  std::vector<std::string> toDig;
  for (const Crossing& crossing : path.crossings) {
    if (crossing.kind == Crossing::Kind::door) waypoints_[crossing.corner].door = crossing.object;
    if (crossing.kind != Crossing::Kind::dig || crossing.corner + 1 >= waypoints_.size()) continue;
    waypoints_[crossing.corner + 1].buried = true;
    toDig.push_back(printable(sim_.world().name(crossing.object)));
  }
  if (pathReaches_ && !underOrders_)
    waypoints_.push_back({query.to});  // Cover is closer to the wall than the navmesh is.

  if (!pathReaches_)
    log("cannot reach " + toText(query.to), std::string(describe(path.status)));
  else if (underOrders_)
    log(fmt::format("walks toward {}, {:.1f} m away", toText(query.to), path.length),
        toDig.empty() ? "" : "the cheapest way is through " + joined(toDig, ", "));
}

// Diggable ground stops the NPC, as a game's collision would.
void Actor::walk(float metres, bool throughGround) {
  while (!waypoints_.empty() && (throughGround || !waypoints_.front().buried)) {
    const Vec3 next = waypoints_.front().position;
    const float left = distance(position_, next);
    if (left > metres) {
      position_ = position_ + (next - position_) * (metres / left);
      return;
    }
    metres -= left;
    position_ = next;
    trail_.push_back(next);
    open(waypoints_.front().door);
    waypoints_.pop_front();
  }
}

void Actor::open(NameId door) {
  if (door == NameId::none || std::ranges::count(sim_.openDoors, door) > 0) return;
  sim_.openDoors.push_back(door);
  log("opens " + printable(sim_.world().name(door)));
}

void Actor::checkProgress(float seconds) {
  const DigLoop::State state = digLoop_.update(seconds, position_, waypoints_.front().position);
  digging_ = state == DigLoop::State::digging;
  if (digging_) log("digs at " + printable(digLoop_.object()), "it is stuck at " + toText(position_));
  if (state == DigLoop::State::dug) {
    dug_.push_back(digLoop_.object());
    log("has dug away " + printable(digLoop_.object()));
  }
  // The navmesh marks a little more ground than is really covered. With nothing in reach, there is room to go on.
  if (state == DigLoop::State::stuck) walk(kSqueezeMetres, true);
}

}  // namespace coverbake::app::inline simulation
