// What a cover query keeps for each point that it has not ruled out, and the memory that it works in.
#pragma once

#include <tuple>

#include "coverbake/claims.hpp"
#include "runtime/obstacle.hpp"
#include "sight/threats.hpp"

namespace coverbake::runtime {

/// A chance of at least this counts as yes.
inline constexpr float kLikely = 0.5F;

/// The last test that a candidate has passed. In those to come, it is taken to do as well as a point can.
enum class Stage : std::uint8_t { facts, glance, shot, body, route };

struct Candidate {
  Choice choice;
  TileIndex tile = 0;
  std::uint32_t index = 0;                          ///< In its tile.
  float range = 0, advance = 0, flank = 0;          ///< As in `Needs`.
  float travel = 0;                                 ///< The cost of its path in metres, or the least that this can be.
  float exposure = 0, bunching = 0, crossfire = 0;  ///< As in `Weights`.
  Stage passed = Stage::facts;
  bool held = false;
  bool awaitsShot = false;        ///< It is held and has no shot, but is scored as if it had.
  bool fleeting = false;          ///< Its shot would not last, and so is no reason to leave the held point.
  bool postponed = false;         ///< The search for its path has been put off, since that is longer than it looked.
  std::uint32_t firstRating = 0;  ///< In `CoverScratch::ratings`, once its body has been tested.
};

/// A candidate's place in the answer. Greater is better.
struct Rank {
  bool first = false;  ///< By `CoverQuery::shotsFirst`.
  float score = 0;
  std::uint32_t candidate = 0;

  bool operator<(const Rank& other) const {
    return std::tie(first, score, other.candidate) < std::tie(other.first, other.score, candidate);
  }
};

struct CoverScratch {
  Vector<Candidate> candidates;
  Vector<Rank> waiting, chosen;
  Vector<float> ratings;  ///< From the query's criteria.
  Vector<Claim> claims;   ///< Those of others.
  Vector<Threat> threats;
  Vector<Obstacle> obstacles;
  Vector<Bounds> ruins;
  Vector<Choice> choices;
  Vector<Term> terms;
};

/// The parts of a query that a squad's assignment sets for itself.
struct Asker {
  const Claims* claims = nullptr;
  PointId held = PointId::none;
  std::size_t count = 1;
  std::span<const CoverQuery> squad;  ///< The claims of its members do not count.
  std::uint64_t maxSteps = std::numeric_limits<std::uint64_t>::max();
  const std::atomic<bool>* cancel = nullptr;
};

}  // namespace coverbake::runtime
