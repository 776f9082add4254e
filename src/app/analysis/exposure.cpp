// Dijkstra's search from every cover point at once, over places along the sides that polygons share. A polygon is
// convex, so the way from anywhere in it to one of those places is straight.
#include "analysis/exposure.hpp"

#include <array>
#include <functional>
#include <map>
#include <queue>

#include "bake/turned_box.hpp"
#include "core/geometry.hpp"
#include "runtime/graph.hpp"

namespace coverbake::app::inline analysis {
namespace {

constexpr float kGateSpacing = 2.5F;  // Metres.
constexpr float kFineSpacing = 1;     // Metres.

/// A navmesh polygon, with the gates on its sides.
struct Cell {
  const Tile* tile;
  const NavPolygon* polygon;
  std::vector<std::size_t> gates;

  bool walkable() const { return polygon->area != Area::diggable; }

  /// Returns a vertex in the world's coordinates. The corners come first, and then the detail vertices.
  Vec3 vertex(int index) const {
    const int corners = polygon->cornerCount();
    return cornerOf(tile->coord) + (index < corners
                                        ? tile->nav.vertex(polygon->corners[index])
                                        : tile->nav.detailVertices[polygon->firstDetailVertex + index - corners]);
  }
};

/// A node of the search: a place on the side that two cells share, or a place inside one cell, which it lists twice.
struct Gate {
  Vec3 position;
  std::array<std::size_t, 2> cells;
  float distance = kInfinity;
};

/// Where a ladder, a lift or a jump begins.
struct JumpStart {
  std::size_t gate;
  float cost;
};

template <class Visit>
void sampleTriangle(Vec3 a, Vec3 b, Vec3 c, float spacing, Visit visit) {
  const float area = cross(b - a, c - a).y;
  if (area == 0) return;
  const auto first = [&](float low) { return static_cast<int>(std::ceil(low / spacing - 0.5F)); };
  const auto middle = [&](int square) { return (static_cast<float>(square) + 0.5F) * spacing; };
  // The samples are nudged, so that one on a side that two triangles share falls in exactly one of them.
  constexpr Vec3 kNudge{0.0007F, 0, 0.0003F};
  for (int x = first(std::min({a.x, b.x, c.x}) - kNudge.x); middle(x) < std::max({a.x, b.x, c.x}); ++x) {
    for (int z = first(std::min({a.z, b.z, c.z}) - kNudge.z); middle(z) < std::max({a.z, b.z, c.z}); ++z) {
      const Vec3 offset = Vec3{middle(x), 0, middle(z)} - a + kNudge;
      const float u = cross(offset, c - a).y / area;
      const float v = cross(b - a, offset).y / area;
      if (u >= 0 && v >= 0 && u + v <= 1) visit(Vec3{middle(x), a.y + u * (b.y - a.y) + v * (c.y - a.y), middle(z)});
    }
  }
}

template <class Visit>
void sampleCell(const Cell& cell, float spacing, Visit visit) {
  const NavPolygon& polygon = *cell.polygon;
  for (std::size_t i = 0; i < polygon.detailTriangleCount; ++i) {
    const auto& t = cell.tile->nav.detailTriangles[polygon.firstDetailTriangle + i];
    sampleTriangle(cell.vertex(t[0]), cell.vertex(t[1]), cell.vertex(t[2]), spacing, visit);
  }
  for (int i = 2; polygon.detailTriangleCount == 0 && i < polygon.cornerCount(); ++i)
    sampleTriangle(cell.vertex(0), cell.vertex(i - 1), cell.vertex(i), spacing, visit);
}

class Ground {
 public:
  Ground(const World& world, std::uint8_t body) : climb_(world.bodies()[body].climb) {
    const auto& tiles = world.data().tiles;
    for (const auto& tile : tiles) {
      firstCell_.push_back(cells_.size());
      if (tile->body != body) continue;
      for (const NavPolygon& polygon : tile->nav.polygons) cells_.push_back({tile.get(), &polygon});
    }
    runtime::Graph graph;
    graph.follow(world);
    for (TileIndex tile = 0; tile < tiles.size(); ++tile)
      if (tiles[tile]->body == body) addGates(tile, *tiles[tile], graph.tileWithJumps(tile));
    search();
  }

  const std::vector<Cell>& cells() const { return cells_; }

  float distanceFrom(const Cell& cell, Vec3 place) const {
    float least = kInfinity;
    for (const std::size_t gate : cell.gates)
      least = std::min(least, gates_[gate].distance + distance(place, gates_[gate].position));
    return least;
  }

  /// Visits every cell's corners, so that none is too thin to count, and a fine grid.
  template <class Visit>
  void sampleFinely(const Bounds& region, float yaw, Visit visit) const {
    Bounds outer = region;
    if (yaw != 0)
      for (const Vec3 corner : baker::cornersOfTurned(region, yaw)) outer.add(corner);
    // The navmesh floats above the ground, on which a designer's box may end.
    const Bounds raised{region.min, region.max + kUp * climb_};
    for (const Cell& cell : cells_) {
      const Vec3 corner = cornerOf(cell.tile->coord);
      const Vec3 size{kTileSize, kInfinity, kTileSize};
      if (!outer.overlaps({{corner.x, -kInfinity, corner.z}, corner + size})) continue;
      const auto inRegion = [&](Vec3 place) {
        if (baker::containsTurned(raised, yaw, place)) visit(cell, place);
      };
      for (int i = 0; i < cell.polygon->cornerCount(); ++i) inRegion(cell.vertex(i));
      sampleCell(cell, kFineSpacing, inRegion);
    }
  }

