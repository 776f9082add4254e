// From a corridor to the corners that an NPC follows.
#pragma once

#include <vector>

#include "coverbake/path.hpp"
#include "nav/search.hpp"

namespace coverbake::runtime {

/// What a `Path` points at.
struct Route {
  std::vector<Vec3> corners;
  std::vector<Crossing> crossings;

  void clear() {
    corners.clear();
    crossings.clear();
  }
};

class Router {
 public:
  explicit Router(Graph& graph) : graph_(graph), search_(graph) {}

  Search& search() { return search_; }

  /// Adds the way that the search last found to the end of `route`. Fails if it crosses more tiles than fit in a
  /// `Window`.
  bool append(Route& route);

 private:
  /// A place where the way turns or enters a polygon.
  struct Waypoint {
    Vec3 position;
    const NavPolygon* ahead = nullptr;
    bool keep = false;
  };

  void listWaypoints(std::span<const Stride> corridor, std::span<const Turn> turns);
  void levelSpikes(const Body& body);
  void keepSlopeChanges(std::size_t first, std::size_t last);
  void appendWaypoints(Route& route);

  Graph& graph_;
  Search search_;
  std::vector<Leg> legs_;
  std::vector<Stride> strides_;
  std::vector<Waypoint> waypoints_;
};

}  // namespace coverbake::runtime
