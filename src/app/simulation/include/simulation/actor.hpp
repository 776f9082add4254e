// An NPC of a simulation: it walks to its goal, digging if it must, and then keeps to the best cover.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coverbake/digging.hpp"
#include "simulation/events.hpp"
#include "simulation/stage.hpp"

namespace coverbake::app::inline simulation {

class Actor {
 public:
  Actor(Stage& stage, std::string name, NpcId id, const event::Npc& orders);

  /// `others` are the NPCs that stand still, and so are in the way.
  void step(float seconds, std::span<const Capsule> others);

  const std::string& name() const { return name_; }
  NpcId id() const { return id_; }
  std::uint8_t body() const { return body_; }
  Vec3 position() const { return position_; }
  /// Where it has been, up to where it is.
  std::vector<Vec3> trail() const;
  const std::vector<std::string>& dug() const { return dug_; }
  /// Nothing while it moves.
  std::optional<Capsule> standing() const;

 private:
  /// A corner still to come.
  struct Waypoint {
    Vec3 position;
    bool buried = false;  ///< The way to it goes through something diggable.
  };

  void chooseCover(std::span<const Capsule> others);
  void plan(std::span<const Capsule> others);
  void walk(float metres, bool throughGround);
  void checkProgress(float seconds);
  void say(std::string what, std::string why = {});

  Stage& stage_;
  std::string name_;
  NpcId id_;
  event::Npc orders_;
  std::uint8_t body_;
  DigLoop digLoop_;
  bool digging_ = false;

  Vec3 position_;
  std::optional<Vec3> destination_;  ///< Until it is there.
  bool underOrders_;                 ///< The destination is its goal, not cover.
  std::deque<Waypoint> ahead_;
  bool wayReaches_ = false;
  std::optional<int> plannedAt_;  ///< The stage's revision.
  PointId cover_ = PointId::none;
  float thinkEvery_, untilThought_ = 0;

  std::vector<Vec3> trail_;
  std::vector<std::string> dug_;
  std::string lastSaid_;
};

}  // namespace coverbake::app::inline simulation
