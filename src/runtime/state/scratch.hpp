// What a Workspace holds.
#pragma once

#include <vector>

#include "coverbake/claims.hpp"
#include "coverbake/workspace.hpp"
#include "nav/bend.hpp"

namespace coverbake::runtime {

/// The last test that a point has passed. In those to come, it is taken to do as well as a point can.
enum class Known : std::uint8_t { facts, shelter, shot, route };

/// A point that a query has not ruled out yet.
struct Prospect {
  Choice choice;
  TileIndex tile = 0;
  std::uint32_t index = 0;                  ///< In its tile.
  float range = 0, advance = 0, flank = 0;  ///< As in `Needs`.
  float exposure = 0;                       ///< As in `Weights`.
  Known known = Known::facts;
  std::size_t firstRating = 0;  ///< In `CoverScratch::ratings`, once its shot is known.
};

/// The order of the answer: greater is better.
struct Standing {
  bool first = false;  ///< By `CoverQuery::shotsFirst`.
  float score = 0;
  std::uint32_t prospect = 0;

  bool operator<(const Standing& other) const {
    return std::tie(first, score, other.prospect) < std::tie(other.first, other.score, prospect);
  }
};

struct CoverScratch {
  std::vector<Prospect> prospects;
  std::vector<Standing> waiting, chosen;
  std::vector<float> ratings;  ///< From the query's criteria.
  std::vector<Claim> claims;
  std::vector<Obstacle> obstacles;
  std::vector<Bounds> ruins;
  std::vector<Vec3> turns;
  Route route;
  std::vector<Choice> choices;
  std::vector<Term> terms;
};

struct SquadScratch {
  struct Member {
    PointId held = PointId::none;
    std::size_t firstOption = 0, endOption = 0;
    std::size_t trying = 0, best = 0;  ///< `endOption` for none.
    double ceiling = 0;                ///< The most that it and all later members can be worth.
  };

  std::vector<Member> members;
  std::vector<Choice> options, choices;
  std::vector<Term> terms;
};

using detail::Scratch;

}  // namespace coverbake::runtime

/// This is in `detail` because the public `Workspace` names it.
struct coverbake::detail::Scratch {
  runtime::Graph graph;
  runtime::Search coverSearch{graph};  ///< Serves all the points of one query.
  runtime::Router router{graph};
  runtime::Bender bender{graph, router};
  std::vector<runtime::Obstacle> pathObstacles;
  runtime::Route path;
  runtime::CoverScratch cover;
  runtime::SquadScratch squad;
};
