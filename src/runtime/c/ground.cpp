// The C interface: situations, and the calls about sight, paths and the ground that they are asked in.
#include "coverbake/ground.hpp"

#include "c/handles.hpp"
#include "coverbake/draw.hpp"
#include "coverbake/sight.hpp"

using namespace coverbake;
using namespace coverbake::c;

namespace {

bool lacksName(const char* const* names, std::size_t count) {
  return isMissing(names, count) || std::ranges::count(std::span(names, count), nullptr) > 0;
}

std::span<const NameId> idsOf(const char* const* names, std::size_t count, Vector<NameId>& ids) {
  ids.clear();
  for (const char* name : std::span(names, count)) ids.push_back(nameId(name));
  return ids;
}

}  // namespace

std::optional<coverbake_situation> c::readSituation(const coverbake_situation* given) {
  coverbake_situation situation;
  coverbake_default_situation(&situation, sizeof situation);
  if (!readSized(given, situation) || situation.body >= kMostBodies) return std::nullopt;
  const coverbake_obstacles& solids = situation.obstacles;
  if (isMissing(situation.threats, situation.threat_count) || isMissing(solids.boxes, solids.box_count) ||
      isMissing(solids.capsules, solids.capsule_count) || isMissing(situation.dangers, situation.danger_count) ||
      isMissing(situation.locked_links, situation.locked_link_count) ||
      lacksName(situation.locked_doors, situation.locked_door_count) ||
      lacksName(situation.open_doors, situation.open_door_count))
    return std::nullopt;
  return situation;
}

PathQuery c::fromC(const coverbake_situation& situation, SituationMemory& memory,
                   const coverbake_workspace& workspace) {
  memory.eyes.clear();
  memory.details.clear();
  for (const coverbake_threat& threat : std::span(situation.threats, situation.threat_count)) {
    memory.eyes.push_back(fromC(threat.eye));
    memory.details.push_back({threat.weight, threat.doubt});
  }
  memory.links.clear();
  for (const coverbake_link& link : std::span(situation.locked_links, situation.locked_link_count))
    memory.links.push_back({fromC(link.from), fromC(link.to), link.cost, link.one_way != 0});
  const coverbake_obstacles& solids = situation.obstacles;
  return {.from = fromC(situation.from),
          .body = static_cast<std::uint8_t>(situation.body),
          .dig = situation.dig != 0,
          .obstacles = {copy(solids.boxes, solids.box_count, memory.boxes),
                        copy(solids.capsules, solids.capsule_count, memory.capsules),
                        copy(situation.dangers, situation.danger_count, memory.dangers),
                        idsOf(situation.locked_doors, situation.locked_door_count, memory.lockedDoors), memory.links,
                        situation.boxes_hide != 0,
                        idsOf(situation.open_doors, situation.open_door_count, memory.openDoors)},
          .threats = memory.eyes,
          .threatDetails = memory.details,
          .sightCost = situation.sight_cost,
          .limit = {situation.max_steps, &workspace.cancelled}};
}

namespace {

static_assert(COVERBAKE_LINK == static_cast<int>(Crossing::Kind::link));
static_assert(COVERBAKE_DRAW_OCCLUDERS == static_cast<int>(DrawLayer::occluder));
static_assert(COVERBAKE_INVALID == static_cast<int>(Visibility::invalid));

constexpr coverbake_route kInvalidRoute{{"invalid"}};

const coverbake_route* keep(const Path& path, RouteMemory& memory) {
  copy(path.corners.data(), path.corners.size(), memory.corners);
  memory.crossings.clear();
  memory.links.clear();
  for (const Crossing& each : path.crossings) {
    const std::string_view object = memory.world ? memory.world->name(each.object) : "";
    memory.crossings.push_back({static_cast<std::uint32_t>(each.kind), static_cast<std::uint32_t>(each.corner),
                                toC(each.enter), toC(each.exit),
                                each.link != nullptr ? each.link->kind.c_str() : toC(object)});
    memory.links.push_back(each.link != nullptr ? toC(*each.link) : coverbake_link{});
  }
  memory.route = {{toC(toString(path.status)), path.length, memory.corners.data(), memory.corners.size(),
                   memory.crossings.data(), memory.crossings.size()},
                  path.exposed,
                  path.reached(),
                  path.limited,
                  path.steps,
                  memory.links.data()};
  return &memory.route;
}

template <class Ask>
const char* walk(const coverbake_world* world, const coverbake_situation* given, coverbake_workspace* workspace,
                 coverbake_vec3* end, const Ask& ask) {
  const auto situation = readSituation(given);
  if (world == nullptr || !situation || workspace == nullptr) return kInvalidRoute.path.status;
  const Walk walked = ask(fromC(*situation, workspace->situation, *workspace));
  if (end != nullptr) *end = toC(walked.end);
  return toC(toString(walked.status));
}

}  // namespace

