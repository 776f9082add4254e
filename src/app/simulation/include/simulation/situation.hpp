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

/// The first body if `name` is empty. Throws if the world has none of that name.
std::uint8_t bodyIndex(const World& world, const std::string& name);

/// Throws unless the option's place is one where a level can be.
void checkPlace(std::string_view option, Vec3 place);

/// "low cover behind Crate_1 at 1.00,0.00,2.00, 4.2 m away, with a shot by pop_up". Safe to print.
std::string describe(const World& world, const Choice& choice);
/// "shot +12.00, travel -0.31".
std::string describeScore(const Choice& choice);
/// Why there is no choice.
std::string describeLack(const Answer& answer, const CoverQuery& query);
/// Why a path does not reach its goal.
std::string_view describe(PathStatus status);

}  // namespace coverbake::app::inline simulation
