// Everything, besides the triangles, that decides what a bake gives. docs/config.md describes each setting.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coverbake/world.hpp"

namespace coverbake {

/// Where to look for cover.
enum class Method {
  edges,  ///< All along the navmesh's border.
  fast,   ///< At three places on each of its segments. For previews.
  area,   ///< In every direction from all walkable ground. Slow.
};

/// A class of material. One with a built-in class's name replaces it.
struct Surface {
  std::string name;
  bool hides = true;       ///< False for glass: it stops bodies, but not sight or fire.
  float protection = 1;    ///< 0 to 1: what it gives when thick enough.
  float thickness = 0.1F;  ///< Metres that are thick enough. Less gives less, in proportion.
  bool blocks = true;      ///< False for reeds or smoke: bodies walk through it.
};

/// Says what the meshes whose names match are. Later rules win, field by field.
struct Rule {
  std::string object = "*";  ///< Globs, in any letter case. Both must match.
  std::string material = "*";
  std::optional<std::string> surface;
  std::optional<float> health;
  std::optional<bool> diggable;
  std::optional<bool> door;       ///< Paths go through it, it gives no cover, and it stops sight until it is open.
  std::optional<bool> ignore;     ///< False brings back what the bake would leave out, such as a hidden object.
  std::optional<bool> cover;      ///< False keeps it solid, but puts no points behind it.
  std::vector<std::string> tags;  ///< They are added to the points behind it.
  std::optional<float> favour;    ///< It is added to the score of the points behind it, in queries.
  std::optional<bool> blocks;     ///< Whether it stops bodies, whatever its class and its role say.
  std::optional<bool> hides;      ///< Whether it stops sight, likewise.
  std::optional<float> cost;      ///< Metres of walking that a metre on it, or through it, is worth.
  std::optional<bool> walkable;   ///< False closes the ground on it and in it. True opens what the bake would close.
};

/// A designer's say over all the points and the ground in a box.
struct Zone {
  std::string name;  ///< For warnings. May be empty.
  Bounds bounds;
  bool forbid = false;
  std::vector<std::string> tags;
  float favour = 0;      ///< Added to the score of each point, in queries.
  float yaw = 0;         ///< Degrees by which `bounds` is turned about its middle, as in `Box`.
  float cost = 1;        ///< Metres of walking that a metre of its ground is worth.
  bool walkable = true;  ///< False closes its ground to paths and to cover.
};

/// Where an object was when a correction was made, so that the correction can follow it. `coverbake correct` writes it.
struct Anchor {
  std::string object;
  Box box;        ///< The least box round the object.
  Vec3 landmark;  ///< A place that moves with the mesh, and so tells which way round the box is.
};

/// A point that a designer placed, or a generated one that they pinned.
struct ManualPoint {
  std::string name;  ///< For warnings. May be empty.
  Vec3 position;
  Vec3 facing;       ///< Zero turns it to the nearest wall.
  std::string body;  ///< Empty for the first body.
  std::vector<std::string> tags;
  PointId id = PointId::none;  ///< Set to pin the generated point that has this id.
  std::optional<Anchor> anchor;
};

/// A designer's say over one point.
struct Override {
  PointId id = PointId::none;
  bool remove = false;
  std::optional<CoverType> type;
  std::optional<std::string> surface;
  std::optional<float> protection;
  std::optional<float> favour;
  std::vector<std::string> tags;

  /// With a position, the override is for the nearest point of `body` that faces the same way, whatever its id.
  std::optional<Vec3> position;
  Vec3 facing;       ///< Zero matches any facing.
  std::string body;  ///< Empty for the first body.
  std::optional<Anchor> anchor;
};

struct Settings {
  std::vector<Body> bodies{Body{}};
  Method method = Method::edges;

  float spacing = 1;  ///< Metres between a human's points along low cover. Scales with a body's radius.
  /// The share of the scan that cover must block. From the default up, cover must also be as wide as the shoulders, and
  /// hide the whole body from straight ahead. A lower share lets a body show, and so drops those two tests.
  float minShelter = 0.8F;
  float minIslandArea = 10;   ///< Square metres. Smaller islands hold no points.
  float sightRange = 48;      ///< Metres round a region that its sight data is taken from.
  float digCost = 50;         ///< Metres of walking that a metre of digging is worth.
  bool hidingPlaces = false;  ///< Keep points that have no way to fire.
  bool nameRules = true;      ///< Read common words in names, such as "brick" and "glass", as surface classes.

  std::vector<Surface> surfaces;
  std::vector<Rule> rules;
  std::vector<Vec3> seeds;  ///< If there are any, only cover that can be reached from one is kept.
  std::vector<Link> links;
  std::vector<Zone> zones;
  std::vector<ManualPoint> points;
  std::vector<Override> overrides;

  bool terrainCover = false;  ///< Also find cover below the rims of craters, ridges and banks.
};

/// Throws a `Failure` that names the first setting that is out of range or refers to nothing.
void validate(const Settings& settings);

}  // namespace coverbake
