#include "core/codec.hpp"

namespace coverbake::inline core {
namespace {

constexpr float kLargest = std::numeric_limits<float>::max();
constexpr float kMaxCellHeight = 100;  // Metres.
constexpr float kSteepestSlope = 90;   // Degrees.
constexpr std::uint64_t kMax16 = 0xffff;
constexpr std::uint64_t kMax32 = 0xffff'ffff;

// The fewest bytes that each can take.
constexpr std::size_t kVertexBytes = 3, kPolygonBytes = 10, kVec3Bytes = 12, kDetailTriangleBytes = 4,
                      kPointBytes = 100;
constexpr std::size_t kLinkBytes = 29;

// A polygon's first byte: its corners, its area, and what else follows.
constexpr unsigned kCornerMask = 7, kAreaShift = 3, kAreaMask = 3, kHasObject = 1U << 5U, kHasDetail = 1U << 6U;
constexpr unsigned kHasSubLevel = 1U << 7U;

// A side is stored as 0 for a wall, 1 to 4 for a portal, or 5 plus the neighbour's index: mostly one byte.
constexpr std::uint16_t kFirstNeighbour = 5;

// A point's presence bits.
constexpr unsigned kFirstMuzzleBit = 0, kFirstNeighbourBit = 3, kFirstShieldBit = 5;

std::uint64_t packSide(std::uint16_t side) {
  if (side == NavPolygon::kNone) return 0;
  return side >= NavPolygon::kPortal ? side - NavPolygon::kPortal + 1 : side + kFirstNeighbour;
}

std::uint16_t unpackSide(std::uint64_t code) {
  if (code == 0) return NavPolygon::kNone;
  return static_cast<std::uint16_t>(code < kFirstNeighbour ? NavPolygon::kPortal + code - 1 : code - kFirstNeighbour);
}

void write(ByteWriter& out, const NavPolygon& polygon) {
  const int corners = polygon.cornerCount();
  const bool detailed = polygon.firstDetailVertex != 0 || polygon.firstDetailTriangle != 0 ||
                        polygon.detailVertexCount != 0 || polygon.detailTriangleCount != 0;
  out.put(static_cast<std::uint8_t>(static_cast<unsigned>(corners) | static_cast<unsigned>(polygon.area) << kAreaShift |
                                    (polygon.object != NameId::none ? kHasObject : 0) | (detailed ? kHasDetail : 0) |
                                    (polygon.subLevel != 0 ? kHasSubLevel : 0)));
  for (int i = 0; i < corners; ++i) {
    out.put(polygon.corners[i]);
    out.putVarint(packSide(polygon.neighbours[i]));
  }
  if (polygon.object != NameId::none) out.put(polygon.object);
  if (polygon.subLevel != 0) out.put(polygon.subLevel);
  if (!detailed) return;
  out.putVarint(polygon.firstDetailVertex);
  out.putVarint(polygon.firstDetailTriangle);
  out.put(polygon.detailVertexCount);
  out.put(polygon.detailTriangleCount);
}

/// `nav` has its vertices and the number of its polygons.
NavPolygon readPolygon(ByteReader& in, const NavTile& nav) {
  NavPolygon polygon;
  polygon.corners.fill(NavPolygon::kNone);
  polygon.neighbours.fill(NavPolygon::kNone);
  const unsigned head = in.get<std::uint8_t>();
  const unsigned corners = head & kCornerMask;
  polygon.area = static_cast<Area>(head >> kAreaShift & kAreaMask);
  if (!in.require(corners >= 3 && corners <= NavPolygon::kMaxCorners && polygon.area <= Area::diggable)) return polygon;
  for (unsigned i = 0; i < corners; ++i) {
    polygon.corners[i] = in.get<std::uint16_t>();
    in.require(polygon.corners[i] < nav.vertices.size());
    polygon.neighbours[i] = unpackSide(in.getVarint(kFirstNeighbour + nav.polygons.size() - 1));
  }
  if ((head & kHasObject) != 0) polygon.object = in.get<NameId>();
  if ((head & kHasSubLevel) != 0) polygon.subLevel = in.get<std::uint16_t>();
  if ((head & kHasDetail) == 0) return polygon;
  polygon.firstDetailVertex = static_cast<std::uint32_t>(in.getVarint(kMax32));
  polygon.firstDetailTriangle = static_cast<std::uint32_t>(in.getVarint(kMax32));
  polygon.detailVertexCount = in.get<std::uint8_t>();
  polygon.detailTriangleCount = in.get<std::uint8_t>();
  return polygon;
}

bool detailIsSound(const NavTile& nav, const NavPolygon& polygon) {
  if (std::uint64_t{polygon.firstDetailVertex} + polygon.detailVertexCount > nav.detailVertices.size()) return false;
  if (std::uint64_t{polygon.firstDetailTriangle} + polygon.detailTriangleCount > nav.detailTriangles.size())
    return false;
  const int vertices = polygon.cornerCount() + polygon.detailVertexCount;
  const auto run = std::span(nav.detailTriangles).subspan(polygon.firstDetailTriangle, polygon.detailTriangleCount);
  return std::all_of(run.begin(), run.end(), [&](const auto& t) { return std::max({t[0], t[1], t[2]}) < vertices; });
}

// Few polygons have a cost, so those that do are listed apart.
void writeCosts(ByteWriter& out, const NavTile& nav) {
  const auto isCostly = [](const NavPolygon& polygon) { return polygon.cost != 1; };
  out.putVarint(static_cast<std::uint64_t>(std::ranges::count_if(nav.polygons, isCostly)));
  for (std::size_t index = 0; index < nav.polygons.size(); ++index) {
    if (!isCostly(nav.polygons[index])) continue;
    out.putVarint(index);
    out.put(nav.polygons[index].cost);
  }
}

void readCosts(ByteReader& in, NavTile& nav) {
  for (std::size_t left = in.getCount(1 + sizeof(float)); left > 0; --left) {
    const std::uint64_t index = in.getVarint();
    if (!in.require(index < nav.polygons.size())) return;
    nav.polygons[index].cost = in.getFloat(1, kMaxGroundCost);
  }
}

constexpr std::array kAbilities{&Body::wade, &Body::drop, &Body::mantle};
constexpr std::array kMeasures{&Body::crouch,         &Body::prone,          &Body::standoff,
                               &Body::lean,           &Body::minWidth,       &Body::high,
                               &Body::standingMuzzle, &Body::crouchedMuzzle, &Body::proneMuzzle};
constexpr std::size_t kLineBytes = 61;

void writeLine(ByteWriter& out, const Line& line) {
  out.put(line.id);
  out.put(line.type);
  out.putVarint(line.closed ? 1 : 0);
  for (const LineEnd& end : line.ends) {
    out.put(end.kind);
    out.put(end.next);
  }
  out.putVarint(line.vertices.size());
  for (std::size_t i = 0; i < line.vertices.size(); ++i) {
    out.put(line.vertices[i]);
    out.put(line.heights[i]);
  }
}

SharedLine readLine(ByteReader& in, std::uint8_t body) {
  Line line{in.get<LineId>(), body, in.get<CoverType>(), in.getVarint(1) != 0};
  in.require(line.type <= CoverType::prone);
  for (LineEnd& end : line.ends) {
    end = {in.get<LineEndKind>(), in.get<LineId>()};
    in.require(end.kind <= LineEndKind::ledge);
  }
  Vector<Vec3> vertices(in.getCount(kVec3Bytes + sizeof(float)));
  Vector<float> heights(vertices.size());
  in.require(vertices.size() >= 2);
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    vertices[i] = in.getVec3(kMaxStoredCoordinate);
    heights[i] = in.getFloat(0, kMaxCoordinate);
  }
  line.vertices = vertices;
  line.heights = heights;
  return shareLine(line);
}

}  // namespace

