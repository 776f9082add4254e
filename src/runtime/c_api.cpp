// The C interface, as a thin layer over the C++ one.
#include <bit>
#include <cstring>
#include <mutex>

#include "coverbake/claims.hpp"
#include "coverbake/coverbake.h"
#include "coverbake/damage.hpp"

using namespace coverbake;

struct coverbake_world {
  World world;
};

struct coverbake_workspace {
  Workspace workspace;
  std::vector<Vec3> threats;
  std::vector<Box> boxes;
  std::vector<Capsule> capsules;
  std::vector<coverbake_vec3> corners;
  std::vector<coverbake_crossing> crossings;
};

struct coverbake_battle {
  World world;
  Claims claims;
  std::shared_mutex damageMutex;
  Damage damage;
};

namespace {

constexpr std::uint32_t kMostBodies = 256;

static_assert(COVERBAKE_RETREAT == static_cast<int>(Tactic::retreat));
static_assert(COVERBAKE_LINK == static_cast<int>(Crossing::Kind::link));

Vec3 fromC(coverbake_vec3 v) { return {v.x, v.y, v.z}; }
coverbake_vec3 toC(Vec3 v) { return {v.x, v.y, v.z}; }

/// Names and status words are all stored with a terminator.
const char* toC(std::string_view text) { return text.empty() ? "" : text.data(); }

/// For types that are laid out alike.
template <class To, class From>
std::span<const To> copy(const From* items, std::size_t count, std::vector<To>& into) {
  into.clear();
  for (std::size_t i = 0; items != nullptr && i < count; ++i) into.push_back(std::bit_cast<To>(items[i]));
  return into;
}

Obstacles fromC(const coverbake_obstacles& obstacles, coverbake_workspace& workspace) {
  return {copy(obstacles.boxes, obstacles.box_count, workspace.boxes),
          copy(obstacles.capsules, obstacles.capsule_count, workspace.capsules)};
}

coverbake_choice toC(const World& world, const Choice& choice) {
  const Point& point = *choice.point;
  return {.id = static_cast<std::uint64_t>(point.id),
          .position = toC(point.position),
          .facing = toC(point.facing),
          .muzzle = toC(choice.side ? point.muzzle(*choice.side).value_or(Vec3{}) : Vec3{}),
          .action = choice.action,
          .actions = point.actions,
          .target = static_cast<std::uint32_t>(choice.target),
          .tags = point.tags,
          .high = point.type == CoverType::high ? 1U : 0U,
          .body = point.body,
          .score = choice.score,
          .path_length = choice.pathLength,
          .protection = choice.protection,
          .health = choice.health,
          .object = toC(world.name(point.object))};
}

template <class Source>
coverbake_world* load(const Source& source, const coverbake_bounds* region, char* error, std::size_t errorSize) {
  auto world = World::load(source, region != nullptr ? std::optional(std::bit_cast<Bounds>(*region)) : std::nullopt);
  if (error != nullptr && errorSize > 0) error[world.error().message.copy(error, errorSize - 1)] = '\0';
  return world ? new coverbake_world{*world} : nullptr;
}

std::span<const std::byte> asBytes(const void* bytes, std::size_t size) {
  return {static_cast<const std::byte*>(bytes), bytes != nullptr ? size : 0};
}

Answer ask(const World& world, const coverbake_cover_query& asked, coverbake_workspace& workspace, std::size_t count) {
  if (asked.tactic > COVERBAKE_RETREAT || asked.body >= kMostBodies) return {};
  CoverQuery query = makeQuery(static_cast<Tactic>(asked.tactic), fromC(asked.from),
                               copy(asked.threats, asked.threat_count, workspace.threats));
  query.body = static_cast<std::uint8_t>(asked.body);
  query.count = count;
  if (asked.radius != 0) query.radius = asked.radius;
  if (asked.center != nullptr) query.center = fromC(*asked.center);
  query.needs.shot |= asked.need_shot != 0;
  query.needs.minProtection = asked.min_protection;
  query.npc = NpcId{asked.npc};
  query.obstacles = fromC(asked.obstacles, workspace);
  if (asked.blocked != nullptr)
    query.blocked = [&asked](Vec3 from, Vec3 to) {
      const std::array ends{toC(from), toC(to)};
      return asked.blocked(asked.user, &ends[0], &ends[1]) != 0;
    };
  std::shared_lock<std::shared_mutex> lock;
  if (asked.battle != nullptr) {
    lock = std::shared_lock(asked.battle->damageMutex);
    query.claims = &asked.battle->claims;
    query.damage = &asked.battle->damage;
  }
  return findCover(world, query, workspace.workspace);
}

}  // namespace

coverbake_world* coverbake_load_file(const char* file, const coverbake_bounds* region, char* error, size_t error_size) {
  const std::string_view name = file != nullptr ? file : "";
  return load(std::filesystem::path(std::u8string(name.begin(), name.end())), region, error, error_size);
}

