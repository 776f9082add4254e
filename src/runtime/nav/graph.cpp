#include "runtime/graph.hpp"

#include "core/geometry.hpp"
#include "nav/detour_tile.hpp"

namespace coverbake::runtime {
namespace {

constexpr std::size_t kMaxPortalsKept = std::size_t{1} << 21U;  // 64 MB.
constexpr std::size_t kMaxPortalsInTile = std::size_t{1} << 18U;
constexpr float kMinOpening = 0.01F;  // Metres.

TileCoord across(TileCoord coord, std::size_t border) {
  constexpr std::array<TileCoord, 4> kSteps{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};
  return {coord.x + kSteps[border].x, coord.z + kSteps[border].z};
}

void findNeighbours(const WorldData& world, TileIndex index, Exits& exits) {
  const Tile& tile = *world.tiles[index];
  for (std::size_t border = 0; border < Portal::kInside; ++border)
    exits.tiles[border] = findTile(world, tile.body, across(tile.coord, border)).value_or(Exits::kNoTile);
  exits.tiles[Portal::kInside] = index;
}

/// A whole side of a polygon, as a portal into `into`.
Portal sideOf(const Tile& tile, const NavPolygon& polygon, int side, std::uint16_t into) {
  return {worldVertex(tile, polygon.corners[(side + 1) % polygon.cornerCount()]),
          worldVertex(tile, polygon.corners[side]),
          into,
          Portal::kInside,
          static_cast<std::uint8_t>(side),
          tile.nav.polygons[into].area};
}

/// The sides of the next tile's polygons that face `border`.
std::vector<Portal> sidesFacing(const Tile& next, std::size_t border) {
  std::vector<Portal> sides;
  for (std::size_t index = 0; index < next.nav.polygons.size(); ++index) {
    const NavPolygon& polygon = next.nav.polygons[index];
    for (int side = 0; side < polygon.cornerCount(); ++side)
      if (polygon.neighbours[side] == NavPolygon::kPortal + (border + 2) % 4)
        sides.push_back(sideOf(next, polygon, side, static_cast<std::uint16_t>(index)));
  }
  return sides;
}

/// The stretch that two sides on a border share. As in Detour, they must cross or come within two steps.
std::optional<Portal> overlap(const Portal& own, const Portal& other, std::size_t border, float climb) {
  const auto onto = [](const Portal& side, Vec3 p) {
    const float share = nearestShare(flat(side.right), flat(side.left), flat(p));
    // Its own ends are given back exactly, so that two portals that meet share a corner.
    return share == 1 ? side.left : mix(side.right, side.left, share);
  };
  const Vec3 left = onto(own, other.right);
  const Vec3 right = onto(own, other.left);
  if (length(flat(left - right)) < kMinOpening) return std::nullopt;
  const float leftStep = onto(other, left).y - left.y;
  const float rightStep = onto(other, right).y - right.y;
  if (leftStep * rightStep > 0 && std::min(std::abs(leftStep), std::abs(rightStep)) > 2 * climb) return std::nullopt;
  return Portal{left, right, other.polygon, static_cast<std::uint8_t>(border), own.side, other.area};
}

std::unique_ptr<Exits> findExits(const WorldData& world, TileIndex index) {
  const Tile& tile = *world.tiles[index];
  auto exits = std::make_unique<Exits>();
  findNeighbours(world, index, *exits);
  std::array<std::vector<Portal>, Portal::kInside> facing;
  for (std::size_t border = 0; border < facing.size(); ++border)
    if (exits->tiles[border] != Exits::kNoTile)
      facing[border] = sidesFacing(*world.tiles[exits->tiles[border]], border);

  for (const NavPolygon& polygon : tile.nav.polygons) {
    const auto self = static_cast<std::uint16_t>(exits->firstPortal.size());
    exits->firstPortal.push_back(static_cast<std::uint32_t>(exits->portals.size()));
    for (int side = 0; side < polygon.cornerCount() && exits->portals.size() < kMaxPortalsInTile; ++side) {
      const std::uint16_t neighbour = polygon.neighbours[side];
      if (neighbour < NavPolygon::kPortal) exits->portals.push_back(sideOf(tile, polygon, side, neighbour));
      if (neighbour < NavPolygon::kPortal || neighbour == NavPolygon::kNone) continue;

      const std::size_t border = neighbour - NavPolygon::kPortal;
      if (isUnloaded(world, tile.body, across(tile.coord, border))) exits->cutOff.push_back(self);
      const Portal own = sideOf(tile, polygon, side, self);
      for (const Portal& other : facing[border])
        if (const auto portal = overlap(own, other, border, world.bodies[tile.body].climb))
          exits->portals.push_back(*portal);
    }
  }
  exits->firstPortal.push_back(static_cast<std::uint32_t>(exits->portals.size()));
  return exits;
}

const Tile* tileOrNull(const WorldData& world, TileIndex index) {
  return index == Exits::kNoTile ? nullptr : world.tiles[index].get();
}

}  // namespace

void Graph::follow(const World& world) {
  const WorldData& old = world_.data();
  const WorldData& next = world.data();
  const bool keep = portalsKept_ <= kMaxPortalsKept;
  if (&old == &next && keep) return;

  spare_.resize(next.tiles.size());
  portalsKept_ = 0;
  for (std::size_t index = 0; keep && index < exits_.size(); ++index) {
    if (!exits_[index] || !exits_[index]->cutOff.empty()) continue;
    Exits& exits = *exits_[index];
    const auto moved = findTile(next, old.tiles[index]->body, old.tiles[index]->coord);
    if (!moved) continue;
    const auto before = exits.tiles;
    findNeighbours(next, *moved, exits);
    if (!std::equal(before.begin(), before.end(), exits.tiles.begin(),
                    [&](TileIndex a, TileIndex b) { return tileOrNull(old, a) == tileOrNull(next, b); }))
      continue;
    exits.jumpsKnown = false;
    portalsKept_ += exits.portals.size();
    spare_[*moved] = std::move(exits_[index]);
  }
  exits_.swap(spare_);
  spare_.clear();
  oneWayLinks_ = std::any_of(next.links.begin(), next.links.end(), [](const Link& link) { return link.oneWay; });
  world_ = world;
}

const Exits& Graph::exits(TileIndex tile) {
  std::unique_ptr<Exits>& exits = exits_[tile];
  if (!exits) {
    exits = findExits(world(), tile);
    portalsKept_ += exits->portals.size();
  }
  if (!exits->jumpsKnown) addJumps(tile, *exits);
  return *exits;
}

void Graph::addJumps(TileIndex tile, Exits& exits) {
  const std::uint8_t body = world().tiles[tile]->body;
  const Vec3 middle = cornerOf(world().tiles[tile]->coord) + Vec3{kTileSize, 0, kTileSize} / 2;
  const float reach = kTileSize / 2 + snapReach(world().bodies[body]);
  const auto add = [&](Vec3 start, Vec3 end, float cost) {
    if (std::max(std::abs(start.x - middle.x), std::abs(start.z - middle.z)) > reach) return;
    const auto from = window_.locate(world(), body, start, false);
    if (!from || from->polygon.tile != tile) return;
    if (const auto to = window_.locate(world(), body, end, false))
      exits.jumps.push_back({*from, *to, distance(from->position, to->position) + cost});
    else if (isUnloaded(world(), body, tileAt(end)))
      exits.cutOff.push_back(from->polygon.index);
  };
  exits.jumps.clear();
  for (const Link& link : world().links) {
    add(link.from, link.to, link.cost);
    if (!link.oneWay) add(link.to, link.from, link.cost);
  }
  std::sort(exits.cutOff.begin(), exits.cutOff.end());
  exits.jumpsKnown = true;
}

bool Graph::apart(PolygonId from, PolygonId to) const {
  return !oneWayLinks_ && world().tiles[from.tile]->islands[from.index] != world().tiles[to.tile]->islands[to.index];
}

}  // namespace coverbake::runtime