void write(ByteWriter& out, const NavTile& nav, std::uint32_t version) {
  out.put(nav.cells);
  out.put(nav.floor);
  out.put(nav.cellHeight);
  out.putVarint(nav.vertices.size());
  for (const auto& vertex : nav.vertices)
    for (const std::uint16_t part : vertex) out.putVarint(part);
  out.putVarint(nav.polygons.size());
  for (const NavPolygon& polygon : nav.polygons) write(out, polygon);
  out.putVarint(nav.detailVertices.size());
  for (const Vec3 vertex : nav.detailVertices) out.put(vertex);
  out.putVarint(nav.detailTriangles.size());
  out.putBytes(std::as_bytes(std::span(nav.detailTriangles)));
  if (version > 2) writeCosts(out, nav);
}

NavTile readNavTile(ByteReader& in, std::uint32_t version) {
  NavTile nav;
  nav.cells = in.get<std::uint16_t>();
  nav.floor = in.getFloat(-kMaxStoredCoordinate, kMaxStoredCoordinate);
  nav.cellHeight = in.getFloat(std::numeric_limits<float>::min(), kMaxCellHeight);
  nav.vertices.resize(in.getCount(kVertexBytes));
  in.require(nav.cells > 0 && nav.vertices.size() < NavPolygon::kNone);
  for (auto& vertex : nav.vertices)
    for (std::size_t axis = 0; axis < 3; ++axis)
      vertex[axis] = static_cast<std::uint16_t>(in.getVarint(axis == 1 ? kMax16 : nav.cells));

  nav.polygons.resize(in.getCount(kPolygonBytes));
  in.require(nav.polygons.size() < NavPolygon::kPortal);
  for (NavPolygon& polygon : nav.polygons) polygon = readPolygon(in, nav);

  nav.detailVertices.resize(in.getCount(kVec3Bytes));
  for (Vec3& vertex : nav.detailVertices) vertex = in.getVec3(kMaxStoredCoordinate);
  nav.detailTriangles.resize(in.getCount(kDetailTriangleBytes));
  for (auto& triangle : nav.detailTriangles)
    for (std::uint8_t& part : triangle) part = in.get<std::uint8_t>();
  if (version > 2) readCosts(in, nav);
  std::size_t detail = 0;
  for (const NavPolygon& polygon : nav.polygons) {
    in.require(detailIsSound(nav, polygon));
    detail += polygon.detailVertexCount + polygon.detailTriangleCount;
  }
  // Polygons that shared their detail could make a small file fill memory, since Detour gives each its own.
  in.require(detail <= nav.detailVertices.size() + nav.detailTriangles.size());
  return nav;
}

