// Lays a scene out in tables.
#include <functional>
#include <limits>
#include <map>
#include <tuple>

#include "analysis/corrector.hpp"
#include "bake/turned_box.hpp"
#include "classify/reach.hpp"
#include "classify/rules.hpp"
#include "columns.hpp"
#include "core/body_metrics.hpp"
#include "core/lines.hpp"
#include "core/world_data.hpp"
#include "files/baked_json.hpp"
#include "history.hpp"
#include "mesh/instance.hpp"
#include "packs.hpp"
#include "support/text.hpp"

namespace coverbake::app::viewer {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr Vec3 kNowhere{kNan, kNan, kNan};

/// The page's `kMeshKinds` says what each of these does.
std::string_view kindOf(const Mesh& mesh, const MeshClass& taken) {
  if (taken.ignored) return "absent";
  if (taken.door) return "door";
  if (taken.diggable) return "diggable";
  if (taken.kind == MeshKind::collision) return "collider";
  if (!taken.blocks) return mesh.role == Role::visual ? "visual" : "screen";
  return taken.hides ? "solid" : "clear";
}

/// A class of surface says all of a solid, and of glass. Of anything else it would say only "solid".
std::string_view takenFor(const MeshClass& taken) {
  if (taken.ignoredByRule) return "nothing";
  const bool classSaysAll = !taken.ignored && (taken.hides || !taken.surface.hides);
  if (classSaysAll) return taken.surface.name;
  return toString(taken.kind == MeshKind::solid && !taken.ignored ? MeshKind::seeThrough : taken.kind);
}

/// The page can show what the bake left out, unless it would hide the level, or the engine would not draw it either.
/// What a rule leaves out is shown if it is in the level, so that a designer can bring it back.
bool isDrawn(const Mesh& mesh, const MeshClass& taken, const Bounds& level) {
  constexpr float kMarginMetres = 10;
  if (!taken.ignored || taken.kind >= MeshKind::sky) return !taken.ignored;
  const Bounds near = level.grown(kMarginMetres);
  const Bounds box = looseBounds(mesh);
  return !taken.ignoredByRule || (near.contains(box.min) && near.contains(box.max));
}

/// Welds the vertices that an exporter split, which makes the page smaller and lets it find the creases.
std::size_t addWelded(const Mesh& mesh, Floats& vertices, Integers& indices) {
  std::map<std::tuple<float, float, float>, std::size_t> known;
  const PlacedMesh placed(mesh);
  for (const std::uint32_t index : placed.indices()) {
    const Vec3 v = placed.vertices()[index];
    const auto [entry, fresh] = known.try_emplace({v.x, v.y, v.z}, known.size());
    if (fresh) vertices.add(v);
    indices.add(entry->second);
  }
  return known.size();
}

Table levelTable(const Scene& scene) {
  const LoadedLevel& source = scene.source;
  Table table;
  for (std::size_t index = 0; index < source.level.meshes.size(); ++index) {
    const Mesh& mesh = source.level.meshes[index];
    const MeshClass taken = classOf(mesh, source.settings);
    if (!isDrawn(mesh, taken, source.bounds)) continue;
    const auto colour = source.colours.find(mesh.material);
    table.words("object").add(mesh.object);
    table.words("material").add(mesh.material);
    table.words("kind").add(kindOf(mesh, taken));
    table.words("surface").add(takenFor(taken));
    table.words("why").add(explainClass(mesh, source.settings));
    if (scene.timeline) {
      table.floats("from").add(scene.timeline->meshes[index].from);
      table.floats("until").add(scene.timeline->meshes[index].until);
    }
    table.floats("colour").add(colour == source.colours.end() ? kNowhere : colour->second);
    table.integers("vertexCount").add(addWelded(mesh, table.floats("vertices"), table.integers("indices")));
    table.integers("triangleCount").add(countTriangles(mesh));
  }
  return table;
}

/// Each polygon's corners come first among its vertices, so they give its outline.
Table navmeshTable(const Scene& scene, std::size_t body) {
  const auto tilesOf = [&](const World& world) {
    std::vector<const Tile*> tiles;
    for (const auto& tile : world.data().tiles)
      if (tile->body == body) tiles.push_back(tile.get());
    return tiles;
  };
  Table table;
  Floats& vertices = table.floats("vertices");
  Integers& indices = table.integers("indices");
  for (const auto& lived : historyOf(scene, tilesOf, std::mem_fn(&Tile::coord), std::equal_to())) {
    const Tile* tile = lived.item;
    const NavTile& nav = tile->nav;
    const Vec3 origin = cornerOf(tile->coord);
    for (const NavPolygon& polygon : nav.polygons) {
      const int corners = polygon.cornerCount();
      unsigned walls = 0;
      for (int i = 0; i < corners; ++i) {
        vertices.add(origin + nav.vertex(polygon.corners[i]));
        if (polygon.neighbours[i] == NavPolygon::kNone) walls |= 1U << i;
      }
      for (std::size_t i = 0; i < polygon.detailVertexCount; ++i)
        vertices.add(origin + nav.detailVertices[polygon.firstDetailVertex + i]);
      for (std::size_t i = 0; i < polygon.detailTriangleCount * 3U; ++i)
        indices.add(nav.detailTriangles[polygon.firstDetailTriangle + i / 3][i % 3]);
      lived.addTimes(table);
      table.integers("corners").add(corners);
      table.integers("walls").add(walls);
      table.floats("cost").add(polygon.cost);
      table.integers("area").add(static_cast<std::size_t>(polygon.area));
      table.integers("vertexCount").add(corners + polygon.detailVertexCount);
      table.integers("triangleCount").add(polygon.detailTriangleCount);
    }
  }
  return table;
}

/// Puts each name on a line of its own, as a designer's tag can hold a comma.
std::string lines(const std::vector<std::string_view>& names) {
  return joined(std::vector<std::string>(names.begin(), names.end()), "\n");
}

void addPoint(Table& table, const World& world, const Point& point) {
  table.words("id").add(toString(point.id));
  table.words("body").add(world.bodies()[point.body].name);
  table.words("type").add(toString(point.type));
  table.words("object").add(world.name(point.object));
  table.words("material").add(world.name(point.material));
  table.words("surface").add(world.name(point.surface));
  table.words("actions").add(lines(actionNames(point)));
  table.words("tags").add(lines(tagNames(world, point)));
  table.words("line").add(point.line == LineId::none ? "" : toString(point.line));
  table.integers("island").add(point.island);
  table.floats("position").add(point.position);
  table.floats("facing").add(point.facing);
  for (const Side side : kSides) table.floats("muzzles").add(point.muzzle(side).value_or(kNowhere));
  const Openness& open = point.openness;
  for (const float measure :
       {point.height, point.thickness, point.protection, point.health, point.drop, point.favour, point.shelter,
        point.width, point.arc[0], point.arc[1], open.left, open.right, open.standing, open.crouched})
    table.floats("measures").add(measure);
}

/// A difference's removed points come after the world's own.
Table pointTable(const Scene& scene) {
  Table table;
  const auto isSame = [](const Point* a, const Point* b) { return *a == *b; };
  for (const auto& lived : historyOf(scene, std::mem_fn(&World::points), std::mem_fn(&Point::id), isSame)) {
    addPoint(table, *lived.world, *lived.item);
    lived.addTimes(table);
  }
  if (scene.difference)
    for (const Point* point : scene.difference->removed) addPoint(table, scene.difference->before, *point);
  return table;
}

Table lineTable(const Scene& scene) {
  const World& world = scene.world;
  const auto isSame = [](const Line* a, const Line* b) { return sameLine(*a, *b); };
  Table table;
  for (const auto& lived : historyOf(scene, std::mem_fn(&World::lines), std::mem_fn(&Line::id), isSame)) {
    const Line* line = lived.item;
    lived.addTimes(table);
    table.words("id").add(toString(line->id));
    table.words("body").add(world.bodies()[line->body].name);
    table.words("type").add(toString(line->type));
    table.words("ends").add(line->closed ? "" : lines({toString(line->ends[0].kind), toString(line->ends[1].kind)}));
    table.integers("vertexCount").add(line->vertices.size());
    for (const Vec3 vertex : line->vertices) table.floats("vertices").add(vertex);
  }
  return table;
}

void writeDifference(JsonWriter& json, const Difference& difference) {
  json.object().field("removed", difference.removed.size()).key("added").array();
  for (const Point* point : difference.added) json.value(toString(point->id));
  json.end().key("changed").array();
  for (const auto& [before, after, what] : difference.changed)
    json.object().field("id", toString(after->id)).field("from", before->position).field("what", what).end();
  json.end().end();
}

void writeMarks(JsonWriter& json, const Scene& scene) {
  json.field("seeds", scene.source.settings.seeds).key("zones").array();
  for (const auto* zones : {&scene.source.settings.zones, &scene.source.level.zones})
    for (const Zone& zone : *zones) {
      const std::array corners = baker::cornersOfTurned(zone.bounds, zone.yaw);
      json.object()
          .field("corners", std::vector(corners.begin(), corners.end()))
          .field("forbid", zone.forbid || !zone.walkable)
          .end();
    }
  json.end().key("links").array();
  const auto startOf = [](const ListedLink& each) {
    return std::tuple(each.body != nullptr ? each.body->name : "", each.link->from.x, each.link->from.y,
                      each.link->from.z);
  };
  const auto isSame = [](const ListedLink& a, const ListedLink& b) { return *a.link == *b.link; };
  Table times;
  for (const auto& lived : historyOf(scene, listedLinks, startOf, isSame)) {
    writeLink(json, lived.item);
    lived.addTimes(times);
  }
  times.write(json.end().key("linkTimes"));
}

void writeTimeline(JsonWriter& json, const Timeline& timeline) {
  json.object().field("seconds", timeline.seconds).key("tracks").array();
  for (const Timeline::Track& track : timeline.tracks) {
    Floats times;
    Floats places;
    for (const float time : track.times) times.add(time);
    for (const Vec3 place : track.places) places.add(place);
    json.object().field("name", track.name).field("body", track.body).field("until", track.until);
    times.write(json.key("times"));
    places.write(json.key("places"));
    json.field("poseTimes", track.poseTimes).field("poseHeights", track.poseHeights);
    json.end();
  }
  json.end().key("log").array();
  for (const auto& [time, npc, what, why] : timeline.log)
    json.object().field("time", time).field("npc", npc).field("what", what).field("why", why).end();
  json.end().end();
}

/// What the card needs to overrule a guess, and to say which rules do nothing.
void writeRules(JsonWriter& json, const LoadedLevel& source) {
  json.field("readings", readingsOf(source.settings)).key("idleRules").array();
  for (const Rule& rule : source.settings.rules)
    if (!source.level.meshes.empty() && !reachesAny(rule, source.level)) json.value(describeReach(rule));
  json.end();
}

void writeOrigin(JsonWriter& json, const Origin& origin) {
  const LevelInput& input = origin.input;
  const bool writable = !input.corrections.empty();
  json.field("levelArguments", input.arguments(origin.method)).field("writable", writable);
  json.field("corrections", commandPath(writable ? input.corrections : input.usualCorrections()));
}

}  // namespace

std::string scenePack(const Scene& scene) {
  JsonWriter json;
  json.object().field("title", scene.title).field("rejected", scene.rejected).key("bodies").array();
  for (std::size_t index = 0; const Body& body : scene.world.bodies()) {
    json.object().field("name", body.name).field("radius", body.radius).field("height", body.height);
    const BodyMetrics metrics(body);
    json.field("crouch", metrics.crouchTop).field("prone", metrics.proneTop).field("heightCap", metrics.heightCap);
    json.field("widthCap", metrics.widthCap).field("thicknessCap", metrics.thicknessCap);
    navmeshTable(scene, index++).write(json.key("navmesh"));
    json.end();
  }
  json.end();
  if (scene.origin) writeOrigin(json, *scene.origin);
  if (scene.timeline) writeTimeline(json.key("timeline"), *scene.timeline);
  lineTable(scene).write(json.key("lines"));
  levelTable(scene).write(json.key("level"));
  pointTable(scene).write(json.key("points"));
  if (scene.difference) writeDifference(json.key("difference"), *scene.difference);
  writeMarks(json, scene);
  writeRules(json, scene.source);
  return json.end().finish();
}

}  // namespace coverbake::app::viewer
