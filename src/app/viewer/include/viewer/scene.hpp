// What a viewer page shows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "coverbake/world.hpp"
#include "files/level_input.hpp"

namespace coverbake::app::viewer {

/// How a scene's world differs from an earlier one.
struct Difference {
  struct Change {
    const Point* before;
    const Point* after;
    std::string what;  ///< In plain words.
  };

  World before;
  std::vector<const Point*> added;    ///< In the scene's world.
  std::vector<const Point*> removed;  ///< In `before`.
  std::vector<Change> changed;
};

/// A character of a simulation.
struct Npc {
  std::string name;
  std::vector<Vec3> trail;  ///< Its feet, from first to last.
  std::uint8_t body = 0;
};

struct Scene {
  std::string title;
  World world;
  LoadedLevel source;     ///< May be empty. Its settings give the zones, and say what is glass, a door or ignored.
  bool rejected = false;  ///< Offer the rejected candidates, which takes a bake of `source`.
  std::optional<Difference> difference;
  std::vector<Npc> npcs;
  std::vector<Vec3> threats;  ///< Their eyes.
};

}  // namespace coverbake::app::viewer