void write(ByteWriter& out, const Point& point, std::uint32_t version) {
  out.put(point.id);
  out.put(point.position);
  out.put(point.facing);
  out.put(point.type);
  out.put(point.body);
  out.putVarint(point.island);
  out.putVarint(point.actions);
  out.putVarint(point.tags);
  for (const NameId name : {point.object, point.material, point.surface}) out.put(name);
  const Openness& open = point.openness;
  for (const float value : {point.height, point.thickness, point.protection, point.health, point.drop, point.favour,
                            open.left, open.right, open.standing, open.crouched})
    out.put(value);

  unsigned present = 0;
  for (unsigned i = 0; i < point.muzzles.size(); ++i)
    if (point.muzzles[i]) present |= 1U << (kFirstMuzzleBit + i);
  for (unsigned i = 0; i < point.neighbours.size(); ++i)
    if (point.neighbours[i] != PointId::none) present |= 1U << (kFirstNeighbourBit + i);
  for (unsigned i = 0; i < point.shields.size(); ++i)
    if (point.shields[i] != Shield{}) present |= 1U << (kFirstShieldBit + i);
  out.put(static_cast<std::uint8_t>(present));

  for (const auto& muzzle : point.muzzles)
    if (muzzle) out.put(*muzzle);
  for (const PointId neighbour : point.neighbours)
    if (neighbour != PointId::none) out.put(neighbour);
  for (const Shield& shield : point.shields) {
    if (shield == Shield{}) continue;
    out.put(shield.object);
    out.put(shield.share);
  }
  if (version == 1) return;
  for (const float value : {point.shelter, point.width, point.arc[0], point.arc[1]}) out.put(value);
  out.put(point.line);
}

