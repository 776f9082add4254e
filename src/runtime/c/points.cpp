// The C interface: points and cover lines.
#include "c/handles.hpp"
#include "core/tiles.hpp"
#include "coverbake/slide.hpp"

using namespace coverbake;
using namespace coverbake::c;

coverbake_point c::toC(const World& world, const Point& point) {
  const auto number = [](auto id) { return static_cast<std::uint64_t>(id); };
  const Openness& open = point.openness;
  coverbake_point flat{.id = number(point.id),
                       .line = number(point.line),
                       .tags = point.tags,
                       .neighbours = {number(point.neighbours[0]), number(point.neighbours[1])},
                       .object = toC(world.name(point.object)),
                       .material = toC(world.name(point.material)),
                       .surface = toC(world.name(point.surface)),
                       .position = toC(point.position),
                       .facing = toC(point.facing),
                       .type = static_cast<std::uint32_t>(point.type),
                       .body = point.body,
                       .island = point.island,
                       .actions = point.actions,
                       .height = point.height,
                       .thickness = point.thickness,
                       .protection = point.protection,
                       .health = point.health,
                       .drop = point.drop,
                       .favour = point.favour,
                       .shelter = point.shelter,
                       .width = point.width,
                       .arc = {point.arc[0], point.arc[1]},
                       .openness = {open.left, open.right, open.standing, open.crouched}};
  for (std::size_t side = 0; side < point.muzzles.size(); ++side) {
    flat.muzzles[side] = toC(point.muzzles[side].value_or(Vec3{}));
    flat.sides |= point.muzzles[side] ? 1U << side : 0;
  }
  return flat;
}

namespace {

static_assert(COVERBAKE_PRONE == static_cast<int>(CoverType::prone));
static_assert(COVERBAKE_POP_UP == int{action::popUp} && COVERBAKE_DASH_RIGHT == int{action::dashRight});
static_assert(COVERBAKE_END_LEDGE == static_cast<int>(LineEndKind::ledge));
static_assert(sizeof(Vec3) == sizeof(coverbake_vec3));

std::optional<LinePlace> nearestOn(const WorldData& world, LineId id, Vec3 place, float radius, std::uint8_t body) {
  const Line* line = nullptr;
  forEachTile(world, body, place, radius + kPointOverhang, [&](TileIndex tile) {
    for (const SharedLine& each : world.tiles[tile]->lines)
      if (each->id == id) line = each.get();
  });
  if (line == nullptr) return std::nullopt;
  const LinePlace nearest = nearestPlace(*line, place);
  return distance(nearest.position, place) <= radius ? std::optional(nearest) : std::nullopt;
}

coverbake_line_place flatten(const LinePlace& place) {
  const Line& line = *place.line;
  const auto [left, right] = line.ends;
  return {.line = static_cast<std::uint64_t>(line.id),
          .next = {static_cast<std::uint64_t>(left.next), static_cast<std::uint64_t>(right.next)},
          .vertices = reinterpret_cast<const coverbake_vec3*>(line.vertices.data()),
          .heights = line.heights.data(),
          .vertex_count = line.vertices.size(),
          .position = toC(place.position),
          .facing = toC(place.facing),
          .along = place.along,
          .length = lengthOf(line),
          .height = place.height,
          .end = static_cast<std::uint32_t>(place.end.value_or(Side{COVERBAKE_NO_SIDE})),
          .type = static_cast<std::uint32_t>(line.type),
          .closed = line.closed,
          .end_kinds = {static_cast<std::uint32_t>(left.kind), static_cast<std::uint32_t>(right.kind)}};
}

bool isSearchable(Vec3 place, float radius, std::uint32_t body) {
  return inRange(place) && radius >= 0 && body < kMostBodies;
}

}  // namespace

const coverbake_point* coverbake_find_point(const coverbake_world* world, uint64_t id, coverbake_workspace* workspace) {
  const Point* point = world != nullptr && workspace != nullptr ? world->world.point(PointId{id}) : nullptr;
  return point != nullptr ? &(workspace->found = toC(world->world, *point)) : nullptr;
}

const coverbake_point* const* coverbake_points_within(const coverbake_world* world, coverbake_vec3 place, float radius,
                                                      uint32_t body, coverbake_workspace* workspace, size_t* count) {
  if (count == nullptr) return nullptr;
  *count = 0;
  const Vec3 center = fromC(place);
  if (world == nullptr || workspace == nullptr || !isSearchable(center, radius, body)) return nullptr;
  const WorldData& data = world->world.data();
  workspace->points.clear();
  forEachPoint(data, static_cast<std::uint8_t>(body), center, radius, [&](TileIndex tile, std::uint32_t index) {
    workspace->points.push_back(toC(world->world, data.tiles[tile]->points[index]));
  });
  workspace->pointers.clear();
  for (const coverbake_point& point : workspace->points) workspace->pointers.push_back(&point);
  std::ranges::sort(workspace->pointers, {}, [center](const coverbake_point* point) {
    return std::pair(distance(center, fromC(point->position)), point->id);
  });
  *count = workspace->pointers.size();
  return workspace->pointers.data();
}

const coverbake_line_place* coverbake_slide(const coverbake_world* world, coverbake_vec3 place, float radius,
                                            uint32_t body, uint64_t line, float leftward,
                                            coverbake_workspace* workspace) {
  if (world == nullptr || workspace == nullptr || !isSearchable(fromC(place), radius, body)) return nullptr;
  const auto index = static_cast<std::uint8_t>(body);
  const auto nearest = line == 0 ? nearestPlace(world->world, fromC(place), radius, index)
                                 : nearestOn(world->world.data(), LineId{line}, fromC(place), radius, index);
  if (!nearest) return nullptr;
  return &(workspace->place = flatten(leftward == 0 ? *nearest : moveAlong(*nearest, leftward)));
}
