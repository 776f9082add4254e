// Paths over the navmesh: through doors, along links, round moving obstacles, and through what can be dug.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "coverbake/workspace.hpp"
#include "coverbake/world.hpp"

namespace coverbake {

/// Everything within `radius` of the line from `a` to `b`.
struct Capsule {
  Vec3 a, b;
  float radius = 0;
};

/// What the bake did not know of: characters, vehicles, loose crates. One that the asker stands inside is taken to
/// be the asker, and is ignored.
struct Obstacles {
  std::span<const Box> boxes;
  std::span<const Capsule> capsules;
};

struct PathQuery {
  Vec3 from, to;          ///< Feet. Each moves to the navmesh if that is within about a metre.
  std::uint8_t body = 0;  ///< Index into `World::bodies`.
  bool dig = false;       ///< May go through diggable ground, at the cost that the bake set.
  Obstacles obstacles;
};

enum class PathStatus : std::uint8_t {
  reached,
  unreachable,      ///< No ground leads there.
  blocked,          ///< Obstacles close the way.
  notLoaded,        ///< The way may lie outside the region that was loaded.
  searchLimit,      ///< The search gave up.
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
  std::size_t corner = 0;  ///< The index of `enter` in `Path::corners`.
};

/// Unless the goal is reached, the corners lead as near to it as the search came.
struct Path {
  PathStatus status = PathStatus::invalid;
  float length = 0;               ///< Metres along the corners.
  std::span<const Vec3> corners;  ///< Both ends, each turn, and each change of slope. All are on the navmesh.
  std::span<const Crossing> crossings;

  bool reached() const { return status == PathStatus::reached; }
};

/// The shortest way, at any angle. The result points into `workspace`, and lasts until its next `findPath`.
Path findPath(const World& world, const PathQuery& query, Workspace& workspace);

}  // namespace coverbake
