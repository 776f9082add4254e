// What `query`, `path` and `simulate` share: who asks, what stands in the way, and the words for the answers.
#pragma once

#include <string>
#include <vector>

#include "coverbake/query.hpp"
#include "support/options.hpp"

namespace coverbake::app::inline simulation {

struct Situation {
  std::string body;
  std::vector<Box> boxes;
  std::vector<Capsule> capsules;

  void declare(Options& options);
  Obstacles obstacles() const { return {boxes, capsules}; }
};

/// Declares an option that repeats, whose value is two ends and a radius.
void declareCapsules(Options& options, const std::string& name, std::vector<Capsule>& capsules, std::string help);

/// Looks a body up by name, and throws if the world has no such body. An empty name means the first body.
std::uint8_t bodyIndex(const World& world, const std::string& name);

/// Throws unless the option's place is one where a level can be.
void checkPlace(std::string_view option, Vec3 place);

/// Returns text that is safe to print, such as "low cover behind Crate_1 at 1.00,0.00,2.00, 4.2 m away, with no shot".
std::string describe(const World& world, const Choice& choice);
/// Lists the terms of the score, such as "shot +12.00, travel -0.31".
std::string describeScore(const Choice& choice);
/// Says why a query found no cover.
std::string describeNoCover(const Answer& answer, const CoverQuery& query);
/// Says why a path does not reach its goal.
std::string_view describe(PathStatus status);

}  // namespace coverbake::app::inline simulation