coverbake_world* coverbake_load_memory(const void* bytes, size_t size, const coverbake_bounds* region, char* error,
                                       size_t error_size) {
  return load(asBytes(bytes, size), region, error, error_size);
}

void coverbake_free_world(coverbake_world* world) { delete world; }

int coverbake_find_body(const coverbake_world* world, const char* name) {
  if (world == nullptr || name == nullptr) return -1;
  const auto bodies = world->world.bodies();
  const auto found = std::find_if(bodies.begin(), bodies.end(), [name](const Body& body) { return body.name == name; });
  return found == bodies.end() ? -1 : static_cast<int>(found - bodies.begin());
}

coverbake_workspace* coverbake_new_workspace() { return new coverbake_workspace; }

void coverbake_free_workspace(coverbake_workspace* workspace) { delete workspace; }

size_t coverbake_find_cover(const coverbake_world* world, const coverbake_cover_query* query,
                            coverbake_workspace* workspace, coverbake_choice* choices, size_t capacity,
                            const char** status) {
  const bool whole = world != nullptr && query != nullptr && workspace != nullptr && choices != nullptr;
  const Answer answer = whole ? ask(world->world, *query, *workspace, capacity) : Answer{};
  for (std::size_t i = 0; whole && i < answer.choices.size(); ++i) choices[i] = toC(world->world, answer.choices[i]);
  if (status != nullptr) *status = toC(toString(answer.status));
  return answer.choices.size();
}

int coverbake_find_path(const coverbake_world* world, const coverbake_path_query* query, coverbake_workspace* workspace,
                        coverbake_path* path) {
  if (path != nullptr) *path = {toC(toString(PathStatus::invalid))};
  if (world == nullptr || query == nullptr || workspace == nullptr || query->body >= kMostBodies) return 0;
  const PathQuery asked{fromC(query->from), fromC(query->to), static_cast<std::uint8_t>(query->body), query->dig != 0,
                        fromC(query->obstacles, *workspace)};
  const Path found = findPath(world->world, asked, workspace->workspace);
  const auto corners = copy(found.corners.data(), found.corners.size(), workspace->corners);
  auto& crossings = workspace->crossings;
  crossings.clear();
  for (const Crossing& each : found.crossings)
    crossings.push_back({static_cast<std::uint32_t>(each.kind), static_cast<std::uint32_t>(each.corner),
                         toC(each.enter), toC(each.exit), toC(world->world.name(each.object))});
  if (path != nullptr)
    *path = {
        toC(toString(found.status)), found.length, corners.data(), corners.size(), crossings.data(), crossings.size()};
  return found.reached() ? 1 : 0;
}

coverbake_battle* coverbake_new_battle(const coverbake_world* world) {
  return world != nullptr ? new coverbake_battle{world->world} : nullptr;
}

void coverbake_free_battle(coverbake_battle* battle) { delete battle; }

int coverbake_claim(coverbake_battle* battle, uint64_t npc, const coverbake_choice* choice) {
  if (battle == nullptr || choice == nullptr || choice->body >= kMostBodies) return 0;
  const Point point{
      .id = PointId{choice->id}, .position = fromC(choice->position), .body = static_cast<std::uint8_t>(choice->body)};
  return battle->claims.claim(NpcId{npc}, battle->world, point) ? 1 : 0;
}

void coverbake_release(coverbake_battle* battle, uint64_t npc) {
  if (battle != nullptr) battle->claims.release(NpcId{npc});
}

float coverbake_damage(coverbake_battle* battle, const char* object, float amount,
                       void (*lost)(void* user, uint64_t npc), void* user) {
  if (battle == nullptr || object == nullptr) return kInfinity;
  std::unique_lock lock(battle->damageMutex);
  std::vector<Claim> released;
  if (battle->damage.apply(battle->world, nameId(object), amount) == Damage::Outcome::destroyed)
    released = battle->claims.releaseVoid(battle->world, &battle->damage);
  const float health = battle->damage.health(battle->world, nameId(object));
  lock.unlock();  // The game may ask for new cover from inside `lost`.
  for (const Claim& claim : released)
    if (lost != nullptr) lost(user, static_cast<std::uint64_t>(claim.npc));
  return health;
}

size_t coverbake_save_damage(coverbake_battle* battle, void* bytes, size_t capacity) {
  if (battle == nullptr) return 0;
  const std::shared_lock lock(battle->damageMutex);
  const std::vector<std::byte> saved = battle->damage.save();
  if (bytes != nullptr && saved.size() <= capacity) std::memcpy(bytes, saved.data(), saved.size());
  return saved.size();
}

int coverbake_load_damage(coverbake_battle* battle, const void* bytes, size_t size) {
  auto damage = Damage::load(asBytes(bytes, size));
  if (battle == nullptr || !damage) return 0;
  const std::unique_lock lock(battle->damageMutex);
  battle->damage = std::move(*damage);
  battle->claims.releaseVoid(battle->world, &battle->damage);
  return 1;
}
