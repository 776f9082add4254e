// Ways to look into a bake, and to hold its results against the geometry.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bake/reject_reason.hpp"
#include "coverbake/bake.hpp"

namespace coverbake::baker {

struct Traced {
  Baked baked;  ///< Its world knows every name that the candidates use.
  std::vector<TracedCandidate> candidates;
};

/// Bakes the level, and keeps the candidates that lie in `region`, or all of them.
Traced trace(Level level, const Settings& settings, const std::optional<Bounds>& region = {},
             const BakeOptions& options = {});

/// Casts rays against a whole level, with the settings' rules applied. Many threads may use it at once.
class Inspector {
 public:
  Inspector(Level level, const Settings& settings);
  ~Inspector();
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;

  /// A box round all that stops bodies or sight.
  Bounds bounds() const;

  /// The zones of the settings, and then those of the level.
  std::span<const Zone> zones() const;

  /// Whether something that hides is between two places.
  bool blocked(Vec3 from, Vec3 to) const;

  /// Gives the first claim of a baked point that the geometry does not bear out.
  std::optional<Diagnostic> check(const World& world, const Point& point) const;

  /// Says why a body cannot stand at or just under a place. It gives nothing if the body can.
  std::optional<Diagnostic> whyNoGround(const Body& body, Vec3 place) const;

  /// Says what stops a body where a candidate found open space ahead, such as glass or a railing.
  std::optional<Diagnostic> whyNoWall(const Body& body, const TracedCandidate& candidate) const;

  /// Describes the nearest step or kerb within reach of a place. A body walks over those, so they have no candidates.
  std::optional<Diagnostic> kerbBeside(const Body& body, Vec3 place) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace coverbake::baker