Point readPoint(ByteReader& in, std::uint32_t version) {
  const auto finite = [&in] { return in.getFloat(-kLargest, kLargest); };
  Point point;
  point.id = in.get<PointId>();
  point.position = in.getVec3(kMaxStoredCoordinate);
  point.facing = in.getVec3(2);
  point.type = in.get<CoverType>();
  in.require(point.type <= CoverType::prone);
  point.body = in.get<std::uint8_t>();
  point.island = static_cast<std::uint32_t>(in.getVarint(kMax32));
  point.actions = static_cast<std::uint32_t>(in.getVarint(kMax32));
  point.tags = in.getVarint();
  for (NameId* name : {&point.object, &point.material, &point.surface}) *name = in.get<NameId>();
  for (float* value : {&point.height, &point.thickness, &point.protection}) *value = finite();
  point.health = in.getFloat(0, kInfinity);
  point.drop = finite();
  point.favour = finite();
  point.openness = {finite(), finite(), finite(), finite()};

  const unsigned present = in.get<std::uint8_t>();
  const auto has = [present](unsigned bit) { return (present >> bit & 1U) != 0; };
  for (unsigned i = 0; i < point.muzzles.size(); ++i)
    if (has(kFirstMuzzleBit + i)) point.muzzles[i] = in.getVec3(kMaxStoredCoordinate);
  for (unsigned i = 0; i < point.neighbours.size(); ++i)
    if (has(kFirstNeighbourBit + i)) point.neighbours[i] = in.get<PointId>();
  for (unsigned i = 0; i < point.shields.size(); ++i)
    if (has(kFirstShieldBit + i)) point.shields[i] = {in.get<NameId>(), finite()};
  if (version == 1) {
    point.shelter = 1 - point.openness.crouched;
    return point;
  }
  for (float* value : {&point.shelter, &point.width, &point.arc[0], &point.arc[1]}) *value = finite();
  point.line = in.get<LineId>();
  return point;
}

// An unset measure is written as a negative number.
void write(ByteWriter& out, const Body& body, std::uint32_t version) {
  out.putText(body.name);
  for (const float measure : {body.radius, body.height, body.climb, body.slope}) out.put(measure);
  if (version == 1) return;
  for (const auto measure : kMeasures) out.put((body.*measure).value_or(-1));
  for (const float limit : body.low.value_or(std::array{-1.0F, -1.0F})) out.put(limit);
  if (version == 2) return;
  for (const auto ability : kAbilities) out.put((body.*ability).value_or(-1));
  out.putVarint(body.vault ? 1 : 0);
}

Body readBody(ByteReader& in, std::uint32_t version) {
  const auto readOptional = [&in] {
    const float metres = in.getFloat(-1, kMaxCoordinate);
    return metres >= 0 ? std::optional(metres) : std::nullopt;
  };
  Body body{std::string(in.getText()), in.getFloat(0, kMaxCoordinate),
            in.getFloat(std::numeric_limits<float>::min(), kMaxCoordinate), in.getFloat(0, kMaxCoordinate),
            in.getFloat(0, kSteepestSlope)};
  if (version == 1) return body;
  for (const auto measure : kMeasures) body.*measure = readOptional();
  const std::array low{in.getFloat(-1, kMaxCoordinate), in.getFloat(-1, kMaxCoordinate)};
  if (low[0] >= 0) body.low = low;
  if (version == 2) return body;
  for (const auto ability : kAbilities) body.*ability = readOptional();
  body.vault = in.getVarint(1) != 0;
  return body;
}

