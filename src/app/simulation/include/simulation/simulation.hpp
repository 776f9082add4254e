// Applies events to a simulated world, and runs the clock for its NPCs.
#pragma once

#include <deque>
#include <functional>
#include <span>
#include <string>

#include "simulation/actor.hpp"

namespace coverbake::app::inline simulation {

class Simulation {
 public:
  Simulation(Level level, const Settings& settings, int threads, std::span<const Vec3> threats);

  /// Applies an event and describes its outcome, in words that are safe to print. If the event is impossible, this
  /// throws a `Failure` and changes nothing.
  std::string play(const Event& event);

  /// If it is set, this is called after each tick of a run.
  std::function<void()> afterTick;

  const SimWorld& sim() const { return sim_; }
  const std::deque<Actor>& actors() const { return actors_; }

 private:
  std::string apply(const std::string& name, const event::AddBox& added);
  std::string apply(const std::string& name, const event::Move& move);
  std::string apply(const std::string& name, const event::Hit& hit);
  std::string apply(const std::string& name, const event::Remove& remove);
  std::string apply(const std::string& name, const event::Threat& threat);
  std::string apply(const std::string& name, const event::Npc& npc);
  std::string apply(const std::string& name, const event::Run& run);
  Vec3* findThreat(const std::string& name);

  SimWorld sim_;
  std::deque<Actor> actors_;
};

}  // namespace coverbake::app::inline simulation
