#include "simulation/events.hpp"

#include <fmt/core.h>

#include "support/choices.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline simulation {
namespace {

using Value = JsonInput::Value;

constexpr float kLargest = std::numeric_limits<float>::max();
constexpr float kMaxRunSeconds = 86'400;
constexpr float kMinSpeed = 0.25F, kMaxSpeed = 50;  // Metres a second. A slower NPC would count as stuck.
constexpr float kMinHealth = 1e-3F;

event::AddBox readBox(const JsonInput& input, const Value& body) {
  input.allowKeys(body, {"name", "center", "size", "yaw", "material", "health"});
  const Value& size = input.need(body, "size");
  event::AddBox added{{input.vector(input.need(body, "center")), input.vector(size)}};
  if (std::min({added.box.size.x, added.box.size.y, added.box.size.z}) <= 0)
    throw input.fault(size, "the box has no size", "each side of \"size\" must be above 0, in metres");
  if (const Value* yaw = input.find(body, "yaw")) added.box.yaw = input.number(*yaw, -kLargest, kLargest);
  if (const Value* material = input.find(body, "material")) added.material = input.text(*material);
  if (const Value* health = input.find(body, "health")) added.health = input.number(*health, kMinHealth, kLargest);
  return added;
}

Tactic readTactic(const JsonInput& input, const Value& value) {
  std::vector<std::string> words;
  for (const auto& [word, tactic] : tacticWords()) {
    if (word == input.text(value)) return tactic;
    words.push_back(word);
  }
  throw input.fault(value, fmt::format("there is no tactic \"{}\"", value.text), "try " + joined(words, ", "));
}

event::Npc readNpc(const JsonInput& input, const Value& body) {
  input.allowKeys(body, {"name", "at", "goal", "digs", "body", "tactic", "speed"});
  event::Npc npc{input.vector(input.need(body, "at"))};
  if (const Value* goal = input.find(body, "goal")) npc.goal = input.vector(*goal);
  if (const Value* digs = input.find(body, "digs")) npc.digs = input.truth(*digs);
  if (const Value* name = input.find(body, "body")) npc.body = input.text(*name);
  if (const Value* tactic = input.find(body, "tactic")) npc.tactic = readTactic(input, *tactic);
  if (const Value* speed = input.find(body, "speed")) npc.speed = input.number(*speed, kMinSpeed, kMaxSpeed);
  return npc;
}

Event readEvent(const JsonInput& input, const Value& item) {
  input.allowKeys(item, {"add_box", "move", "damage", "remove", "threat", "npc", "run"});
  if (item.items.size() != 1) throw input.fault(item, "an event must have exactly one key, which says what happens");
  const Value& body = item.items[0];
  if (body.key == "run") {
    input.allowKeys(body, {"seconds"});
    return {&body, {}, event::Run{input.number(input.need(body, "seconds"), 0, kMaxRunSeconds)}};
  }
  Event event{&body, input.text(input.need(body, "name"))};
  if (body.key == "add_box") {
    event.what = readBox(input, body);
  } else if (body.key == "npc") {
    event.what = readNpc(input, body);
  } else if (body.key == "move") {
    input.allowKeys(body, {"name", "by"});
    event.what = event::Move{input.vector(input.need(body, "by"))};
  } else if (body.key == "damage") {
    input.allowKeys(body, {"name", "amount"});
    event.what = event::Hit{input.number(input.need(body, "amount"), 0, kLargest)};
  } else if (body.key == "threat") {
    input.allowKeys(body, {"name", "at"});
    event.what = event::Threat{input.vector(input.need(body, "at"))};
  } else {
    input.allowKeys(body, {"name"});
    event.what = event::Remove{};
  }
  return event;
}

}  // namespace

std::vector<Event> readEvents(const JsonInput& input) {
  std::vector<Event> events;
  for (const Value& item : input.items()) events.push_back(readEvent(input, item));
  return events;
}

}  // namespace coverbake::app::inline simulation
