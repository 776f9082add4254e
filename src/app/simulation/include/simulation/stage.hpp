// The changing level of a simulation, and what its NPCs share.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "coverbake/claims.hpp"
#include "coverbake/damage.hpp"
#include "coverbake/live.hpp"

namespace coverbake::app::inline simulation {

/// A line of the story.
struct Deed {
  double time = 0;
  std::string npc;        ///< Empty for an event.
  std::string what, why;  ///< Safe to print.
};

class Stage {
 public:
  Stage(Level level, const Settings& settings, int threads);

  /// Each waits for its change, and throws a `Failure` if the level has no such object.
  void add(Mesh mesh);
  void move(const std::string& object, Vec3 by);
  void remove(const std::string& object);
  /// Removes an object whose health reaches zero.
  Damage::Outcome hit(const std::string& object, float amount);

  const LiveLevel& live() const { return live_; }
  const World& world() const { return world_; }
  const Damage& damage() const { return damage_; }
  /// Rises with each change of the geometry.
  int revision() const { return revision_; }
  std::vector<Vec3> eyes() const;

  /// The world with its points' health and protection as damage has left them.
  World damagedWorld() const;

  std::vector<std::pair<std::string, Vec3>> threats;  ///< The main one first.
  Claims claims;
  Workspace workspace;
  double time = 0;
  std::vector<Deed> story;

 private:
  void need(const std::string& object) const;
  void adopt(std::future<World> change);

  std::set<std::string> objects_;
  LiveLevel live_;
  World world_;
  Damage damage_;
  int revision_ = 0;
};

}  // namespace coverbake::app::inline simulation
