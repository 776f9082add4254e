// The ways out of a tile's polygons that are not portals: links, and the seams between sub-levels.
#include "core/geometry.hpp"
#include "core/nav_rules.hpp"
#include "runtime/graph.hpp"
#include "sight/line_of_sight.hpp"

namespace coverbake::runtime {
namespace {

constexpr float kSeamSpacing = 1;  // Metres between the crossings of a seam.

/// A stretch of edge is sampled at this spacing for the polygons at its two ends. Both are in metres.
constexpr float kStretchSpacing = 0.25F;
constexpr float kLongestJump = 4;  // A search picks one place on each jump, so a wide link becomes several.

/// Metres by which a navmesh may end short of its floor's edge, besides the body's radius.
constexpr float kEdgeSlack = 0.35F;

/// Whether a body can step from one place to the other: there is floor all the way, and nothing across it but
/// these doors.
bool canStep(const WorldData& world, const Body& body, Vec3 from, Vec3 to, std::array<NameId, 2> doors) {
  constexpr int kFloorProbes = 5;
  Effort unlimited;
  LineOfSight sight(world, {.openDoors = doors}, {}, unlimited);
  const Vec3 step = kUp * body.climb;
  for (int probe = 1; probe <= kFloorProbes; ++probe) {
    const Vec3 place = mix(from, to, static_cast<float>(probe) / (kFloorProbes + 1));
    if (sight.test(place + step, place - step) == Visibility::clear) return false;
  }
  for (const Vec3 rise : {step, kUp * (body.height / 2), kUp * (body.height - body.radius)})
    if (sight.test(from + rise, to + rise) == Visibility::blocked) return false;
  return true;
}

}  // namespace

const TileGraph& Graph::tileWithJumps(TileIndex index) {
  if (tile(index).jumpsKnown) return *tiles_[index];
  TileGraph& graph = *tiles_[index];
  graph.jumps.clear();
  addLinks(index, graph);
  if (world().joined) addSeams(index, graph);
  std::ranges::sort(graph.jumps, {}, [](const Jump& jump) {
    return std::tuple(jump.from.polygon, jump.to.polygon, jump.cost, jump.from.position.x, jump.from.position.z);
  });
  std::ranges::sort(graph.cutOff);
  graph.jumpsKnown = true;
  return graph;
}

void Graph::addLinks(TileIndex index, TileGraph& graph) {
  const std::uint8_t body = world().tiles[index]->body;
  const Vec3 middle = cornerOf(world().tiles[index]->coord) + Vec3{kTileSize, 0, kTileSize} / 2;
  const float reach = kTileSize / 2 + snapReach(world().bodies[body]);
  const auto add = [&](const Link& link, Vec3 start, Vec3 end) {
    if (std::max(std::abs(start.x - middle.x), std::abs(start.z - middle.z)) > reach) return;
    const auto from = snap(body, start, {});
    if (!from || from->polygon.tile != index) return;
    if (const auto to = snap(body, end, {}))
      graph.jumps.push_back({*from, *to, distance(from->position, to->position) + link.cost, &link});
    else if (isUnloaded(world(), body, tileAt(end)))
      graph.cutOff.push_back(from->polygon.index);
  };
  for (const Link& link : world().links) {
    add(link, link.from, link.to);
    if (!link.oneWay) add(link, link.to, link.from);
  }
  for (const Link& link : world().tiles[index]->links) addStretch(index, link, graph);
}

// Adds a jump for each run of the link that leads from one polygon to one other.
void Graph::addStretch(TileIndex index, const Link& link, TileGraph& graph) {
  const std::uint8_t body = world().tiles[index]->body;
  const auto groundAt = [&](Vec3 end) {
    const auto place = snap(body, end, {});
    return place && isOnNavmesh(world().bodies[body], place->position - end) ? place : std::nullopt;
  };
  const int gaps = std::max(1, static_cast<int>(std::ceil(2 * length(link.halfWidth) / kStretchSpacing)));
  bool inRun = false;
  for (int sample = 0; sample <= gaps; ++sample) {
    const Vec3 aside = link.halfWidth * (2 * static_cast<float>(sample) / static_cast<float>(gaps) - 1);
    const auto from = groundAt(link.from + aside);
    const bool leaves = from && from->polygon.tile == index;
    const auto to = leaves ? groundAt(link.to + aside) : std::nullopt;
    if (leaves && !to && isUnloaded(world(), body, tileAt(link.to + aside)))
      graph.cutOff.push_back(from->polygon.index);
    if (!leaves || !to) {
      inRun = false;
      continue;
    }
    Jump* run = std::exchange(inRun, true) ? &graph.jumps.back() : nullptr;
    if (run != nullptr && run->from.polygon == from->polygon && run->to.polygon == to->polygon &&
        length(run->fromAlong) < kLongestJump) {
      run->fromAlong = from->position - run->from.position;
      run->toAlong = to->position - run->to.position;
    } else {
      graph.jumps.push_back({*from, *to, distance(from->position, to->position) + link.cost, &link});
    }
  }
}

// Each sub-level's navmesh keeps a body's radius from the edge of its own floor, so two that meet leave a gap.
void Graph::addSeams(TileIndex index, TileGraph& graph) {
  for (std::size_t i = 0; i < graph.shapes.size(); ++i) {
    const PolygonId id{index, static_cast<std::uint16_t>(i)};
    const std::span<const Vec3> corners = graph.shapes[i].outline();
    for (std::size_t side = 0; side < corners.size() && polygon(id).area != Area::diggable; ++side) {
      if (polygon(id).neighbours[side] != NavPolygon::kNone) continue;
      const Vec3 from = corners[side];
      const Vec3 to = corners[(side + 1) % corners.size()];
      const float crossings = std::ceil(flatDistance(from, to) / kSeamSpacing);
      for (int crossing = 0; crossing < static_cast<int>(crossings); ++crossing) {
        const Vec3 edge = mix(from, to, (static_cast<float>(crossing) + 0.5F) / crossings);
        addSeamAt({id, onGround(id, edge)}, -leftOf(normalized(flat(to - from))), graph);
      }
    }
  }
}

void Graph::addSeamAt(const Place& edge, Vec3 outward, TileGraph& graph) {
  const std::uint8_t body = world().tiles[edge.polygon.tile]->body;
  const Body& size = world().bodies[body];
  const float widest = std::min(2 * (size.radius + kEdgeSlack), kTileSize);
  const Vec3 reach{widest, size.climb, widest};
  std::optional<Jump> best;
  forEachPolygon(body, {edge.position - reach, edge.position + reach}, [&](PolygonId id) {
    if (polygon(id).subLevel == polygon(edge.polygon).subLevel || polygon(id).area == Area::diggable) return;
    const Place landing = nearestOn(id, edge.position);
    const Vec3 step = landing.position - edge.position;
    if (length(flat(step)) <= widest && std::abs(step.y) <= size.climb && dot(step, outward) >= 0 &&
        (!best || length(step) < best->cost))
      best = Jump{edge, landing, length(step)};
  });
  if (!best) return;
  const std::array doors{polygon(edge.polygon).object, polygon(best->to.polygon).object};
  if (canStep(world(), size, edge.position, best->to.position, doors)) graph.jumps.push_back(*best);
}

}  // namespace coverbake::runtime
