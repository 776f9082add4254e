#include "io/join.hpp"

#include <algorithm>

namespace coverbake::runtime {
namespace {

constexpr float kMaxLevels = 0xffff;  // A vertex's height is stored in 16 bits.

/// Sorts the items, and keeps the first of each that have the same key.
template <class Item, class Key>
void sortUnique(Vector<Item>& items, Key key) {
  Vector<std::pair<decltype(key(items[0])), std::size_t>> order;
  for (const Item& item : items) order.emplace_back(key(item), order.size());
  std::ranges::sort(order);
  Vector<Item> sorted;
  for (std::size_t i = 0; i < order.size(); ++i)
    if (i == 0 || order[i].first != order[i - 1].first) sorted.push_back(items[order[i].second]);
  items = std::move(sorted);
}

/// Parts of one level that were baked with different bounds have the same navmesh where they meet.
bool isSameGround(const NavTile& a, const NavTile& b) {
  return a.floor == b.floor && a.vertices == b.vertices && a.polygons.size() == b.polygons.size();
}

void appendVertices(NavTile& nav, const NavTile& other) {
  if (nav.vertices.empty()) nav.floor = other.floor;
  Vector<float> heights;
  for (const NavTile* each : {static_cast<const NavTile*>(&nav), &other})
    for (std::size_t i = 0; i < each->vertices.size(); ++i) heights.push_back(each->vertex(i).y);
  const auto [lowest, highest] = std::ranges::minmax(heights);
  nav.floor = lowest;
  nav.cellHeight = std::max(other.cellHeight, (highest - lowest) / kMaxLevels);
  nav.cells = other.cells;
  nav.vertices.insert(nav.vertices.end(), other.vertices.begin(), other.vertices.end());
  for (std::size_t i = 0; i < heights.size(); ++i)
    nav.vertices[i][1] =
        static_cast<std::uint16_t>(std::min(std::round((heights[i] - lowest) / nav.cellHeight), kMaxLevels));
}

bool appendGround(NavTile& nav, const NavTile& other) {
  if ((!nav.polygons.empty() && nav.cells != other.cells) ||
      nav.vertices.size() + other.vertices.size() >= NavPolygon::kNone ||
      nav.polygons.size() + other.polygons.size() >= NavPolygon::kPortal)
    return false;
  const auto polygonsBefore = static_cast<std::uint16_t>(nav.polygons.size());
  for (NavPolygon polygon : other.polygons) {
    for (std::uint16_t& corner : polygon.corners)
      if (corner != NavPolygon::kNone) corner += static_cast<std::uint16_t>(nav.vertices.size());
    for (std::uint16_t& neighbour : polygon.neighbours)
      if (neighbour < NavPolygon::kPortal) neighbour += polygonsBefore;
    polygon.firstDetailVertex += static_cast<std::uint32_t>(nav.detailVertices.size());
    polygon.firstDetailTriangle += static_cast<std::uint32_t>(nav.detailTriangles.size());
    nav.polygons.push_back(polygon);
  }
  appendVertices(nav, other);
  nav.detailVertices.insert(nav.detailVertices.end(), other.detailVertices.begin(), other.detailVertices.end());
  nav.detailTriangles.insert(nav.detailTriangles.end(), other.detailTriangles.begin(), other.detailTriangles.end());
  return true;
}

}  // namespace

void joinOutline(WorldData& world, const WorldData& subLevel) {
  for (const Link& link : subLevel.links)
    if (std::ranges::find(world.links, link) == world.links.end()) world.links.push_back(link);
  const auto catalogue = makeShared<Catalogue>(*world.catalogue);
  catalogue->names.insert(subLevel.catalogue->names.begin(), subLevel.catalogue->names.end());
  const auto& objects = subLevel.catalogue->objects;
  catalogue->objects.insert(catalogue->objects.end(), objects.begin(), objects.end());
  sortUnique(catalogue->objects, [](const Object& object) { return object.name; });
  world.catalogue = catalogue;
  world.joined = true;
  world.version = std::max(world.version, subLevel.version);
}

void adopt(Tile& tile, std::uint32_t subLevel, std::span<const String> own, std::span<const String> all) {
  // A file that was saved from a joined world has numbers of its own. This stride keeps them apart from the others'.
  constexpr std::uint32_t kStride = 251;
  for (NavPolygon& polygon : tile.nav.polygons) polygon.subLevel += static_cast<std::uint16_t>(subLevel * kStride);
  for (Point& point : tile.points) {
    const std::uint64_t before = std::exchange(point.tags, point.tags % tag::firstCustom);
    for (std::size_t bit = 0; bit < own.size(); ++bit)
      if ((before & tag::firstCustom << bit) != 0)
        point.tags |= tag::firstCustom << (std::ranges::find(all, own[bit]) - all.begin());
  }
}

bool joinTile(Tile& tile, const Tile& other) {
  std::uint16_t firstPolygon = 0;
  if (!other.nav.polygons.empty() && !isSameGround(tile.nav, other.nav)) {
    firstPolygon = static_cast<std::uint16_t>(tile.nav.polygons.size());
    if (!appendGround(tile.nav, other.nav)) return false;
    tile.islands.insert(tile.islands.end(), other.islands.begin(), other.islands.end());
    tile.links.insert(tile.links.end(), other.links.begin(), other.links.end());
  }

  Vector<std::pair<Point, PointPlace>> points;
  for (std::size_t i = 0; i < tile.points.size(); ++i) points.emplace_back(tile.points[i], tile.places[i]);
  for (std::size_t i = 0; i < other.points.size(); ++i) {
    PointPlace place = other.places[i];
    if (place.polygon != NavPolygon::kNone) place.polygon += firstPolygon;
    points.emplace_back(other.points[i], place);
  }
  sortUnique(points, [](const auto& point) { return point.first.id; });
  tile.points.clear();
  tile.places.clear();
  for (const auto& [point, place] : points) {
    tile.points.push_back(point);
    tile.places.push_back(place);
  }
  tile.lines.insert(tile.lines.end(), other.lines.begin(), other.lines.end());
  sortUnique(tile.lines, [](const SharedLine& line) { return line->id; });
  return true;
}

}  // namespace coverbake::runtime
