// The one table of settings. The parser, the JSON Schema and the reference page are each a walk over it.
//
// `fields(value, visit)` calls `visit(key, member, help)` for each key of an object, with `Need::required` after the
// help if the key cannot be left out. A member's type gives its syntax, and its initial value the default.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "coverbake/import.hpp"

namespace coverbake::importer {

enum class Need { optional, required };

/// A list that is written as an object, whose keys are its items' names.
template <class T>
struct ByName {
  std::vector<T> items;
};

/// A body as it is written: what is left out scales from the human's.
struct BodyEntry {
  std::string name;
  std::optional<float> radius, height, climb;
  Body rest;  ///< It holds the slope and the game's own measures.
};

struct BudgetEntry {
  Budget budget;
  std::optional<Vec3> min, max;
  std::optional<std::string> zone;
};

/// A path or a list of paths. `ConfigLayers` takes it out before the rest is read.
struct Bases {};

struct ConfigFile {
  Config config;
  std::optional<std::string> schema;
  Bases bases;
  std::optional<ByName<BodyEntry>> bodies;
  ByName<Surface> surfaces;
  std::vector<BudgetEntry> budgets;
};

/// The words for an enumeration's values, in their order.
constexpr std::array<std::string_view, 2> wordsFor(UpAxis /*type*/) { return {"y", "z"}; }
constexpr std::array<std::string_view, 6> wordsFor(Axis /*type*/) { return {"x", "-x", "y", "-y", "z", "-z"}; }
constexpr std::array<std::string_view, 2> wordsFor(Heightmap::Engine /*type*/) { return {"unreal", "unity"}; }
constexpr std::array<std::string_view, 3> wordsFor(Method /*type*/) { return {"edges", "fast", "area"}; }
constexpr std::array<std::string_view, 3> wordsFor(CoverType /*type*/) { return {"low", "high", "prone"}; }

void fields(ConfigFile& file, auto&& visit) {
  ImportOptions& reading = file.config.import;
  Settings& settings = file.config.settings;
  visit("$schema", file.schema, "Where an editor finds config.schema.json. The bake ignores it.");
  visit("extends", file.bases, "Other configs that this one is laid over, as [Layers](#layers) describes.");
  visit("scale", reading.scale, "Metres in one of the level's units: 0.01 for centimetres. Replaces the file's own.");
  visit("up", reading.up, "The level's up axis. Replaces the file's own.");
  visit("front", reading.front, "The level's axis that becomes +Z. Replaces an FBX file's own.");
  visit("flip", reading.flip, "Reverse every triangle, for a level that is inside out.");
  visit("name_rules", reading.nameRules, "Guess what each mesh is from its names and its file. False makes all solid.");
  visit("heightmaps", reading.heightmaps, "Terrain that is added to the level.");
  visit("method", settings.method, "Where to look: along the navmesh's edges, at a few places on them, or everywhere.");
  visit("spacing", settings.spacing, "Metres between a human's points along low cover. Scales with a body's radius.");
  visit("min_shelter", settings.minShelter,
        "The share of the scan's rays that cover must block, 0 to 1. Below 0.8 a body may show, so the tests of its "
        "silhouette and of the cover's width are dropped.");
  visit("terrain_cover", settings.terrainCover, "Also find cover below the rims of craters, ridges and banks.");
  visit("min_island_area", settings.minIslandArea, "Square metres. Smaller islands of ground hold no points.");
  visit("sight_range", settings.sightRange,
        "Metres round a bounded bake, or a loaded region, that sight is known in. The test for sealed points looks as "
        "far.");
  visit("dig_cost", settings.digCost, "Metres of walking that a metre of digging is worth.");
  visit("hiding_places", settings.hidingPlaces, "Keep points that have no way to fire.");
  visit("seeds", settings.seeds, "Places on the ground. If there are any, only cover reachable from one is kept.");
  visit("bodies", file.bodies,
        "The characters to bake for, each with its own navmesh and points. `human` goes first, and commands use the "
        "first unless told otherwise. Without this key there is one, `human`.");
  visit("surfaces", file.surfaces,
        "Classes of material, for rules to name. One with a built-in name replaces that class.");
  visit("rules", settings.rules, "What meshes are, by their names. Later rules win, key by key.");
  visit("links", settings.links, "Ladders, lifts and jumps. They join islands for paths, queries and seeds.");
  visit("zones", settings.zones,
        "Boxes that forbid, tag or favour the points inside them, and close their ground or give it a cost.");
  visit("points", settings.points, "Points that a designer placed or pinned. They are kept even if they are poor.");
  visit("overrides", settings.overrides, "Changes to single generated points.");
  visit("budgets", file.budgets, "What the level must offer for its bake to pass.");
}

void fields(BodyEntry& body, auto&& visit) {
  visit("radius", body.radius, "Metres. The human's 0.3, scaled by the height.");
  visit("height", body.height, "Metres, standing. The human's 1.8, scaled by the radius.");
  visit("climb", body.climb, "Metres: the highest step. The human's 0.5, scaled by the height.");
  visit("slope", body.rest.slope, "Degrees: the steepest ground.");
  visit("crouch", body.rest.crouch, "Metres: the top of the crouched body. The human's 0.85, scaled by the height.");
  visit("prone", body.rest.prone, "Metres: the top of the prone body. Without it, there is no prone cover.");
  visit("standoff", body.rest.standoff,
        "Metres from the body's axis to the wall. The human's 0.4, scaled by the radius.");
  visit("lean", body.rest.lean, "Metres sideways to the muzzle of a lean. The human's 0.6, scaled by the radius.");
  visit("min_width", body.rest.minWidth,
        "Metres: the narrowest cover to keep. The body's shoulders if left out. May be 0.");
  visit("low", body.rest.low,
        "Metres: the heights that count as low cover. Cover that is neither low nor high is left out.");
  visit("high", body.rest.high, "Metres: the least height of high cover. The human's 1.57, scaled by the height.");
  visit("standing_muzzle", body.rest.standingMuzzle, "Metres above the feet. The human's 1.45, scaled by the height.");
  visit("crouched_muzzle", body.rest.crouchedMuzzle,
        "Metres above the feet. The top of the crouched body if left out.");
  visit("prone_muzzle", body.rest.proneMuzzle, "Metres above the ground. It needs `prone`.");
  visit("wade", body.rest.wade, "Metres. Deeper water is no ground. Half the body's height if left out.");
  visit("drop", body.rest.drop, "Metres: the highest ledge that paths step off. Without it, they step off none.");
  visit("mantle", body.rest.mantle, "Metres: the highest ledge that paths climb. Without it, they climb none.");
  visit("vault", body.rest.vault, "Paths may cross low cover.");
}

void fields(Heightmap& terrain, auto&& visit) {
  visit("file", terrain.file, "A 16-bit PNG, or raw little-endian samples, from the config's folder.", Need::required);
  visit("engine", terrain.engine, "Whose axes and units the next three keys are in.", Need::required);
  visit("position", terrain.position, "Unreal's Location, in centimetres, or Unity's Position.");
  visit("scale", terrain.scale, "Unreal's Scale. It is 100 along each axis if left out.");
  visit("size", terrain.size, "Unity's Terrain Width, Height and Length. Unity's terrain needs it.");
  visit("columns", terrain.columns, "The samples in a row of a raw file that is not square.");
  visit("object", terrain.object, "Its name, for rules and for its points.");
  visit("material", terrain.material, "Its material's name, likewise.");
}

void fields(Surface& surface, auto&& visit) {
  visit("blocks", surface.blocks, "False for what bodies walk through, such as reeds.");
  visit("hides", surface.hides, "False for what stops bodies but not sight or fire, such as glass.");
  visit("protection", surface.protection, "What it gives when thick enough: 0 only hides, 1 stops everything.");
  visit("thickness", surface.thickness, "Metres that are thick enough. Less gives less, in proportion.");
}

void fields(Rule& rule, auto&& visit) {
  visit("object", rule.object, "A glob for the name of the object or of a group above it, in any letter case.");
  visit("material", rule.material, "A glob for the material's name. Both globs must match.");
  visit("surface", rule.surface, "Its class: a built-in one, or one from `surfaces`.");
  visit("health", rule.health, "Makes it destructible. Replaces the level's own `health` property.");
  visit("diggable", rule.diggable, "Solid, but a body that digs may go through it.");
  visit("door", rule.door, "Paths go through it, it gives no cover, and it stops sight until the game opens it.");
  visit("ignore", rule.ignore, "True leaves it out of the bake. False brings back what was guessed not to be there.");
  visit("blocks", rule.blocks, "Whether it stops bodies, whatever its class says.");
  visit("hides", rule.hides,
        "Whether it stops sight, whatever its class says. True makes a collision mesh give cover.");
  visit("cover", rule.cover, "False keeps it solid, but puts no points behind it.");
  visit("tags", rule.tags, "Added to each point behind it.");
  visit("favour", rule.favour, "Added to the score of each point behind it. May be negative.");
  visit("cost", rule.cost, "Metres of walking that a metre on it, or through it, is worth: from 1 to 100.");
  visit("walkable", rule.walkable,
        "False closes the ground on it and in it. True opens what water or lava would close.");
}

void fields(Link& link, auto&& visit) {
  visit("from", link.from, "One end, on the ground.", Need::required);
  visit("to", link.to, "The other end.", Need::required);
  visit("cost", link.cost, "Metres of walking that using it is worth, on top of its length.");
  visit("one_way", link.oneWay, "Only from `from` to `to`.");
  visit("kind", link.kind, "The word by which paths name it, such as `ladder`.");
}

void fields(Zone& zone, auto&& visit) {
  visit("name", zone.name, "For warnings and budgets.");
  visit("min", zone.bounds.min, "The box's lowest corner.", Need::required);
  visit("max", zone.bounds.max, "Its highest corner.", Need::required);
  visit("yaw", zone.yaw, "Degrees by which the box is turned about its middle, anticlockwise from above.");
  visit("forbid", zone.forbid, "No generated point may stand here.");
  visit("tags", zone.tags, "Added to each point.");
  visit("favour", zone.favour, "Added to each point's score in queries. May be negative.");
  visit("cost", zone.cost, "Metres of walking that a metre of its ground is worth: from 1 to 100.");
  visit("walkable", zone.walkable, "False closes its ground, to paths and to cover.");
}

/// A corrections file ends each of its lists with null, so that every entry's line can end with a comma.
template <class T>
inline constexpr bool kIsCorrection =
    std::is_same_v<T, Rule> || std::is_same_v<T, Zone> || std::is_same_v<T, ManualPoint> || std::is_same_v<T, Override>;

void fields(Anchor& anchor, auto&& visit) {
  visit("object", anchor.object, "The object's name. Change it if the object is renamed.", Need::required);
  visit("center", anchor.box.center, "The middle of the least box round it.", Need::required);
  visit("size", anchor.box.size, "The size of that box.", Need::required);
  visit("yaw", anchor.box.yaw, "Degrees by which that box is turned.");
  visit("landmark", anchor.landmark, "A place that moves with the mesh, and tells which way round the box is.");
}

void fields(ManualPoint& point, auto&& visit) {
  visit("name", point.name, "For warnings.");
  visit("position", point.position, "The feet. It is snapped to the ground and the wall.", Need::required);
  visit("facing", point.facing, "Toward the obstacle. Zero turns it to the nearest wall.");
  visit("body", point.body, "Whose point it is. The first body's if left out.");
  visit("tags", point.tags, "Added to the point.");
  visit("id", point.id, "Pins the generated point that has this id, so that edits to the level do not move it.");
  visit("anchor", point.anchor, "The object that the point follows, as it was. `coverbake correct` writes this.");
}

void fields(Override& change, auto&& visit) {
  visit("id", change.id, "The point, as the viewer and the JSON file give it. It is needed without `position`.");
  visit("position", change.position, "Picks the nearest point to this place, whatever its id.");
  visit("facing", change.facing, "That point must face within 45 degrees of this.");
  visit("body", change.body, "Whose point that is. The first body's if left out.");
  visit("anchor", change.anchor, "The object that the place follows, as it was. `coverbake correct` writes this.");
  visit("remove", change.remove, "Leave the point out.");
  visit("type", change.type, "Replaces its type.");
  visit("surface", change.surface, "Replaces its surface class.");
  visit("protection", change.protection, "Replaces its protection, 0 to 1.");
  visit("favour", change.favour, "Replaces what zones add to its score.");
  visit("tags", change.tags, "Added to the point.");
}

void fields(BudgetEntry& entry, auto&& visit) {
  visit("name", entry.budget.name, "For messages.");
  visit("zone", entry.zone, "The name of one of `zones`, whose box it covers. With no box, it covers the whole level.");
  visit("min", entry.min, "The lowest corner of a box of its own.");
  visit("max", entry.max, "The highest corner.");
  visit("body", entry.budget.body, "Whose points count. The first body's if left out.");
  visit("min_points", entry.budget.minPoints, "There must be at least this many points.");
  visit("max_gap", entry.budget.maxGap, "Metres. No walkable stretch may be longer than this without cover.");
}

/// `loadConfigs` without the file. `name` stands for it in messages.
Config parseConfig(std::string_view name, std::string bytes);

}  // namespace coverbake::importer
