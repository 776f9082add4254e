// The digging loop: while moving, check progress on a timer; when stuck, trace ahead; dig what is there; go on.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "coverbake/world.hpp"

namespace coverbake {

struct DigSettings {
  Body body;
  float checkSeconds = 0.5F;  ///< Between checks of progress.
  float minProgress = 0.1F;   ///< Metres. To move less between two checks is to be stuck.
  float reach = 1.2F;         ///< Metres past the body that it can dig.
  float digSeconds = 1;       ///< To dig one object away.
};

/// One for each NPC that digs. The game moves the NPC along a path found with `PathQuery::dig`, lets its own
/// collision stop it, and calls `update` each frame while it is trying to move.
class DigLoop {
 public:
  /// The first diggable object between two places, as from `LiveLevel::traceDiggable`.
  using Trace = std::function<std::optional<std::string>(Vec3 from, Vec3 to)>;
  /// Takes an object out of the game, as with `LiveLevel::remove`.
  using Dig = std::function<void(const std::string& object)>;

  enum class State : std::uint8_t {
    moving,
    digging,  ///< Stand and dig at `object`.
    dug,      ///< For one update: `object` has gone. Find a new path.
    stuck,    ///< For one update: there is no progress and nothing to dig. Find a new path, or give up.
  };

  DigLoop(Trace trace, Dig dig, DigSettings settings = {});

  /// `seconds` have passed, and the NPC's feet are at `position`, heading for the corner `toward`.
  State update(float seconds, Vec3 position, Vec3 toward);

  /// Forgets the timer and any dig in progress. Call it when the NPC stops on purpose.
  void reset();

  /// What is being dug, or was last.
  const std::string& object() const { return object_; }

 private:
  std::optional<std::string> traceAhead(Vec3 position, Vec3 toward) const;

  Trace trace_;
  Dig dig_;
  DigSettings settings_;
  std::optional<Vec3> checkpoint_;
  float timer_ = 0;
  bool digging_ = false;
  std::string object_;
};

}  // namespace coverbake
