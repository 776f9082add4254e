// Dijkstra's search from every cover point at once, over places along the sides that polygons share. A polygon is
// convex, so the way from anywhere in it to one of those places is straight.
#include "viewer/exposure.hpp"

#include <array>
#include <functional>
#include <map>
#include <queue>
#include <utility>

#include "runtime/world_data.hpp"

namespace coverbake::viewer {
namespace {

using detail::NavPolygon;
using detail::Tile;

constexpr float kGateSpacing = 2.5F;  // Metres.
constexpr float kFineSpacing = 1;     // Metres.
constexpr float kLinkReach = 2;       // Metres from the end of a link to its ground.
constexpr float kLeastOverlap = 0.01F;
constexpr Bounds kEverywhere{{-kInfinity, -kInfinity, -kInfinity}, {kInfinity, kInfinity, kInfinity}};

enum Border : std::uint16_t { west, south, east, north };  // In the order of `NavPolygon::kPortal`.

struct Cell {
  const Tile* tile;
  const NavPolygon* polygon;
  std::vector<std::size_t> gates;

  /// Corners, then detail vertices, in the world's coordinates.
  Vec3 vertex(int index) const {
    const int corners = polygon->cornerCount();
    return detail::cornerOf(tile->coord) +
           (index < corners ? tile->nav.vertex(polygon->corners[index])
                            : tile->nav.detailVertices[polygon->firstDetailVertex + index - corners]);
  }

  std::pair<Vec3, Vec3> side(int index) const { return {vertex(index), vertex((index + 1) % polygon->cornerCount())}; }
};

/// A place that belongs to two cells, or twice to one.
struct Gate {
  Vec3 position;
  std::array<std::size_t, 2> cells;
  float distance = kInfinity;
};

/// A cell's side on a tile's border.
struct Portal {
  std::size_t cell;
  Vec3 from, to;
};

template <class Visit>
void sampleTriangle(Vec3 a, Vec3 b, Vec3 c, float spacing, Visit visit) {
  const float area = cross(b - a, c - a).y;
  if (area == 0) return;
  const auto first = [&](float low) { return static_cast<int>(std::ceil(low / spacing - 0.5F)); };
  const auto middle = [&](int square) { return (static_cast<float>(square) + 0.5F) * spacing; };
  // Nudged, so that a place on a side that two triangles share falls in one of them.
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
    for (const auto& tile : world.data().tiles)
      if (tile->body == body) addTile(*tile);
    for (const Link& link : world.data().links) addLink(link);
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
  void sampleFinely(const Bounds& region, Visit visit) const {
    for (const Cell& cell : cells_) {
      const Vec3 corner = detail::cornerOf(cell.tile->coord);
      const Vec3 size{detail::kTileSize, kInfinity, detail::kTileSize};
      if (!region.overlaps({{corner.x, -kInfinity, corner.z}, corner + size})) continue;
      const auto inRegion = [&](Vec3 place) {
        // The navmesh floats above the ground, on which a designer's box may end.
        if (region.overlaps({place - kUp * climb_, place})) visit(cell, place);
      };
      for (int i = 0; i < cell.polygon->cornerCount(); ++i) inRegion(cell.vertex(i));
      sampleCell(cell, kFineSpacing, inRegion);
    }
  }

 private:
  /// Tiles come sorted, so those to the west and north are in already.
  void addTile(const Tile& tile) {
    const std::size_t first = cells_.size();
    for (const NavPolygon& polygon : tile.nav.polygons) cells_.push_back({&tile, &polygon});
    for (std::size_t cell = first; cell < cells_.size(); ++cell) {
      const NavPolygon& polygon = *cells_[cell].polygon;
      for (int i = 0; i < polygon.cornerCount(); ++i) {
        const std::uint16_t across = polygon.neighbours[i];
        const auto [from, to] = cells_[cell].side(i);
        if (across == NavPolygon::kNone) continue;
        if (across >= NavPolygon::kPortal)
          addPortal(tile.coord, static_cast<Border>(across - NavPolygon::kPortal), {cell, from, to});
        else if (first + across > cell)
          join(cell, first + across, from, to);
      }
    }
    for (std::size_t i = 0; i < tile.points.size(); ++i)
      if (const std::uint16_t polygon = tile.places[i].polygon; polygon != NavPolygon::kNone)
        addGate({tile.points[i].position, {first + polygon, first + polygon}, 0});
  }

  void addPortal(detail::TileCoord tile, Border border, const Portal& portal) {
    if (border == east) return waiting_[{{tile.x + 1, tile.z}, west}].push_back(portal);
    if (border == south) return waiting_[{{tile.x, tile.z + 1}, north}].push_back(portal);
    float Vec3::*const axis = border == west ? &Vec3::z : &Vec3::x;
    const auto at = [&](const Portal& p, float along) {
      return p.from + (p.to - p.from) * ((along - p.from.*axis) / (p.to.*axis - p.from.*axis));
    };
    for (const Portal& other : waiting_[{tile, border}]) {
      const auto [myLow, myHigh] = std::minmax(portal.from.*axis, portal.to.*axis);
      const auto [itsLow, itsHigh] = std::minmax(other.from.*axis, other.to.*axis);
      const float low = std::max(myLow, itsLow);
      const float high = std::min(myHigh, itsHigh);
      if (high - low < kLeastOverlap) continue;
      // As Detour has it: they cross, or come within two steps at either end.
      const float lowRise = at(portal, low).y - at(other, low).y;
      const float highRise = at(portal, high).y - at(other, high).y;
      if (lowRise * highRise < 0 || std::min(std::abs(lowRise), std::abs(highRise)) <= 2 * climb_)
        join(portal.cell, other.cell, at(portal, low), at(portal, high));
    }
  }

  void join(std::size_t a, std::size_t b, Vec3 from, Vec3 to) {
    if (cells_[a].polygon->area == detail::Area::diggable || cells_[b].polygon->area == detail::Area::diggable) return;
    const int steps = 1 + static_cast<int>(distance(flat(from), flat(to)) / kGateSpacing);
    for (int i = 0; i <= steps; ++i)
      addGate({from + (to - from) * (static_cast<float>(i) / static_cast<float>(steps)), {a, b}});
  }

  std::size_t addGate(const Gate& gate) {
    for (const std::size_t cell : gate.cells) cells_[cell].gates.push_back(gates_.size());
    gates_.push_back(gate);
    return gates_.size() - 1;
  }

  std::optional<std::size_t> addGateNear(Vec3 place) {
    std::optional<Gate> nearest;
    sampleFinely(Bounds{place, place}.grown(kLinkReach), [&](const Cell& cell, Vec3 ground) {
      const auto index = static_cast<std::size_t>(&cell - cells_.data());
      if (!nearest || distance(ground, place) < distance(nearest->position, place)) nearest = {ground, {index, index}};
    });
    return nearest ? std::optional(addGate(*nearest)) : std::nullopt;
  }

  /// The search runs from cover outward, which is against the way that a body walks.
  void addLink(const Link& link) {
    const auto from = addGateNear(link.from);
    const auto to = addGateNear(link.to);
    if (!from || !to) return;
    const float cost = link.cost + distance(link.from, link.to);
    links_.insert({*to, {*from, cost}});
    if (!link.oneWay) links_.insert({*from, {*to, cost}});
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
      if (const auto link = links_.find(index); link != links_.end())
        offer(link->second.first, metres + link->second.second);
    }
  }

