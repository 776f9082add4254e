// Finds the ways from one start, for a path or for all the points of a cover query.
//
// The shortest way comes first, since it is cheap to find, and says whether there is a way at all. Only if it meets a
// hazard does a second search look for a cheaper one.
#pragma once

#include "nav/lattice_search.hpp"
#include "nav/shortest_search.hpp"
#include "nav/smoother.hpp"

namespace coverbake::runtime {

/// What a way must go round or keep out of. The router copies what it needs.
struct Surroundings {
  bool dig = false;
  Obstacles given;                      ///< As the game gave them.
  std::span<const Obstacle> obstacles;  ///< Those of its boxes and capsules that are near enough to matter.
  std::span<const Threat> threats;
  float sightCost = 0;
  const Damage* damage = nullptr;
  float extent = 0;  ///< Metres to the furthest goal, in a straight line.
};

class Router {
 public:
  Router(Graph& graph, Effort& effort)
      : cells_(graph, effort),
        hazards_(cells_, effort),
        shortest_(cells_, effort),
        lattice_(cells_, hazards_, effort),
        smoother_(cells_, hazards_, effort),
        meter_(hazards_) {}

  /// Gives false if there is no ground at `feet`.
  bool begin(std::uint8_t body, Vec3 feet, const Surroundings& surroundings);

  const Spot& start() const { return start_; }
  CellMap& cells() { return cells_; }
  ShortestSearch& shortest() { return shortest_; }
  bool hasHazards() const { return !hazards_.empty(); }

  /// Makes the shortest search's current way the router's own.
  void takeShortest();

  /// Replaces that way with a cheaper one, if hazards make it dear. It gives false if the effort ran out, and the
  /// next call then goes on.
  bool avoidHazards();

  const Trail& trail() const { return trail_; }
  /// It is whole only once `avoidHazards` has had the effort to measure the shortest way.
  bool knowsToll() const { return phase_ != Phase::measuring; }
  const Toll& toll() const { return toll_; }

 private:
  enum class Phase : std::uint8_t { measuring, searching, smoothing, comparing, done };

  Outcome searchLattice();

  CellMap cells_;
  Hazards hazards_;
  ShortestSearch shortest_;
  LatticeSearch lattice_;
  Smoother smoother_;
  TollMeter meter_;

  Spot start_;
  float spacing_ = 0;
  bool latticeBegun_ = false, isCoarse_ = false;
  Phase phase_ = Phase::done;
  Trail trail_;
  Toll toll_;
};

}  // namespace coverbake::runtime
