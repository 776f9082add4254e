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

/// What happened when, in a simulation. Times are in seconds.
struct Timeline {
  /// An NPC's feet or a threat's eye. It moves in a straight line from each place to the next.
  struct Track {
    std::string name;
    std::optional<std::uint8_t> body;  ///< A threat has none.
    std::vector<float> times;
    std::vector<Vec3> places;
    float until = kInfinity;                    ///< When it was removed.
    std::vector<float> poseTimes, poseHeights;  ///< From each of these times, an NPC holds its head this high.
  };

  struct Lifetime {
    float from = 0, until = kInfinity;
  };

  /// The world from a time until the next state, with the damage done so far.
  struct State {
    float from = 0;
    World world;
  };

  struct Entry {
    float time = 0;
    std::string npc, what, why;
  };

  float seconds = 0;
  std::vector<Track> tracks;
  std::vector<Lifetime> meshes;  ///< One for each mesh of the scene's level, which holds every state of each object.
  std::vector<State> states;     ///< The page shows these in place of the scene's world.
  std::vector<Entry> log;
};

/// The options that gave a scene's level. With them, the page can offer corrections and whole commands.
struct Origin {
  LevelInput input;
  std::optional<Method> method;
};

struct Scene {
  std::string title;
  World world;
  LoadedLevel source;     ///< It may be empty. Its settings give the zones, and say what each mesh is taken for.
  bool rejected = false;  ///< Whether to offer the rejected candidates, which takes a bake of `source`.
  std::optional<Origin> origin;
  std::optional<Difference> difference;
  std::optional<Timeline> timeline;
};

}  // namespace coverbake::app::viewer