 private:
  std::size_t cellOf(runtime::PolygonId id) const { return firstCell_[id.tile] + id.index; }

  void addGates(TileIndex index, const Tile& tile, const runtime::TileGraph& graph) {
    for (std::size_t polygon = 0; polygon < tile.nav.polygons.size(); ++polygon) {
      for (std::size_t i = graph.firstPortal[polygon]; i < graph.firstPortal[polygon + 1]; ++i) {
        const runtime::Portal& portal = graph.portals[i];
        join(firstCell_[index] + polygon, cellOf({graph.tiles[portal.border], portal.polygon}), portal);
      }
    }
    const auto gateAt = [&](Vec3 place, runtime::PolygonId polygon, float metres) {
      return addGate({place, {cellOf(polygon), cellOf(polygon)}, metres});
    };
    // The search runs from cover outward, which is against the way that a body walks.
    for (const runtime::Jump& jump : graph.jumps) {
      const std::size_t start = gateAt(jump.from.position, jump.from.polygon, kInfinity);
      jumps_[gateAt(jump.to.position, jump.to.polygon, kInfinity)] = {start, jump.cost};
    }
    for (std::size_t i = 0; i < tile.points.size(); ++i)
      if (const std::uint16_t polygon = tile.places[i].polygon; polygon != NavPolygon::kNone)
        gateAt(tile.points[i].position, {index, polygon}, 0);
  }

  /// Each opening is met from both sides, and is taken from the first.
  void join(std::size_t from, std::size_t to, const runtime::Portal& portal) {
    if (from > to || !cells_[from].walkable() || !cells_[to].walkable()) return;
    const int steps = 1 + static_cast<int>(length(flat(portal.left - portal.right)) / kGateSpacing);
    for (int i = 0; i <= steps; ++i)
      addGate({mix(portal.left, portal.right, static_cast<float>(i) / static_cast<float>(steps)), {from, to}});
  }

  std::size_t addGate(const Gate& gate) {
    for (const std::size_t cell : gate.cells) cells_[cell].gates.push_back(gates_.size());
    gates_.push_back(gate);
    return gates_.size() - 1;
  }

  void search() {
    using Entry = std::pair<float, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    const auto offer = [&](std::size_t gate, float metres) {
      if (metres < gates_[gate].distance) open.emplace(gates_[gate].distance = metres, gate);
    };
    for (std::size_t gate = 0; gate < gates_.size(); ++gate)
      if (gates_[gate].distance == 0) open.emplace(0, gate);
    while (!open.empty()) {
      const auto [metres, index] = open.top();
      open.pop();
      const Gate& gate = gates_[index];
      if (metres > gate.distance) continue;
      for (const std::size_t cell : gate.cells)
        for (const std::size_t next : cells_[cell].gates)
          offer(next, metres + distance(gate.position, gates_[next].position));
      if (const auto jump = jumps_.find(index); jump != jumps_.end())
        offer(jump->second.gate, metres + jump->second.cost);
    }
  }

  float climb_;
  std::vector<Cell> cells_;
  std::vector<Gate> gates_;
  std::vector<std::size_t> firstCell_;      // By tile.
  std::map<std::size_t, JumpStart> jumps_;  // By the gate at which they land.
};

}  // namespace

std::vector<GroundSample> exposure(const World& world, std::uint8_t body, float spacing) {
  const Ground ground(world, body);
  std::vector<GroundSample> samples;
  for (const Cell& cell : ground.cells())
    if (cell.walkable())
      sampleCell(cell, spacing, [&](Vec3 place) { samples.push_back({place, ground.distanceFrom(cell, place)}); });
  const auto cutOff = [](const GroundSample& sample) { return sample.distance == kInfinity; };
  if (!std::ranges::all_of(samples, cutOff)) std::erase_if(samples, cutOff);
  return samples;
}

struct WalksToCover::Measured {
  Ground ground;
};

WalksToCover::WalksToCover(const World& world, std::uint8_t body)
    : measured_(std::make_shared<Measured>(Measured{{world, body}})) {}

std::optional<GroundSample> WalksToCover::mostExposed(const std::optional<Bounds>& region, float yaw) const {
  const Ground& ground = measured_->ground;
  std::optional<GroundSample> farthest;
  std::optional<GroundSample> cutOff;
  ground.sampleFinely(region.value_or(kEverywhere), yaw, [&](const Cell& cell, Vec3 place) {
    if (!cell.walkable()) return;
    const GroundSample sample{place, ground.distanceFrom(cell, place)};
    std::optional<GroundSample>& kept = sample.distance == kInfinity ? cutOff : farthest;
    if (!kept || sample.distance > kept->distance) kept = sample;
  });
  return farthest ? farthest : cutOff;
}

}  // namespace coverbake::app::inline analysis