  float climb_;
  std::vector<Cell> cells_;
  std::vector<Gate> gates_;
  std::map<std::pair<detail::TileCoord, Border>, std::vector<Portal>> waiting_;  // For the tile on their other side.
  std::map<std::size_t, std::pair<std::size_t, float>> links_;                   // From a gate: the next, and its cost.
};

}  // namespace

std::vector<GroundSample> exposure(const World& world, std::uint8_t body, float spacing) {
  const Ground ground(world, body);
  std::vector<GroundSample> samples;
  for (const Cell& cell : ground.cells())
    if (cell.polygon->area != detail::Area::diggable)
      sampleCell(cell, spacing, [&](Vec3 place) { samples.push_back({place, ground.distanceFrom(cell, place)}); });
  const auto cutOff = [](const GroundSample& sample) { return sample.distance == kInfinity; };
  if (!std::ranges::all_of(samples, cutOff)) std::erase_if(samples, cutOff);
  return samples;
}

std::optional<GroundSample> mostExposed(const World& world, std::uint8_t body, const std::optional<Bounds>& region) {
  const Ground ground(world, body);
  std::optional<GroundSample> farthest;
  std::optional<GroundSample> cutOff;
  ground.sampleFinely(region.value_or(kEverywhere), [&](const Cell& cell, Vec3 place) {
    if (cell.polygon->area == detail::Area::diggable) return;
    const GroundSample sample{place, ground.distanceFrom(cell, place)};
    std::optional<GroundSample>& kept = sample.distance == kInfinity ? cutOff : farthest;
    if (!kept || sample.distance > kept->distance) kept = sample;
  });
  return farthest ? farthest : cutOff;
}

}  // namespace coverbake::viewer
