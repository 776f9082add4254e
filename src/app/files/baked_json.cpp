// Writes points, lines and links as JSON.
#include "files/baked_json.hpp"

#include <algorithm>
#include <tuple>

#include "core/world_data.hpp"

namespace coverbake::app::inline files {
namespace {

template <class Bits, class NameOf>
std::vector<std::string_view> namesOfBits(Bits bits, NameOf nameOf) {
  std::vector<std::string_view> names;
  for (; bits != 0; bits &= bits - 1)
    if (const std::string_view name = nameOf(bits & ~(bits - 1)); !name.empty()) names.push_back(name);
  return names;
}

void writeNeighbours(JsonWriter& json, const Point& point) {
  json.object();
  for (const Side side : {Side::left, Side::right}) {
    const PointId neighbour = point.neighbours[static_cast<std::size_t>(side)];
    if (neighbour == PointId::none) continue;
    json.key(toString(side)).object().field("to", toString(neighbour)).field("by", linkKind(point, side)).end();
  }
  json.end();
}

std::optional<std::string> idOrNull(LineId id) {
  return id == LineId::none ? std::nullopt : std::optional(toString(id));
}

void writeBody(JsonWriter& json, const Body& body) {
  json.object().field("name", body.name).field("radius", body.radius).field("height", body.height);
  json.field("climb", body.climb).field("slope", body.slope);
  for (const auto& [key, measure] : kBodyMeasures)
    if (body.*measure) json.field(key, body.*measure);
  if (body.low) json.field("low", std::vector(body.low->begin(), body.low->end()));
  if (body.vault) json.field("vault", true);
  json.end();
}

}  // namespace

bool isVersion1(const World& world) { return world.data().version == 1; }

bool hasLinks(const World& world) { return world.data().version > 2; }

std::vector<std::string_view> actionNames(const Point& point) { return namesOfBits(point.actions, actionName); }

std::vector<std::string_view> tagNames(const World& world, const Point& point) {
  return namesOfBits(point.tags, [&](std::uint64_t bit) { return world.tagName(bit); });
}

std::string_view linkKind(const Point& point, Side side) {
  return (point.actions & (side == Side::left ? action::dashLeft : action::dashRight)) != 0 ? "dash" : "slide";
}

std::vector<const Point*> listedPoints(const World& world) {
  std::vector<const Point*> points = world.points();
  std::ranges::sort(points, {}, [](const Point* p) {
    return std::tuple(p->body, p->position.x, p->position.z, p->position.y, p->id);
  });
  return points;
}

std::vector<const Line*> listedLines(const World& world) {
  std::vector<const Line*> lines = world.lines();
  std::ranges::sort(lines, {}, [](const Line* line) {
    const Vec3 first = line->vertices.front();
    return std::tuple(line->body, first.x, first.z, first.y, line->id);
  });
  return lines;
}

std::vector<ListedLink> listedLinks(const World& world) {
  std::vector<ListedLink> links;
  for (const Link& link : world.links()) links.push_back({&link});
  for (std::size_t body = 0; body < world.bodies().size(); ++body) {
    std::vector<const Link*> found = world.foundLinks(static_cast<std::uint8_t>(body));
    std::ranges::stable_sort(
        found, {}, [](const Link* link) { return std::tuple(link->from.x, link->from.z, link->from.y, link->to.y); });
    for (const Link* link : found) links.push_back({link, &world.bodies()[body]});
  }
  return links;
}

void writeLink(JsonWriter& json, const ListedLink& listed) {
  const Link& link = *listed.link;
  json.object()
      .field("kind", link.kind)
      .field("body", listed.body != nullptr ? std::optional(listed.body->name) : std::nullopt);
  json.field("from", link.from).field("to", link.to).field("half_width", link.halfWidth);
  json.field("cost", link.cost).field("one_way", link.oneWay).end();
}

void writePoint(JsonWriter& json, const World& world, const Point& point) {
  json.object().field("id", toString(point.id)).field("body", world.bodies()[point.body].name);
  json.field("position", point.position).field("facing", point.facing);
  json.field("type", toString(point.type)).field("height", point.height);
  json.field("material", world.name(point.material)).field("surface", world.name(point.surface));
  json.field("object", world.name(point.object)).field("health", point.health);
  json.field("thickness", point.thickness).field("protection", point.protection);

  const Openness& open = point.openness;
  json.key("openness").object().field("left", open.left).field("right", open.right);
  json.field("standing", open.standing).field("crouched", open.crouched).end();

  json.key("fire").object();
  for (const Side side : kSides)
    if (point.muzzle(side)) json.field(toString(side), point.muzzle(side));
  json.end();

  json.field("actions", actionNames(point)).field("tags", tagNames(world, point));
  json.field("island", point.island).field("drop", point.drop).field("favour", point.favour);

  json.key("shields").array();
  for (const Shield& shield : point.shields)
    if (shield.share > 0) json.object().field("object", world.name(shield.object)).field("share", shield.share).end();
  json.end();

  writeNeighbours(json.key("links"), point);
  if (!isVersion1(world)) {
    json.field("shelter", point.shelter).field("width", point.width);
    json.key("arc").array().value(point.arc[0]).value(point.arc[1]).end().field("line", idOrNull(point.line));
  }
  json.end();
}

void writeLine(JsonWriter& json, const World& world, const Line& line) {
  json.object().field("id", toString(line.id)).field("body", world.bodies()[line.body].name);
  json.field("type", toString(line.type)).field("vertices", std::vector(line.vertices.begin(), line.vertices.end()));
  json.field("heights", std::vector(line.heights.begin(), line.heights.end())).field("closed", line.closed);
  json.key("ends").array();
  for (const LineEnd& end : line.ends)
    if (!line.closed) json.object().field("kind", toString(end.kind)).field("next", idOrNull(end.next)).end();
  json.end().end();
}

std::string bakedJson(const World& world) {
  JsonWriter json;
  json.object(JsonWriter::Layout::lines).field("format", "coverbake").field("version", kBakedJsonVersion);
  json.key("bodies").array(JsonWriter::Layout::lines);
  for (const Body& body : world.bodies()) writeBody(json, body);
  json.end().key("points").array(JsonWriter::Layout::lines);
  for (const Point* point : listedPoints(world)) writePoint(json, world, *point);
  if (!isVersion1(world)) {
    json.end().key("lines").array(JsonWriter::Layout::lines);
    for (const Line* line : listedLines(world)) writeLine(json, world, *line);
  }
  if (hasLinks(world)) {
    json.end().key("links").array(JsonWriter::Layout::lines);
    for (const ListedLink& link : listedLinks(world)) writeLink(json, link);
  }
  return json.end().end().finish();
}

}  // namespace coverbake::app::inline files
