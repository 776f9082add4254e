// Lays a scene out in tables.
#include <limits>
#include <map>
#include <tuple>

#include "bake/turned_box.hpp"
#include "classify/rules.hpp"
#include "columns.hpp"
#include "core/body_metrics.hpp"
#include "core/world_data.hpp"
#include "files/baked_json.hpp"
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

/// The page can show what the bake left out, unless it would hide the level, or the engine would not draw it either.
bool isDrawn(const MeshClass& taken) { return !taken.ignored || (!taken.ignoredByRule && taken.kind < MeshKind::sky); }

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
    if (!isDrawn(taken)) continue;
    const auto colour = source.colours.find(mesh.material);
    table.words("object").add(mesh.object);
    table.words("material").add(mesh.material);
    table.words("kind").add(kindOf(mesh, taken));
    table.words("surface").add(taken.ignored ? toString(taken.kind) : taken.surface.name);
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
Table navmeshTable(const World& world, std::size_t body) {
  Table table;
  Floats& vertices = table.floats("vertices");
  Integers& indices = table.integers("indices");
  for (const auto& tile : world.data().tiles) {
    if (tile->body != body) continue;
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
  if (scene.timeline) {
    for (const auto& [world, point, lifetime] : scene.timeline->points) {
      addPoint(table, world, *point);
      table.floats("from").add(lifetime.from);
      table.floats("until").add(lifetime.until);
    }
    return table;
  }
  for (const Point* point : scene.world.points()) addPoint(table, scene.world, *point);
  if (scene.difference)
    for (const Point* point : scene.difference->removed) addPoint(table, scene.difference->before, *point);
  return table;
}

Table lineTable(const World& world) {
  Table table;
  for (const Line* line : world.lines()) {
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
  for (const ListedLink& link : listedLinks(scene.world)) writeLink(json, link);
  json.end();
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
    json.end();
  }
  json.end().key("log").array();
  for (const auto& [time, npc, what, why] : timeline.log)
    json.object().field("time", time).field("npc", npc).field("what", what).field("why", why).end();
  json.end().end();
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
    navmeshTable(scene.world, index++).write(json.key("navmesh"));
    json.end();
  }
  json.end();
  if (scene.origin) writeOrigin(json, *scene.origin);
  if (scene.timeline) writeTimeline(json.key("timeline"), *scene.timeline);
  lineTable(scene.world).write(json.key("lines"));
  levelTable(scene).write(json.key("level"));
  pointTable(scene).write(json.key("points"));
  if (scene.difference) writeDifference(json.key("difference"), *scene.difference);
  writeMarks(json, scene);
  return json.end().finish();
}

}  // namespace coverbake::app::viewer
