#include "simulation/simulation.hpp"

#include <fmt/core.h>

#include "support/options.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline simulation {
namespace {

constexpr double kTickSeconds = 0.1;
constexpr double kTickTolerance = 1e-3;  // Rounding must not add a tick to a run of a whole number of ticks.

}  // namespace

Simulation::Simulation(Level level, const Settings& settings, int threads, std::span<const Vec3> threats)
    : sim_(std::move(level), settings, threads) {
  for (const Vec3 eye : threats) sim_.threats.emplace_back("", eye);
}

std::string Simulation::play(const Event& event) {
  std::string outcome = std::visit([&](const auto& what) { return apply(event.name, what); }, event.what);
  if (!std::holds_alternative<event::Run>(event.what)) sim_.log.push_back({sim_.time, {}, outcome});
  return outcome;
}

Vec3* Simulation::findThreat(const std::string& name) {
  for (auto& [known, eye] : sim_.threats)
    if (known == name) return &eye;
  return nullptr;
}

std::string Simulation::apply(const std::string& name, const event::AddBox& added) {
  Mesh mesh = boxMesh(name, added.material, added.box);
  mesh.health = added.health;
  sim_.add(std::move(mesh));
  return fmt::format("{} appears at {}", printable(name), toText(added.box.center));
}

std::string Simulation::apply(const std::string& name, const event::Move& move) {
  if (Vec3* eye = findThreat(name))
    *eye = *eye + move.by;
  else
    sim_.move(name, move.by);
  return fmt::format("{} moves by {}", printable(name), toText(move.by));
}

std::string Simulation::apply(const std::string& name, const event::Hit& hit) {
  if (sim_.hit(name, hit.amount) == Damage::Outcome::destroyed) return printable(name) + " is destroyed";
  const float health = sim_.damage().health(sim_.world(), nameId(name));
  return std::isinf(health) ? printable(name) + " is hit, but has no health to lose"
                            : fmt::format("{} is hit, and has {} health left", printable(name), health);
}

std::string Simulation::apply(const std::string& name, const event::Remove& /*remove*/) {
  if (std::erase_if(sim_.threats, [&](const auto& threat) { return threat.first == name; }) == 0) sim_.remove(name);
  return printable(name) + " is removed";
}

std::string Simulation::apply(const std::string& name, const event::Threat& threat) {
  if (Vec3* eye = findThreat(name))
    *eye = threat.eye;
  else
    sim_.threats.emplace_back(name, threat.eye);
  return fmt::format("{} threatens from {}", printable(name), toText(threat.eye));
}

std::string Simulation::apply(const std::string& name, const event::Npc& npc) {
  if (std::ranges::count(actors_, name, &Actor::name) != 0)
    throw wrongOption(fmt::format("there is an NPC named \"{}\" already", name), "give each its own name");
  actors_.emplace_back(sim_, name, NpcId{actors_.size() + 1}, npc);
  return fmt::format("{} enters at {}", printable(name), toText(npc.at));
}

std::string Simulation::apply(const std::string& /*name*/, const event::Run& run) {
  const double start = sim_.time;
  const int ticks = static_cast<int>(std::ceil(run.seconds / kTickSeconds - kTickTolerance));
  std::vector<Capsule> standing;
  for (int tick = 1; tick <= ticks; ++tick) {
    standing.clear();
    for (const Actor& actor : actors_)
      if (const auto capsule = actor.standing()) standing.push_back(*capsule);
    sim_.time = start + static_cast<double>(run.seconds) * tick / ticks;  // What a step logs is true at its end.
    for (Actor& actor : actors_) actor.step(run.seconds / static_cast<float>(ticks), standing);
    if (afterTick) afterTick();
  }
  return fmt::format("{} s pass", run.seconds);
}

}  // namespace coverbake::app::inline simulation
