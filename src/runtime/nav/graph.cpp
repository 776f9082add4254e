// Works out each tile's polygons and portals, and keeps them from one snapshot of a world to the next.
#include "runtime/graph.hpp"

#include "core/geometry.hpp"
#include "core/nav_rules.hpp"

namespace coverbake::runtime {
namespace {

constexpr std::size_t kMaxPortalsKept = std::size_t{1} << 20U;  // With their polygons, these take about 64 MB.

/// No bake gives a tile this many. The cap keeps a damaged file from filling memory.
constexpr std::size_t kMaxPortalsInTile = std::size_t{1} << 18U;

TileCoord across(TileCoord coord, std::size_t border) {
  constexpr std::array<TileCoord, 4> kSteps{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};
  return {coord.x + kSteps[border].x, coord.z + kSteps[border].z};
}

void findNeighbours(const WorldData& world, TileIndex index, TileGraph& graph) {
  const Tile& tile = *world.tiles[index];
  for (std::size_t border = 0; border < Portal::kInside; ++border)
    graph.tiles[border] = findTile(world, tile.body, across(tile.coord, border)).value_or(TileGraph::kNoTile);
  graph.tiles[Portal::kInside] = index;
}

void findShapes(const Tile& tile, TileGraph& graph) {
  graph.shapes.reserve(tile.nav.polygons.size());
  graph.bounds.reserve(tile.nav.polygons.size());
  for (const NavPolygon& polygon : tile.nav.polygons) {
    PolygonShape& shape = graph.shapes.emplace_back();
    Bounds& bounds = graph.bounds.emplace_back();
    shape.cornerCount = static_cast<std::size_t>(polygon.cornerCount());
    for (std::size_t i = 0; i < shape.cornerCount; ++i)
      bounds.add(shape.corners[i] = worldVertex(tile, polygon.corners[i]));
    for (std::size_t i = 0; i < polygon.detailVertexCount; ++i)
      bounds.add({bounds.min.x, tile.nav.detailVertices[polygon.firstDetailVertex + i].y, bounds.min.z});
  }
}

/// A whole side of a polygon, as a portal into `into`.
Portal sideOf(const Tile& tile, const NavPolygon& polygon, int side, std::uint16_t into) {
  return {worldVertex(tile, polygon.corners[(side + 1) % polygon.cornerCount()]),
          worldVertex(tile, polygon.corners[side]), into, Portal::kInside, static_cast<std::uint8_t>(side)};
}

/// The sides of the next tile's polygons that face `border`.
Vector<Portal> sidesFacing(const Tile& next, std::size_t border) {
  Vector<Portal> sides;
  for (std::size_t index = 0; index < next.nav.polygons.size(); ++index) {
    const NavPolygon& polygon = next.nav.polygons[index];
    for (int side = 0; side < NavPolygon::kMaxCorners; ++side)
      if (polygon.neighbours[side] == NavPolygon::kPortal + (border + 2) % 4 && side < polygon.cornerCount())
        sides.push_back(sideOf(next, polygon, side, static_cast<std::uint16_t>(index)));
  }
  return sides;
}

/// The stretch that two sides on a tile's border share, if a body can cross it.
std::optional<Portal> overlap(const Portal& own, const Portal& other, std::size_t border, float climb) {
  const Vec3 left = nearestFromAbove(own.right, own.left, other.right);
  const Vec3 right = nearestFromAbove(own.right, own.left, other.left);
  const auto stepAt = [&](Vec3 end) { return nearestFromAbove(other.right, other.left, end).y - end.y; };
  if (left == right || !portalsJoin(flatDistance(left, right), stepAt(left), stepAt(right), climb)) return std::nullopt;
  return Portal{left, right, other.polygon, static_cast<std::uint8_t>(border), own.side, other.side};
}

void findPortals(const WorldData& world, const Tile& tile, TileGraph& graph) {
  std::array<Vector<Portal>, Portal::kInside> facing;
  for (std::size_t border = 0; border < facing.size(); ++border)
    if (graph.tiles[border] != TileGraph::kNoTile)
      facing[border] = sidesFacing(*world.tiles[graph.tiles[border]], border);

  for (const NavPolygon& polygon : tile.nav.polygons) {
    const auto self = static_cast<std::uint16_t>(graph.firstPortal.size());
    graph.firstPortal.push_back(static_cast<std::uint32_t>(graph.portals.size()));
    for (int side = 0; side < polygon.cornerCount() && graph.portals.size() < kMaxPortalsInTile; ++side) {
      const std::uint16_t neighbour = polygon.neighbours[side];
      if (neighbour == NavPolygon::kNone) continue;
      Portal own = sideOf(tile, polygon, side, neighbour);
      if (neighbour < NavPolygon::kPortal) {
        // The neighbour runs along the same side the other way, and so starts it at this side's end.
        const auto& corners = tile.nav.polygons[neighbour].corners;
        const std::uint16_t end = polygon.corners[(side + 1) % polygon.cornerCount()];
        own.farSide = static_cast<std::uint8_t>(std::ranges::find(corners, end) - corners.begin());
        graph.portals.push_back(own);
        continue;
      }
      const std::size_t border = neighbour - NavPolygon::kPortal;
      if (isUnloaded(world, tile.body, across(tile.coord, border))) graph.cutOff.push_back(self);
      for (const Portal& other : facing[border])
        if (const auto portal = overlap(own, other, border, world.bodies[tile.body].climb))
          graph.portals.push_back(*portal);
    }
  }
  graph.firstPortal.push_back(static_cast<std::uint32_t>(graph.portals.size()));
}

const Tile* tileOrNull(const WorldData& world, TileIndex index) {
  return index == TileGraph::kNoTile ? nullptr : world.tiles[index].get();
}

}  // namespace

void Graph::follow(const World& world) {
  const WorldData& old = world_.data();
  const WorldData& next = world.data();
  const bool keep = portalsKept_ <= kMaxPortalsKept;
  if (&old == &next && keep) return;

  // A tile's graph still holds if the tile and its four neighbours are the same objects as before.
  spare_.resize(next.tiles.size());
  portalsKept_ = 0;
  for (std::size_t index = 0; keep && index < tiles_.size(); ++index) {
    if (!tiles_[index] || !tiles_[index]->cutOff.empty()) continue;
    TileGraph& graph = *tiles_[index];
    const Tile& tile = *old.tiles[index];
    const auto moved = findTile(next, tile.body, tile.coord);
    if (!moved) continue;
    const auto before = graph.tiles;
    findNeighbours(next, *moved, graph);
    const auto same = [&](TileIndex a, TileIndex b) { return tileOrNull(old, a) == tileOrNull(next, b); };
    bool holds = std::ranges::equal(before, graph.tiles, same);
    for (std::size_t border = 0; border < Portal::kInside; ++border)
      holds = holds && !isUnloaded(next, tile.body, across(tile.coord, border));
    if (!holds) continue;
    graph.jumpsKnown = false;
    portalsKept_ += graph.portals.size();
    spare_[*moved] = std::move(tiles_[index]);
  }
  tiles_.swap(spare_);
  spare_.clear();
  islandsHold_ = !next.joined && (!next.oneWays.empty() || std::ranges::none_of(next.links, &Link::oneWay));
  reached_.clear();
  world_ = world;
}

const TileGraph& Graph::prepare(TileIndex index) {
  TileGraph& graph = *(tiles_[index] = std::make_unique<TileGraph>());
  findNeighbours(world(), index, graph);
  findShapes(*world().tiles[index], graph);
  findPortals(world(), *world().tiles[index], graph);
  portalsKept_ += graph.portals.size();
  return graph;
}

bool Graph::apart(PolygonId from, PolygonId to) {
  const std::uint32_t start = world().tiles[from.tile]->islands[from.index];
  const std::uint32_t goal = world().tiles[to.tile]->islands[to.index];
  if (!islandsHold_ || start == goal) return false;
  const auto isReached = [&](std::uint32_t island) { return std::ranges::find(reached_, island) != reached_.end(); };
  if (reached_.empty() || reached_[0] != start) {
    reached_.assign(1, start);
    const auto leaves = [](const auto& islands) { return islands[0]; };
    for (std::size_t next = 0; next < reached_.size(); ++next)
      for (auto way = std::ranges::lower_bound(world().oneWays, reached_[next], {}, leaves);
           way != world().oneWays.end() && leaves(*way) == reached_[next]; ++way)
        if (!isReached(way->back())) reached_.push_back(way->back());
  }
  return !isReached(goal);
}

}  // namespace coverbake::runtime
