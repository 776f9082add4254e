// An NPC of a simulation: it walks to its goal, digging if it must, and then keeps to the best cover.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coverbake/digging.hpp"
#include "simulation/events.hpp"
#include "simulation/sim_world.hpp"

namespace coverbake::app::inline simulation {

class Actor {
 public:
  Actor(SimWorld& sim, std::string name, NpcId id, const event::Npc& orders);

  /// Advances the NPC by `seconds`. `others` are the NPCs that stand still, and so are in its way.
  void step(float seconds, std::span<const Capsule> others);

  const std::string& name() const { return name_; }
  NpcId id() const { return id_; }
  std::uint8_t body() const { return body_; }
  Vec3 position() const { return position_; }
  /// The corners that the NPC has passed, followed by its present position.
  std::vector<Vec3> trail() const;
  const std::vector<std::string>& dug() const { return dug_; }
  /// The point that the NPC has reached and hides at, if there is one.
  PointId shelter() const { return destination_ ? PointId::none : cover_; }
  /// The NPC's body as an obstacle. A moving NPC has none.
  std::optional<Capsule> standing() const;

 private:
  /// A corner of the path that the NPC has yet to reach.
  struct Waypoint {
    Vec3 position;
    bool buried = false;         ///< The way to it goes through something diggable.
    NameId door = NameId::none;  ///< It is opened here.
  };

  void chooseCover(std::span<const Capsule> others);
  void plan(std::span<const Capsule> others);
  void walk(float metres, bool throughGround);
  void open(NameId door);
  void checkProgress(float seconds);
  void log(std::string what, std::string why = {});

  SimWorld& sim_;
  std::string name_;
  NpcId id_;
  event::Npc orders_;
  std::uint8_t body_;
  DigLoop digLoop_;
  bool digging_ = false;

  Vec3 position_;
  std::optional<Vec3> destination_;  ///< It is cleared on arrival.
  bool underOrders_;                 ///< The destination is its goal, not cover.
  std::deque<Waypoint> waypoints_;
  bool pathReaches_ = false;
  std::optional<int> plannedRevision_;  ///< The world's revision when the path was found.
  PointId cover_ = PointId::none;
  Vec3 stance_;  ///< Where it stands by that point.
  float thinkInterval_, untilThink_ = 0;

  std::vector<Vec3> trail_;
  std::vector<std::string> dug_;
  std::string lastLogged_;
};

}  // namespace coverbake::app::inline simulation