void coverbake_default_situation(coverbake_situation* situation, size_t size) {
  writeSized<coverbake_situation>({.boxes_hide = Obstacles{}.boxesHide, .sight_cost = kSightCost}, situation, size);
}

uint32_t coverbake_test_sight(const coverbake_world* world, const coverbake_situation* situation, coverbake_vec3 from,
                              coverbake_vec3 to) {
  if (world == nullptr) return COVERBAKE_INVALID;
  SightQuery query{fromC(from), fromC(to)};
  if (situation == nullptr) return static_cast<std::uint32_t>(testSight(world->world, query));
  const auto around = readSituation(situation);
  if (!around) return COVERBAKE_INVALID;
  // There is no workspace to copy the boxes into, and they are laid out alike.
  static_assert(sizeof(Box) == sizeof(coverbake_box));
  if (around->boxes_hide != 0)
    query.boxes = std::span(reinterpret_cast<const Box*>(around->obstacles.boxes), around->obstacles.box_count);
  // For the same reason, the doors' ids are kept on the stack, unless there are very many.
  constexpr std::size_t kDoorsOnStack = 256;
  std::array<NameId, kDoorsOnStack> few;
  Vector<NameId> many(around->open_door_count > few.size() ? around->open_door_count : 0);
  const std::span<NameId> doors = many.empty() ? std::span(few).first(around->open_door_count) : std::span(many);
  std::ranges::transform(std::span(around->open_doors, around->open_door_count), doors.begin(), nameId);
  query.openDoors = doors;
  const BattleReader battle(around->battle);
  query.damage = battle.damage();
  query.limit = {around->max_steps};
  return static_cast<std::uint32_t>(testSight(world->world, query));
}

const coverbake_route* coverbake_find_route(const coverbake_world* world, const coverbake_situation* situation,
                                            coverbake_vec3 to, coverbake_workspace* workspace) {
  const auto around = readSituation(situation);
  if (world == nullptr || !around || workspace == nullptr) return &kInvalidRoute;
  const BattleReader battle(around->battle);
  PathQuery query = fromC(*around, workspace->situation, *workspace);
  query.to = fromC(to);
  query.damage = battle.damage();
  workspace->routed.world = world->world;
  return keep(findPath(world->world, query, workspace->workspace), workspace->routed);
}

const coverbake_route* coverbake_resume_route(coverbake_workspace* workspace, uint32_t max_steps) {
  if (workspace == nullptr) return &kInvalidRoute;
  return keep(resumePath(workspace->workspace, {max_steps, &workspace->cancelled}), workspace->routed);
}

int coverbake_nearest_ground(const coverbake_world* world, coverbake_vec3 place, float radius, uint32_t body,
                             coverbake_workspace* workspace, coverbake_vec3* ground) {
  if (world == nullptr || workspace == nullptr || body >= kMostBodies) return 0;
  const auto nearest =
      nearestGround(world->world, fromC(place), radius, workspace->workspace, static_cast<std::uint8_t>(body));
  if (nearest && ground != nullptr) *ground = toC(*nearest);
  return nearest ? 1 : 0;
}

const char* coverbake_walk_straight(const coverbake_world* world, const coverbake_situation* situation,
                                    coverbake_vec3 to, coverbake_workspace* workspace, coverbake_vec3* end) {
  return walk(world, situation, workspace, end, [&](PathQuery query) {
    query.to = fromC(to);
    return walkStraight(world->world, query, workspace->workspace);
  });
}

const char* coverbake_random_reachable(const coverbake_world* world, const coverbake_situation* situation, float metres,
                                       uint64_t seed, coverbake_workspace* workspace, coverbake_vec3* end) {
  return walk(world, situation, workspace, end, [&](const PathQuery& query) {
    return randomReachable(world->world, query, metres, seed, workspace->workspace);
  });
}

void coverbake_draw(const coverbake_world* world, coverbake_vec3 center, float radius, uint32_t body, uint32_t layers,
                    void (*line)(void* user, const coverbake_vec3* from, const coverbake_vec3* to, uint32_t layer,
                                 uint32_t color),
                    void* user) {
  if (world == nullptr || line == nullptr || body >= kMostBodies) return;
  DrawQuery query{fromC(center), radius, static_cast<std::uint8_t>(body)};
  if (layers != 0) query.layers = layers;
  draw(world->world, query, [line, user](Vec3 from, Vec3 to, DrawLayer layer, std::uint32_t color) {
    const std::array ends{toC(from), toC(to)};
    line(user, &ends[0], &ends[1], static_cast<std::uint32_t>(layer), color);
  });
}
