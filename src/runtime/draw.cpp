#include "coverbake/draw.hpp"

#include <bit>

#include "core/geometry.hpp"
#include "core/occluders.hpp"
#include "core/tiles.hpp"

namespace coverbake {
namespace {

constexpr float kFacingLength = 0.3F;  // Metres.

std::uint32_t colorOf(DrawLayer layer) {
  constexpr std::array<std::uint32_t, 8> kColors{0x0072b2, 0x56b4e9, 0xcc79a7, 0x009e73,
                                                 0xd55e00, 0xe69f00, 0x999999, 0xf0e442};
  return kColors[static_cast<std::size_t>(std::countr_zero(static_cast<std::uint32_t>(layer)))];
}

class Painter {
 public:
  Painter(const DrawQuery& query, const DrawLine& drawLine) : query_(query), drawLine_(drawLine) {}

  bool wants(DrawLayer layer) const { return (query_.layers & static_cast<std::uint32_t>(layer)) != 0; }

  void line(Vec3 from, Vec3 to, DrawLayer layer) const {
    if (wants(layer) && distanceToSegment(from, to, query_.center) <= query_.radius)
      drawLine_(from, to, layer, colorOf(layer));
  }

  void navmesh(const Tile& tile) const {
    for (std::size_t index = 0; index < tile.nav.polygons.size(); ++index) {
      const NavPolygon& polygon = tile.nav.polygons[index];
      for (int side = 0; side < polygon.cornerCount(); ++side) {
        if (polygon.neighbours[side] < index) continue;  // That neighbour has drawn this side.
        line(worldVertex(tile, polygon.corners[side]),
             worldVertex(tile, polygon.corners[(side + 1) % polygon.cornerCount()]),
             polygon.neighbours[side] == NavPolygon::kNone ? DrawLayer::wall : DrawLayer::polygon);
      }
    }
  }

  void point(const Point& point) const {
    const Vec3 top = point.position + kUp * point.height;
    line(point.position, top, DrawLayer::point);
    line(top, top + point.facing * kFacingLength, DrawLayer::point);
    for (const auto& muzzle : point.muzzles)
      if (muzzle) line(point.position, *muzzle, DrawLayer::muzzle);
  }

  void link(const Link& link) const {
    line(link.from, link.to, DrawLayer::link);
    if (link.halfWidth == Vec3{}) return;
    for (const Vec3 end : {link.from, link.to}) line(end - link.halfWidth, end + link.halfWidth, DrawLayer::link);
  }

  void coverLine(const Line& cover) const {
    for (std::size_t i = 1; i < cover.vertices.size(); ++i)
      line(cover.vertices[i - 1], cover.vertices[i], DrawLayer::line);
    if (cover.closed) line(cover.vertices.back(), cover.vertices.front(), DrawLayer::line);
  }

  void occluders(const SightTile& tile) const {
    const Vec3 corner = cornerOf(tile.coord);
    const Vec3 middle = corner + Vec3{kTileSize, 0, kTileSize} / 2;
    if (!tile.occluders || flatDistance(middle, query_.center) > query_.radius + kTileSize) return;
    tile.occluders->forEachTriangle([&](const Occluders::Corners& corners) {
      for (std::size_t i = 0; i < 3; ++i) line(corner + corners[i], corner + corners[(i + 1) % 3], DrawLayer::occluder);
    });
  }

 private:
  const DrawQuery& query_;
  const DrawLine& drawLine_;
};

}  // namespace

void draw(const World& world, const DrawQuery& query, const DrawLine& drawLine) {
  if (!drawLine || !inRange(query.center) || !(query.radius >= 0)) return;
  const WorldData& data = world.data();
  const Painter painter(query, drawLine);
  Vector<const Line*> lines;
  forEachTile(data, query.body, query.center, query.radius + kPointOverhang, [&](TileIndex index) {
    const Tile& tile = *data.tiles[index];
    painter.navmesh(tile);
    for (const Point& point : tile.points) painter.point(point);
    for (const Link& link : tile.links) painter.link(link);
    for (const SharedLine& line : tile.lines) lines.push_back(line.get());
  });
  // Every tile that a line crosses holds all of it.
  std::ranges::sort(lines, {}, &Line::id);
  for (std::size_t i = 0; i < lines.size(); ++i)
    if (i == 0 || lines[i]->id != lines[i - 1]->id) painter.coverLine(*lines[i]);
  for (const Link& link : data.links) painter.link(link);
  if (painter.wants(DrawLayer::occluder))
    for (const SightTile& tile : data.sight) painter.occluders(tile);
}

void draw(const Path& path, const DrawLine& drawLine) {
  for (std::size_t i = 1; drawLine && i < path.corners.size(); ++i)
    drawLine(path.corners[i - 1], path.corners[i], DrawLayer::path, colorOf(DrawLayer::path));
}

}  // namespace coverbake
