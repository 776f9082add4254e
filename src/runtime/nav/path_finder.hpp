// One path's search, which can stop at its limit and go on in a later call.
#pragma once

#include "nav/route.hpp"
#include "nav/router.hpp"

namespace coverbake::runtime {

/// The limit of a path for which the game sets none. Only a search of many square kilometres comes to it.
inline constexpr std::uint64_t kDefaultPathSteps = 2'000'000;

bool isValid(const World& world, const PathQuery& query);

class PathFinder {
 public:
  explicit PathFinder(Graph& graph) : graph_(graph), router_(graph, effort_) {}

  Path find(const World& world, const PathQuery& query);
  Path resume(const WorkLimit& limit);

 private:
  /// Gives a status if there is nothing to search.
  std::optional<PathStatus> begin(const PathQuery& query);
  Path run();
  bool findShortest();
  PathStatus whyNotReached();

  Graph& graph_;
  Effort effort_;
  Router router_;
  Route route_;
  Vector<Obstacle> obstacles_;
  Vector<Threat> threats_;

  std::optional<World> world_;  ///< It is set only while there is a search to go on with.
  std::uint8_t body_ = 0;
  Spot goal_;
  std::optional<PathStatus> hopeless_;  ///< Why the goal cannot be reached, if that is known before the search.
  bool shortestKnown_ = false;
  Path path_;
};

}  // namespace coverbake::runtime
