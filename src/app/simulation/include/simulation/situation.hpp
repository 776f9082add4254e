// The options that `query`, `path` and `sight` share: who asks, who threatens, and what has changed since the bake.
#pragma once

#include <string>
#include <vector>

#include "coverbake/damage.hpp"
#include "coverbake/query.hpp"
#include "support/choices.hpp"
#include "support/options.hpp"

namespace coverbake::app::inline simulation {

class Situation {
 public:
  /// Declares the options that bear on a line of sight.
  void declareSight(Options& options);
  /// Declares those, and the ones that bear on a body that moves.
  void declare(Options& options);

  /// Looks the names up. Call it before the functions below, and again for each new world.
  void resolve(const World& world);

  /// The region that a command must load. Links are numbered over the whole file, so locking one needs it all.
  std::optional<Bounds> regionOr(const Bounds& region) const {
    return linkNumbers_.empty() ? std::optional(region) : std::nullopt;
  }

  std::uint8_t body() const { return body_; }
  Obstacles obstacles() const { return {boxes_, capsules_, dangers_, lockedDoors_, lockedLinks_, true, openDoors_}; }
  const Damage& damage() const { return damage_; }
  WorkLimit limit() const { return {static_cast<std::uint32_t>(maxSteps_)}; }

  std::span<const Vec3> threats() const { return threats_; }
  std::span<const ThreatDetail> threatDetails() const { return threatDetails_; }

 private:
  std::string bodyName_;
  std::vector<Box> boxes_;
  std::vector<Capsule> capsules_;
  std::vector<Danger> dangers_;
  std::vector<std::string> lockedDoorNames_, openDoorNames_;
  std::vector<std::size_t> linkNumbers_;
  std::vector<std::pair<std::string, float>> hits_;
  std::vector<Vec3> threats_;
  std::vector<ThreatDetail> threatDetails_;
  std::size_t maxSteps_ = 0;

  std::uint8_t body_ = 0;
  std::vector<NameId> lockedDoors_, openDoors_;
  std::vector<Link> lockedLinks_;
  Damage damage_;
};

/// Declares an option that repeats, whose value is two ends and a radius.
void declareCapsules(Options& options, const std::string& name, std::vector<Capsule>& capsules, std::string help);

/// Looks a body up by name, and throws if the world has no such body. An empty name means the first body.
std::uint8_t bodyIndex(const World& world, const std::string& name);

/// Grows a region to load, so that it holds the lines of sight to these places.
Bounds reaching(Bounds region, std::span<const Vec3> places);

/// Throws if the world is from a file of version 1, which lacks what `feature` needs.
void needSight(const World& world, std::string_view feature);

}  // namespace coverbake::app::inline simulation
