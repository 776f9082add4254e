#include "simulation/actor.hpp"

#include <fmt/core.h>

#include <numbers>

#include "simulation/situation.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline simulation {
namespace {

constexpr float kQuickestThought = 0.5F, kSlowestThought = 1;  // Seconds.
constexpr float kSqueeze = 0.2F;                               // Metres.

/// Spread out, so that NPCs do not all ask in the same frame.
float thinkingTime(NpcId id) {
  const double turn = static_cast<double>(id) * std::numbers::phi;
  return std::lerp(kQuickestThought, kSlowestThought, static_cast<float>(turn - std::floor(turn)));
}

}  // namespace

Actor::Actor(Stage& stage, std::string name, NpcId id, const event::Npc& orders)
    : stage_(stage),
      name_(std::move(name)),
      id_(id),
      orders_(orders),
      body_(bodyIndex(stage.world(), orders.body)),
      digLoop_([&stage](Vec3 from, Vec3 to) { return stage.live().traceDiggable(from, to); },
               [&stage](const std::string& object) { stage.remove(object); }, {stage.world().bodies()[body_]}),
      position_(orders.at),
      destination_(orders.goal),
      underOrders_(orders.goal.has_value()),
      thinkEvery_(thinkingTime(id)),
      trail_{orders.at} {}

std::vector<Vec3> Actor::trail() const {
  std::vector<Vec3> trail = trail_;
  if (trail.back() != position_) trail.push_back(position_);
  return trail;
}

std::optional<Capsule> Actor::standing() const {
  if (!ahead_.empty()) return std::nullopt;
  const Body& body = stage_.world().bodies()[body_];
  return Capsule{position_ + kUp * body.radius, position_ + kUp * (body.height - body.radius), body.radius};
}

void Actor::say(std::string what, std::string why) {
  if (what == lastSaid_) return;
  lastSaid_ = what;
  stage_.story.push_back({stage_.time, name_, std::move(what), std::move(why)});
}

void Actor::step(float seconds, std::span<const Capsule> others) {
  if (cover_ != PointId::none && stage_.claims.held(id_) != cover_) {
    say("loses its cover", "the point is gone");
    cover_ = PointId::none;
    destination_.reset();
    ahead_.clear();
    untilThought_ = 0;
  }
  if (untilThought_ <= 0) {
    untilThought_ += thinkEvery_;
    // One that has come as near to its goal as it can looks after itself.
    if (underOrders_ && plannedAt_ && ahead_.empty() && !stage_.threats.empty()) underOrders_ = false;
    if (!underOrders_ && !stage_.threats.empty()) chooseCover(others);
  }
  untilThought_ -= seconds;
  if (!destination_) return;
  if (plannedAt_ != stage_.revision()) plan(others);

  if (!digging_) walk(orders_.speed * seconds, false);
  if (!ahead_.empty() && orders_.digs) checkProgress(seconds);
  if (!ahead_.empty() || !wayReaches_) return;
  say(fmt::format("{} at {}", underOrders_ ? "arrives" : "is in cover", toText(position_)));
  destination_.reset();
  underOrders_ = false;
}

void Actor::chooseCover(std::span<const Capsule> others) {
  const std::vector<Vec3> eyes = stage_.eyes();
  const Tactic usual = orders_.goal || orders_.tactic == Tactic::defend ? Tactic::defend : Tactic::takeCover;
  // A manoeuvre is made once, or the NPC would never stop advancing. From then on it holds its ground.
  const Tactic tactic = cover_ == PointId::none ? orders_.tactic.value_or(usual) : usual;
  CoverQuery query = makeQuery(tactic, position_, eyes);
  query.body = body_;
  if (tactic == Tactic::defend) query.center = orders_.goal.value_or(orders_.at);
  query.npc = id_;
  query.claims = &stage_.claims;
  query.damage = &stage_.damage();
  query.obstacles.capsules = others;
  const Answer answer = findCover(stage_.world(), query, stage_.workspace);
  const Choice* best = answer.best();
  if (best == nullptr) return say("finds no cover", describeLack(answer, query));
  if (best->point->id == cover_ || !stage_.claims.claim(id_, stage_.world(), *best->point)) return;
  cover_ = best->point->id;
  destination_ = best->point->position;
  plannedAt_.reset();
  say("heads for " + describe(stage_.world(), *best), fmt::format("{}: {}", toString(tactic), describeScore(*best)));
}

void Actor::plan(std::span<const Capsule> others) {
  PathQuery query{
      position_, destination_.value_or(position_), body_, orders_.digs && underOrders_, {.capsules = others}};
  Path path = findPath(stage_.world(), query, stage_.workspace);
  if (path.status == PathStatus::blocked) {
    query.obstacles = {};  // A friend in a doorway makes way.
    path = findPath(stage_.world(), query, stage_.workspace);
  }
  plannedAt_ = stage_.revision();
  wayReaches_ = path.reached();
  digging_ = false;
  digLoop_.reset();
  trail_ = trail();
  ahead_.clear();
  for (const Vec3 corner : path.corners) ahead_.push_back({corner});
  std::vector<std::string> toDig;
  for (const Crossing& crossing : path.crossings) {
    if (crossing.kind != Crossing::Kind::dig || crossing.corner + 1 >= ahead_.size()) continue;
    ahead_[crossing.corner + 1].buried = true;
    toDig.push_back(printable(stage_.world().name(crossing.object)));
  }
  if (wayReaches_ && !underOrders_) ahead_.push_back({query.to});  // Cover is closer to the wall than the navmesh is.

  if (!wayReaches_)
    say("cannot reach " + toText(query.to), std::string(describe(path.status)));
  else if (underOrders_)
    say(fmt::format("walks toward {}, {:.1f} m away", toText(query.to), path.length),
        toDig.empty() ? "" : "the cheapest way is through " + joined(toDig, ", "));
}

// What is diggable stops it, as a game's collision would.
void Actor::walk(float metres, bool throughGround) {
  while (!ahead_.empty() && (throughGround || !ahead_.front().buried)) {
    const Vec3 next = ahead_.front().position;
    const float left = distance(position_, next);
    if (left > metres) {
      position_ = position_ + (next - position_) * (metres / left);
      return;
    }
    metres -= left;
    position_ = next;
    trail_.push_back(next);
    ahead_.pop_front();
  }
}

void Actor::checkProgress(float seconds) {
  const DigLoop::State state = digLoop_.update(seconds, position_, ahead_.front().position);
  digging_ = state == DigLoop::State::digging;
  if (digging_) say("digs at " + printable(digLoop_.object()), "it is stuck at " + toText(position_));
  if (state == DigLoop::State::dug) {
    dug_.push_back(digLoop_.object());
    say("has dug away " + printable(digLoop_.object()));
  }
  // The navmesh marks a little more ground than is really covered. With nothing in reach, there is room to go on.
  if (state == DigLoop::State::stuck) walk(kSqueeze, true);
}

}  // namespace coverbake::app::inline simulation
