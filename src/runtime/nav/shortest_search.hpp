// A* for the shortest way at any angle.
//
// The usual search measures from the middle of one side to the middle of the next. On polygons up to a tile wide that
// is wrong by many metres, and picks the wrong way round things. This one carries a funnel along each corridor, so its
// costs are true lengths. A gate keeps each corridor that is the best to either of its ends or to its middle.
#pragma once

#include <array>

#include "nav/funnel.hpp"
#include "nav/trail.hpp"

namespace coverbake::runtime {

class ShortestSearch {
 public:
  /// The cell of a goal that is in none. The search then only heads for the goal's position.
  static constexpr CellIndex kNowhere = ~CellIndex{0};

  ShortestSearch(CellMap& cells, Effort& effort) : cells_(cells), effort_(effort) {}

  void begin(const Spot& start);

  /// Looks for a way to `goal` that costs at most `limit` metres. One search serves any number of goals and limits:
  /// each call goes on from where the last one stopped.
  Outcome reach(const Spot& goal, float limit = kInfinity);

  /// Heads for a place that cannot be reached, until the ways cost `limit` metres or there have been `maxVisits`.
  Outcome approach(Vec3 place, float limit, std::size_t maxVisits);

  /// Finds the ways to everywhere within `limit` metres. The outcome is `outOfWork` if it could not finish.
  Outcome spread(float limit);

  /// Makes the best way that is known so far to a place the current one. Gives false if none is known.
  bool settleFor(const Spot& goal);

  /// The cost and the waypoints of the current way, which `reach` or `settleFor` found.
  float cost() const { return arrival_.cost; }
  void trace(Trail& trail);

  bool hasVisited(CellIndex cell) const { return cell < lastVisits_.size() && lastVisits_[cell] != kNoVisit; }

  /// The visited place that is nearest to `p`. This looks at every cell.
  Spot nearestTo(Vec3 p) const;
  /// A visited place that is about the nearest to the goal. This takes no time.
  Spot closestApproach() const { return cells_.nearestIn(closestCell_, goal_.position); }

 private:
  using VisitIndex = std::uint32_t;
  using Costs = std::array<float, 3>;  ///< To a gate's left end, middle and right end.
  static constexpr VisitIndex kNoVisit = ~VisitIndex{0};

  /// A cell, entered by one corridor.
  struct Visit {
    CellIndex cell = 0;
    GateIndex gate = 0;
    VisitIndex parent = kNoVisit;
    Funnel funnel;
    Costs costs{};
    bool restarts = false;          ///< Its funnel starts afresh, after a jump or where a metre's cost changes.
    VisitIndex sibling = kNoVisit;  ///< The visit to the same cell before this one.
  };

  struct Open {
    float estimate;
    VisitIndex visit;

    /// This order puts the least estimate on top of a heap. Of equals, the newest is the furthest on.
    bool operator<(const Open& other) const {
      return estimate != other.estimate ? estimate > other.estimate : visit < other.visit;
    }
  };

  void aimAt(const Spot& goal);
  Outcome run(float limit, std::size_t maxVisits = std::numeric_limits<std::size_t>::max());
  void expand(VisitIndex index);
  void enter(Visit next, const Gate& gate);
  void jump(Visit next, const Gate& gate);
  void push(Visit visit);
  void tryArrival(VisitIndex index);
  void reorder();
  bool improves(const Visit& visit);
  bool beaten(const Visit& visit) const;
  float estimate(const Visit& visit) const;
  float leastCost(const Visit& visit) const;
  void traceLeg(Vec3 from, std::span<const VisitIndex> corridor, Vec3 to, Trail& trail);

  CellMap& cells_;
  Effort& effort_;
  Spot goal_;
  Vec3 aim_;              ///< The goal that the open visits are ordered for.
  std::size_t aims_ = 0;  ///< How many goals they have been ordered for.
  bool directed_ = true, hurried_ = false;
  Corner arrival_;
  VisitIndex arrivedBy_ = 0;
  CellIndex closestCell_ = 0;
  float closestGap_ = 0;

  CornerTree corners_, taut_;
  Vector<Visit> visits_;
  Vector<Open> open_;
  Vector<Costs> records_;          ///< By gate: the least costs so far.
  Vector<VisitIndex> lastVisits_;  ///< By cell.
  Vector<VisitIndex> chain_;
  Vector<std::size_t> gatesBefore_;  ///< By corner of `taut_`: how many gates of the leg the way has passed there.
  Vector<CornerIndex> turns_;
};

}  // namespace coverbake::runtime
