#include "simulation/sim_world.hpp"

#include <fmt/core.h>

#include "core/world_data.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline simulation {
namespace {

std::set<std::string> objectsOf(const Level& level) {
  std::set<std::string> objects;
  for (const Mesh& mesh : level.meshes) objects.insert(mesh.object);
  return objects;
}

}  // namespace

SimWorld::SimWorld(Level level, const Settings& settings, int threads)
    : objects_(objectsOf(level)),
      live_(std::move(level), settings, {}, {.threads = threads}),
      world_(live_.snapshot()) {}

void SimWorld::requireObject(const std::string& object) const {
  if (objects_.contains(object)) return;
  const std::vector<std::string> known(objects_.begin(), objects_.end());
  const std::string_view near = nearestWord(object, known);
  throw Failure(Failure::Blame::settings,
                {"no-such-object", fmt::format("the level has no object named \"{}\"", object),
                 near.empty() ? "check its name, and that no earlier event removed it"
                              : fmt::format("did you mean \"{}\"?", near)});
}

void SimWorld::adopt(std::future<World> change) {
  world_ = change.get();
  ++revision_;
  claims.releaseVoid(world_, &damage_);
}

void SimWorld::add(Mesh mesh) {
  std::string object = mesh.object;
  adopt(live_.add(std::move(mesh)));
  objects_.insert(std::move(object));
}

void SimWorld::move(const std::string& object, Vec3 by) {
  requireObject(object);
  adopt(live_.move(object, by));
}

void SimWorld::remove(const std::string& object) {
  requireObject(object);
  damage_.repair(nameId(object));  // The live level forgets it, and another of that name would start whole.
  adopt(live_.remove(object));
  objects_.erase(object);
}

Damage::Outcome SimWorld::hit(const std::string& object, float amount) {
  requireObject(object);
  ++hits_;
  const Damage::Outcome outcome = damage_.apply(world_, nameId(object), amount);
  if (outcome == Damage::Outcome::destroyed) remove(object);
  return outcome;
}

std::vector<Vec3> SimWorld::eyes() const {
  std::vector<Vec3> eyes;
  eyes.reserve(threats.size());
  for (const auto& [name, eye] : threats) eyes.push_back(eye);
  return eyes;
}

World SimWorld::damagedWorld() const {
  auto data = std::make_shared<WorldData>(world_.data());
  auto catalogue = std::make_shared<Catalogue>(*data->catalogue);
  for (Object& object : catalogue->objects) object.health = damage_.health(world_, object.name);
  data->catalogue = std::move(catalogue);
  for (auto& tile : data->tiles) {
    std::shared_ptr<Tile> copy;
    for (std::size_t i = 0; i < tile->points.size(); ++i) {
      const Condition now = damage_.condition(tile->points[i]);
      if (now.health == tile->points[i].health && now.protection == tile->points[i].protection) continue;
      if (!copy) copy = std::make_shared<Tile>(*tile);
      copy->points[i].health = now.health;
      copy->points[i].protection = now.protection;
    }
    if (copy) tile = std::move(copy);
  }
  return World(std::move(data));
}

}  // namespace coverbake::app::inline simulation
