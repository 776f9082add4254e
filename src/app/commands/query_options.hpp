// The options of `query` that shape the question, and the `CoverQuery` that they make.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "simulation/situation.hpp"

namespace coverbake::app {

/// Declares an option whose value is a point's id.
void declarePointId(Options& options, const std::string& name, std::optional<PointId>& id, std::string help);

class QueryOptions {
 public:
  void declare(Options& options);

  bool needsThreat() const { return !nearest_; }

  const Situation& situation() const { return situation_; }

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
  std::optional<PointId> held_;
  Situation situation_;
  std::vector<Capsule> linesOfFire_;
  std::optional<float> sightCost_, lost_, waited_;
  bool slide_ = false, noSlide_ = false, fallback_ = false, waitsForShot_ = false;
};

}  // namespace coverbake::app
