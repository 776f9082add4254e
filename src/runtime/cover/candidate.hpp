// What a cover query keeps for each point that it has not ruled out, and the memory that it works in.
#pragma once

#include <tuple>

#include "core/tiles.hpp"
#include "coverbake/claims.hpp"
#include "runtime/obstacle.hpp"
#include "sight/threats.hpp"

namespace coverbake::runtime {

/// Every member of `Weights` is a float.
inline constexpr std::size_t kWeightCount = sizeof(Weights) / sizeof(float);

/// What a candidate goes through once it has passed the filter, from the cheapest to the dearest.
enum class Stage : std::uint8_t { place, judgeSight, route, confirm, done };

/// Why a candidate fails a stage, or nothing if it passes.
using Verdict = std::optional<Rejection>;

/// Where a place lies toward the threats, in the terms of `Needs`.
struct Bearing {
  float range = 0, advance = 0, flank = 0;
};

struct Candidate {
  Choice choice;
  PointAddress address;
  Stage next = Stage::place;  ///< In this stage and those after it, it is taken to do as well as a point can.

  Bearing bearing;
  float travel = 0;                                 ///< The cost of its path in metres, or the least that this can be.
  float exposure = 0, bunching = 0, crossfire = 0;  ///< As in `Weights`.
  std::uint32_t firstRating = 0;                    ///< In `CoverScratch::ratings`, once its sight has been judged.

  bool held = false;
  bool destroyed = false;
  bool awaitsShot = false;  ///< It is held and may have no shot, but is scored as if it had.
  bool fleeting = false;    ///< Its shot would not last, and so is no reason to leave the held point.
  bool postponed = false;   ///< The search for its path has been put off, since that is longer than it looked.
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
  Vector<Choice> choices;
  Vector<Term> terms;
};

}  // namespace coverbake::runtime
