// A query, with all that surrounds it gathered once. Every stage reads this, and none changes it.
#pragma once

#include "core/body_metrics.hpp"
#include "cover/candidate.hpp"

namespace coverbake::runtime {

/// The parts of a query that a squad's assignment, or a check of one point, sets for itself.
struct Asker {
  const Claims* claims = nullptr;
  PointId held = PointId::none;  ///< If this is unset, it is the point that the NPC has claimed.
  std::size_t count = 1;
  std::span<const CoverQuery> squad;  ///< The claims of its members do not count.
  std::uint64_t maxSteps = std::numeric_limits<std::uint64_t>::max();
  const std::atomic<bool>* cancel = nullptr;
};

struct Question {
  const CoverQuery& query;
  const WorldData& world;
  const Body& body;
  BodyMetrics metrics;

  Vec3 center;           ///< Of the search.
  float reach = 0;       ///< Metres from the asker to the far edge of the search.
  float maxPath = 0;     ///< As in `Needs`.
  float startRange = 0;  ///< Metres from the asker to the nearest threat.
  float perRadius = 0;   ///< It turns metres into the measures of `Weights`.

  PointId held = PointId::none;
  std::optional<Claim> ownClaim;  ///< The asker's claim, if that is on the held point.

  std::span<const Threat> threats;
  std::span<const Obstacle> obstacles;  ///< Those that are near enough to matter.
  std::span<const Claim> others;        ///< The claims of other NPCs in the search.

  float rangeToNearestThreat(Vec3 place) const;
};

/// Whether every number is in range, and the world has the query's body.
bool isValid(const World& world, const CoverQuery& query);

/// The query must be valid. The question points into `memory`.
Question gatherQuestion(const WorldData& world, const CoverQuery& query, const Asker& asker, CoverScratch& memory);

}  // namespace coverbake::runtime
