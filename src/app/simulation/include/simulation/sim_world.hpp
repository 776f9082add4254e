// The changing level of a simulation, and what its NPCs share.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "coverbake/claims.hpp"
#include "coverbake/damage.hpp"
#include "coverbake/live.hpp"

namespace coverbake::app::inline simulation {

/// One thing that happened in a simulation.
struct LogEntry {
  double time = 0;
  std::string npc;        ///< It is empty for an event, which no NPC caused.
  std::string what, why;  ///< Both are safe to print.
};

class SimWorld {
 public:
  SimWorld(Level level, const Settings& settings, int threads);

  /// Each of these waits for its rebake, and throws a `Failure` if the level has no such object.
  void add(Mesh mesh);
  void move(const std::string& object, Vec3 by);
  void remove(const std::string& object);
  /// Damages an object, and removes it when its health reaches zero.
  Damage::Outcome hit(const std::string& object, float amount);

  const LiveLevel& live() const { return live_; }
  const World& world() const { return world_; }
  const Damage& damage() const { return damage_; }
  /// The revision rises with each change of the geometry.
  int revision() const { return revision_; }
  /// This counts the hits, which change health and protection.
  int hits() const { return hits_; }
  std::vector<Vec3> eyes() const;

  /// The world with its points' health and protection as damage has left them.
  World damagedWorld() const;

  std::vector<std::pair<std::string, Vec3>> threats;  ///< The main threat comes first.
  std::vector<NameId> openDoors;                      ///< A door stays open once an NPC has gone through it.
  Claims claims;
  Workspace workspace;
  double time = 0;
  std::vector<LogEntry> log;

 private:
  void requireObject(const std::string& object) const;
  void adopt(std::future<World> change);

  std::set<std::string> objects_;
  LiveLevel live_;
  World world_;
  Damage damage_;
  int revision_ = 0, hits_ = 0;
};

}  // namespace coverbake::app::inline simulation
