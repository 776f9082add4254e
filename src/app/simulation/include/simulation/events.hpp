// The events that `simulate` plays, as docs/changing-worlds.md lists them.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "coverbake/query.hpp"
#include "files/json_input.hpp"

namespace coverbake::app::inline simulation {
namespace event {

struct AddBox {
  Box box;
  std::string material;
  std::optional<float> health;
};

struct Move {
  Vec3 by;
};

struct Hit {
  float amount = 0;
};

struct Remove {};

struct Threat {
  Vec3 eye;
};

struct Npc {
  Vec3 at;
  std::optional<Vec3> goal;
  bool digs = false;
  std::string body;
  std::optional<Tactic> tactic;
  float speed = 3;  ///< Metres a second.
};

struct Run {
  float seconds = 0;
};

}  // namespace event

struct Event {
  const JsonInput::Value* source = nullptr;  ///< Its key is the kind of event.
  std::string name;                          ///< It names the object, threat or NPC. A run has no name.
  std::variant<event::AddBox, event::Move, event::Hit, event::Remove, event::Threat, event::Npc, event::Run> what;
};

/// Throws a `Failure` at the first malformed event.
std::vector<Event> readEvents(const JsonInput& input);

}  // namespace coverbake::app::inline simulation
