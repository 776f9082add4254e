// Paths over the navmesh: through doors, along links, round moving obstacles, and through what can be dug.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "coverbake/workspace.hpp"
#include "coverbake/world.hpp"

namespace coverbake {

class Damage;

/// Everything within `radius` of the line from `a` to `b`.
struct Capsule {
  Vec3 a, b;
  float radius = 0;
};

/// A sphere to keep out of, such as a grenade's blast. One who starts inside it leaves by the shortest way.
struct Danger {
  Vec3 center;
  float radius = 0;
};

/// What the bake did not know of: characters, vehicles, loose crates, grenades, and the state of doors. A box or a
/// capsule that the asker stands inside is taken to be the asker, and is ignored.
struct Obstacles {
  std::span<const Box> boxes;
  std::span<const Capsule> capsules;
  std::span<const Danger> dangers;
  std::span<const NameId> lockedDoors;  ///< The `nameId` of each door's name.
  std::span<const Link> lockedLinks;    ///< From the world or a `Crossing`. Only their ends are compared.
  bool boxesHide = true;                ///< Turn this off if boxes stand for characters. Capsules never hide.
  std::span<const NameId>
      openDoors;  ///< Every other door stops sight and fire. Paths go through any that is not locked.
};

/// What is known of a threat besides where its eye is.
struct ThreatDetail {
  float weight = 1;  ///< How much it matters, against the heaviest of the threats.
  float doubt = 0;   ///< Metres by which its eye may be off, to either side.
};

/// Metres of walking that each metre in a threat's sight adds to the cost of a path, unless the game chooses another.
inline constexpr float kSightCost = 4;

struct PathQuery {
  Vec3 from, to;          ///< Feet. Each moves to the navmesh if that is within about a metre.
  std::uint8_t body = 0;  ///< Index into `World::bodies`.
  bool dig = false;       ///< May go through diggable ground, at the cost that the bake set.
  Obstacles obstacles;

  std::span<const Vec3> threats;                ///< Their eyes. The path keeps out of their sight where that pays.
  std::span<const ThreatDetail> threatDetails;  ///< Empty, or one for each threat.
  float sightCost = kSightCost;                 ///< Sight is judged at two thirds of the body's height.
  const Damage* damage = nullptr;               ///< Destroyed objects hide nobody.
  WorkLimit limit;                              ///< By default, two million steps.
};

enum class PathStatus : std::uint8_t {
  reached,
  unreachable,      ///< No ground leads there.
  blocked,          ///< Obstacles, dangers or locks close every way.
  notLoaded,        ///< The way may lie outside the region that was loaded.
  searchLimit,      ///< The search met its limit before it came to the goal.
  startOffNavmesh,  ///< There are no corners.
  goalOffNavmesh,
  invalid,  ///< A number is NaN, infinite or out of range, or there is no such body. There are no corners.
};

/// A stable word, such as "start-off-navmesh".
std::string_view toString(PathStatus status);

/// A stretch of a path that takes more than walking.
struct Crossing {
  enum class Kind : std::uint8_t { door, dig, link };

  Kind kind = Kind::door;
  NameId object = NameId::none;  ///< The door, or what must be dug.
  Vec3 enter, exit;
  std::size_t corner = 0;      ///< The index of `enter` in `Path::corners`.
  const Link* link = nullptr;  ///< The link, with its kind. It lasts as long as the world.
};

/// Unless the goal is reached, the corners lead as near to it as the search came.
struct Path {
  PathStatus status = PathStatus::invalid;
  float length = 0;               ///< Metres along the corners.
  std::span<const Vec3> corners;  ///< Both ends, each turn, and each change of slope. All are on the navmesh.
  std::span<const Crossing> crossings;
  float exposed = 0;        ///< Metres of it that are in a threat's sight.
  bool limited = false;     ///< The search met its limit. If the goal is reached, there may still be a safer way.
  std::uint32_t steps = 0;  ///< The work that this call did.

  bool reached() const { return status == PathStatus::reached; }
};

/// Finds the cheapest way, at any angle. Without threats, dangers or costly ground, that is the shortest. The result
/// points into `workspace`, and lasts until its next `findPath` or `resumePath`.
Path findPath(const World& world, const PathQuery& query, Workspace& workspace);

/// Goes on with the workspace's last path, if that was `limited`, and in the end gives what one call would have given.
/// The workspace keeps its own copy of the world and of the query, and may serve other calls in between.
Path resumePath(Workspace& workspace, const WorkLimit& limit = {});

}  // namespace coverbake
