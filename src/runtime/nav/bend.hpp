// Bends a path round obstacles that the navmesh does not know of.
//
// It searches a small graph: the two ends, and the outline of each obstacle that has been in the way so far. An
// edge is the navmesh's own shortest way between two of those, so no bend can leave the navmesh.
#pragma once

#include <span>
#include <tuple>
#include <vector>

#include "nav/router.hpp"
#include "runtime/obstacle.hpp"

namespace coverbake::runtime {

class Bender {
 public:
  Bender(Graph& graph, Router& router) : graph_(graph), router_(router) {}

  /// `route` is the way from `start` to `goal` as if there were no obstacles. If no bend gets past them, this
  /// fails and cuts it short at the first.
  bool bend(const Place& start, const Place& goal, bool dig, std::span<const Obstacle> obstacles, Route& route);

 private:
  struct Stop {
    Place place;
    float cost = kInfinity;  ///< Finite once it is settled.
    std::size_t previous = 0;
  };

  struct Edge {
    float estimate;
    std::size_t from, to;
    float cost;  ///< Infinite until the way has been searched and found clear.

    bool operator<(const Edge& other) const {
      return std::tie(estimate, from, to) > std::tie(other.estimate, other.from, other.to);
    }
  };

  /// Where a route first touches an obstacle.
  struct Contact {
    std::size_t obstacle, corner;  ///< The corner before it.
    Vec3 position;
  };

  std::optional<Contact> firstContact(const Route& route) const;
  std::optional<float> walk(std::size_t from, std::size_t to, Route& route);
  void addOutline(const Contact& contact);
  void addEdge(std::size_t from, std::size_t to, float cost = kInfinity);
  bool findStops();

  Graph& graph_;
  Router& router_;
  std::uint8_t body_ = 0;
  bool dig_ = false;
  std::span<const Obstacle> obstacles_;
  std::vector<float> margins_;  ///< By obstacle.
  std::vector<bool> outlined_;
  std::vector<Stop> stops_;
  std::vector<Edge> edges_;
  std::vector<std::size_t> chain_;
  Route trial_;
};

}  // namespace coverbake::runtime
