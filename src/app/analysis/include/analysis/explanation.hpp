// Why there is, or is no, cover at a place.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bake/inspect.hpp"

namespace coverbake::app::inline analysis {

struct Question {
  Vec3 place;             ///< On the ground, or up to a body's height above it.
  std::uint8_t body = 0;  ///< Index into the settings' bodies.
  float radius = 2;       ///< Metres within which candidates are traced.
  std::size_t top = 3;    ///< The most to trace.
};

/// The nearest of the candidates that face one way and met one fate at one object.
struct Attempt {
  baker::TracedCandidate candidate;
  float distance = 0;     ///< Metres from the place.
  std::size_t alike = 0;  ///< How many others it stands for.
  std::string failure;    ///< In plain words, with what was measured. Empty if it was accepted.
  std::string remedy;
};

struct Explanation {
  World world;
  /// "cover"; the code of a verdict or of a ground's fault; "between_points", "open_ground" or "no_navmesh".
  std::string reason;
  std::string answer;  ///< In one sentence.
  std::string help;    ///< What would change it. May be empty.

  bool onNavmesh = false;
  std::optional<Diagnostic> ground;  ///< Why no body stands there.
  std::vector<Attempt> attempts;     ///< The most telling first.
  const Point* nearest = nullptr;    ///< The nearest cover point in the level, if it has any.
  float nearestDistance = 0;

  bool hasCover() const { return reason == "cover"; }
};

/// Bakes the level. Throws as `bake` does, except that a level with no walkable ground is explained.
Explanation explain(const Level& level, const Settings& settings, const Question& question);

/// Answers from a whole level's trace and its inspector, which can serve many questions.
Explanation explain(const baker::Traced& traced, const baker::Inspector& inspector, const Settings& settings,
                    const Question& question);

}  // namespace coverbake::app::inline analysis