void write(ByteWriter& out, std::span<const Link> links, std::uint32_t version) {
  out.putVarint(links.size());
  for (const Link& link : links) {
    out.put(link.from);
    out.put(link.to);
    out.put(link.cost);
    out.putVarint(link.oneWay ? 1 : 0);
    if (version <= 2) continue;
    out.putText(link.kind);
    out.put(link.halfWidth);
  }
}

Vector<Link> readLinks(ByteReader& in, std::uint32_t version) {
  Vector<Link> links(in.getCount(kLinkBytes));
  for (Link& link : links) {
    link = {in.getVec3(kMaxStoredCoordinate), in.getVec3(kMaxStoredCoordinate), in.getFloat(0, kLargest),
            in.getVarint(1) != 0};
    if (version <= 2) continue;
    link.kind = in.getText();
    link.halfWidth = in.getVec3(kTileSize);
  }
  return links;
}

void write(ByteWriter& out, const Tile& tile, std::uint32_t version) {
  write(out, tile.nav, version);
  for (const std::uint32_t island : tile.islands) out.putVarint(island);
  out.putVarint(tile.points.size());
  for (std::size_t i = 0; i < tile.points.size(); ++i) {
    write(out, tile.points[i], version);
    out.put(tile.places[i].polygon);
    if (version == 1) out.putVarint(tile.places[i].sight);
  }
  if (version == 1) {
    out.putVarint(tile.sight.size());
    return out.putBytes(std::as_bytes(std::span(tile.sight)));
  }
  out.putVarint(tile.lines.size());
  for (const SharedLine& line : tile.lines) writeLine(out, *line);
  if (version > 2) write(out, tile.links);
}

Tile readTile(ByteReader& in, std::uint8_t body, TileCoord coord, std::uint32_t version) {
  Tile tile{body, coord, readNavTile(in, version)};
  tile.islands.resize(tile.nav.polygons.size());
  for (std::uint32_t& island : tile.islands) island = static_cast<std::uint32_t>(in.getVarint(kMax32));

  const std::size_t count = in.getCount(kPointBytes);
  tile.points.reserve(count);
  tile.places.reserve(count);
  while (tile.points.size() < count && in.ok()) {
    tile.points.push_back(readPoint(in, version));
    tile.places.push_back(
        {in.get<std::uint16_t>(), static_cast<std::uint32_t>(version == 1 ? in.getVarint(kMax32) : 0)});
  }
  const auto sight = in.getBytes(version == 1 ? in.getCount(1) : 0);
  const auto* first = reinterpret_cast<const std::uint8_t*>(sight.data());
  tile.sight.assign(first, first + sight.size());
  for (std::size_t left = version == 1 ? 0 : in.getCount(kLineBytes); left > 0 && in.ok(); --left)
    tile.lines.push_back(readLine(in, body));
  if (version > 2) tile.links = readLinks(in);

  for (std::size_t i = 0; i < tile.points.size(); ++i) {
    const PointPlace& place = tile.places[i];
    in.require(tile.points[i].body == body);
    in.require(place.polygon == NavPolygon::kNone || place.polygon < tile.nav.polygons.size());
    in.require(version > 1 || std::uint64_t{place.sight} + sightBytes(tile.points[i]) <= tile.sight.size());
  }
  return tile;
}

SharedLine shareLine(const Line& line) {
  struct Owner {
    Line line;
    Vector<Vec3> vertices;
    Vector<float> heights;
  };
  const auto owner = makeShared<Owner>(
      Owner{line, {line.vertices.begin(), line.vertices.end()}, {line.heights.begin(), line.heights.end()}});
  owner->line.vertices = owner->vertices;
  owner->line.heights = owner->heights;
  return {owner, &owner->line};
}

bool sameLine(const Line& a, const Line& b) {
  return a.id == b.id && a.body == b.body && a.type == b.type && a.closed == b.closed && a.ends == b.ends &&
         std::ranges::equal(a.vertices, b.vertices) && std::ranges::equal(a.heights, b.heights);
}

}  // namespace coverbake::inline core
