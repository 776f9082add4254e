#include "simulation/simulation.hpp"

#include <fmt/core.h>

#include "support/options.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline simulation {
namespace {

constexpr double kTick = 0.1;  // Seconds.

}  // namespace

Simulation::Simulation(Level level, const Settings& settings, int threads, std::span<const Vec3> threats)
    : stage_(std::move(level), settings, threads) {
  for (const Vec3 eye : threats) stage_.threats.emplace_back("", eye);
}

std::string Simulation::play(const Event& event) {
  std::string outcome = std::visit([&](const auto& what) { return apply(event.name, what); }, event.what);
  if (!std::holds_alternative<event::Run>(event.what)) stage_.story.push_back({stage_.time, {}, outcome});
  return outcome;
}

Vec3* Simulation::findThreat(const std::string& name) {
  for (auto& [known, eye] : stage_.threats)
    if (known == name) return &eye;
  return nullptr;
}

std::string Simulation::apply(const std::string& name, const event::AddBox& added) {
  Mesh mesh = boxMesh(name, added.material, added.box);
  mesh.health = added.health;
  stage_.add(std::move(mesh));
  return fmt::format("{} appears at {}", printable(name), toText(added.box.center));
}

std::string Simulation::apply(const std::string& name, const event::Move& move) {
  if (Vec3* eye = findThreat(name))
    *eye = *eye + move.by;
  else
    stage_.move(name, move.by);
  return fmt::format("{} moves by {}", printable(name), toText(move.by));
}

std::string Simulation::apply(const std::string& name, const event::Hit& hit) {
  if (stage_.hit(name, hit.amount) == Damage::Outcome::destroyed) return printable(name) + " is destroyed";
  const float health = stage_.damage().health(stage_.world(), nameId(name));
  return std::isinf(health) ? printable(name) + " is hit, but has no health to lose"
                            : fmt::format("{} is hit, and has {} health left", printable(name), health);
}

std::string Simulation::apply(const std::string& name, const event::Remove& /*remove*/) {
  if (std::erase_if(stage_.threats, [&](const auto& threat) { return threat.first == name; }) == 0) stage_.remove(name);
  return printable(name) + " is removed";
}

std::string Simulation::apply(const std::string& name, const event::Threat& threat) {
  if (Vec3* eye = findThreat(name))
    *eye = threat.eye;
  else
    stage_.threats.emplace_back(name, threat.eye);
  return fmt::format("{} threatens from {}", printable(name), toText(threat.eye));
}

std::string Simulation::apply(const std::string& name, const event::Npc& npc) {
  if (std::ranges::count(actors_, name, &Actor::name) != 0)
    throw wrongOption(fmt::format("there is an NPC named \"{}\" already", name), "give each its own name");
  actors_.emplace_back(stage_, name, NpcId{actors_.size() + 1}, npc);
  return fmt::format("{} enters at {}", printable(name), toText(npc.at));
}

std::string Simulation::apply(const std::string& /*name*/, const event::Run& run) {
  const double start = stage_.time;
  const int ticks = static_cast<int>(std::ceil(run.seconds / kTick - 1e-3));
  std::vector<Capsule> standing;
  for (int tick = 1; tick <= ticks; ++tick) {
    standing.clear();
    for (const Actor& actor : actors_)
      if (const auto capsule = actor.standing()) standing.push_back(*capsule);
    for (Actor& actor : actors_) actor.step(run.seconds / static_cast<float>(ticks), standing);
    stage_.time = start + static_cast<double>(run.seconds) * tick / ticks;
  }
  return fmt::format("{} s pass", run.seconds);
}

}  // namespace coverbake::app::inline simulation
