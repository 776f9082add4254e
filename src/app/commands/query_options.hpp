// The options of `query` that shape the question, and the `CoverQuery` that they make.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coverbake/damage.hpp"
#include "simulation/situation.hpp"

namespace coverbake::app {

class QueryOptions {
 public:
  void declare(Options& options);

  bool needsThreat() const { return !nearest_; }

  /// Whether `--damage` has destroyed this object. Call it after `resolve`.
  bool destroyed(const World& world, std::string_view object) const {
    return damage_.health(world, nameId(object)) == 0;
  }

  /// The region that holds everything a query from `from` can look at or walk through.
  Bounds regionFor(Vec3 from) const;

  /// Looks the names up. Call it before `make`, and again for each new world.
  void resolve(const World& world);

  /// The query points into `threats` and into this object.
  CoverQuery make(Vec3 from, std::span<const Vec3> threats) const;

 private:
  void declareNeeds(Options& options);

  Tactic tactic_ = Tactic::takeCover;
  bool nearest_ = false;
  float radius_ = CoverQuery{}.radius;
  std::optional<Vec3> center_;
  Needs needs_;
  std::string surface_;
  std::vector<std::string> actions_, tags_, withoutTags_;
  PointId held_ = PointId::none;
  Situation situation_;
  std::vector<Capsule> linesOfFire_;
  std::vector<std::pair<std::string, float>> hits_;

  std::uint8_t body_ = 0;
  Damage damage_;
};

}  // namespace coverbake::app
