// The C interface: claims and damage.
#include "c/handles.hpp"

using namespace coverbake;
using namespace coverbake::c;

namespace {

/// The battle must not be locked, since the game may ask for new cover from inside `lost`.
void tell(std::span<const Claim> released, void (*lost)(void* user, uint64_t npc), void* user) {
  for (const Claim& claim : released)
    if (lost != nullptr) lost(user, static_cast<std::uint64_t>(claim.npc));
}

}  // namespace

coverbake_battle* coverbake_new_battle(const coverbake_world* world) {
  return world != nullptr ? new coverbake_battle(world->world) : nullptr;
}

void coverbake_free_battle(coverbake_battle* battle) { delete battle; }

void coverbake_set_battle_world(coverbake_battle* battle, const coverbake_world* world) {
  if (battle == nullptr || world == nullptr) return;
  World old = world->world;
  const std::unique_lock lock(battle->mutex);
  std::swap(old, battle->world);  // The old world is freed after the lock is, so that no query waits for that.
}

int coverbake_claim(coverbake_battle* battle, uint64_t npc, const coverbake_choice* choice) {
  if (battle == nullptr || choice == nullptr || choice->id == 0 || choice->body >= kMostBodies) return 0;
  const Point point{
      .id = PointId{choice->id}, .position = fromC(choice->position), .body = static_cast<std::uint8_t>(choice->body)};
  const std::shared_lock lock(battle->mutex);
  return battle->claims.claim(NpcId{npc}, battle->world, point) ? 1 : 0;
}

void coverbake_release(coverbake_battle* battle, uint64_t npc) {
  if (battle != nullptr) battle->claims.release(NpcId{npc});
}

uint64_t coverbake_held(const coverbake_battle* battle, uint64_t npc) {
  return battle != nullptr ? static_cast<std::uint64_t>(battle->claims.held(NpcId{npc})) : 0;
}

void coverbake_release_void(coverbake_battle* battle, const coverbake_box* boxes, size_t box_count,
                            void (*lost)(void* user, uint64_t npc), void* user) {
  if (battle == nullptr || isMissing(boxes, box_count)) return;
  Vector<Box> solids;
  std::shared_lock lock(battle->mutex);
  const auto released = battle->claims.releaseVoid(battle->world, &battle->damage, copy(boxes, box_count, solids));
  lock.unlock();
  tell(released, lost, user);
}

float coverbake_damage(coverbake_battle* battle, const char* object, float amount,
                       void (*lost)(void* user, uint64_t npc), void* user) {
  if (battle == nullptr || object == nullptr) return kInfinity;
  std::unique_lock lock(battle->mutex);
  std::vector<Claim> released;
  if (battle->damage.apply(battle->world, nameId(object), amount) == Damage::Outcome::destroyed)
    released = battle->claims.releaseVoid(battle->world, &battle->damage);
  const float health = battle->damage.health(battle->world, nameId(object));
  lock.unlock();
  tell(released, lost, user);
  return health;
}

void coverbake_repair(coverbake_battle* battle, const char* object) {
  if (battle == nullptr || object == nullptr) return;
  const std::unique_lock lock(battle->mutex);
  battle->damage.repair(nameId(object));
}

size_t coverbake_save_damage(coverbake_battle* battle, void* bytes, size_t capacity) {
  if (battle == nullptr) return 0;
  const std::shared_lock lock(battle->mutex);
  return writeBytes(battle->damage.save(), bytes, capacity);
}

int coverbake_load_damage(coverbake_battle* battle, const void* bytes, size_t size) {
  auto damage = Damage::load(asBytes(bytes, size));
  if (battle == nullptr || !damage) return 0;
  const std::unique_lock lock(battle->mutex);
  battle->damage = std::move(*damage);
  battle->claims.releaseVoid(battle->world, &battle->damage);
  return 1;
}
