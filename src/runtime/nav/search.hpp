// A* for the corridor that holds the shortest way at any angle.
//
// Detour's own search measures from the middle of one side to the middle of the next. On polygons up to a tile wide
// that is wrong by many metres, and picks the wrong way round things. This one carries a funnel along each corridor,
// so its costs are true lengths. A portal keeps each corridor that is the best to either of its ends or its middle.
#pragma once

#include <optional>
#include <vector>

#include "nav/funnel.hpp"
#include "runtime/graph.hpp"

namespace coverbake::runtime {

/// A stretch of a way at one cost a metre, or one link.
struct Leg {
  Vec3 from, to;
  std::size_t firstStride = 0, strides = 0;  ///< A link has none.
};

class Search {
 public:
  static constexpr std::size_t kMaxVisits = 1'000'000;

  explicit Search(Graph& graph) : graph_(graph) {}

  void begin(const Place& start, bool dig, std::size_t maxVisits = kMaxVisits);

  /// The cost of the best way to `goal`, in metres, if it is at most `limit`. One search serves any number of goals:
  /// each call goes on from where the last one stopped.
  std::optional<float> reach(const Place& goal, float limit = kInfinity);

  /// Of the way that `reach` just found: its turns from the goal back to the start, and its corridor.
  void turns(std::vector<Vec3>& turns) const;
  void corridor(std::vector<Leg>& legs, std::vector<Stride>& strides);

  /// Of the polygons visited so far.
  PolygonId nearestTo(Vec3 p) const;

  bool gaveUp() const { return visits_.size() >= maxVisits_; }
  /// Whether it came to the edge of the region that was loaded.
  bool cutOff() const { return cutOff_; }

 private:
  using VisitIndex = std::uint32_t;
  using Costs = std::array<float, 3>;  ///< To a portal's left end, middle and right end.

  enum class Entry : std::uint8_t { start, portal, newWeight, link };

  /// A polygon, entered by one corridor.
  struct Visit {
    PolygonId polygon;
    Entry entry = Entry::start;
    VisitIndex parent = 0;
    std::uint32_t exit = 0;    ///< Among the portals, then the jumps, of the parent's tile.
    std::uint32_t record = 0;  ///< That exit's place in `records_`.
    Funnel funnel;
    Costs costs{};
  };

  struct Open {
    float estimate;
    VisitIndex visit;

    /// For a heap with the least estimate on top. Of equals, the newest is the furthest on.
    bool operator<(const Open& other) const {
      return estimate != other.estimate ? estimate > other.estimate : visit < other.visit;
    }
  };

  void expand(VisitIndex index);
  void enter(Visit next, const Portal& portal);
  void jump(Visit next, const Jump& jump);
  void push(const Visit& visit);
  void tryArrival(VisitIndex index);
  void reorder();
  bool improves(const Visit& visit);
  bool beaten(const Visit& visit) const;
  float estimate(const Visit& visit) const;
  float weightOf(Area area) const;
  std::uint32_t firstRecord(TileIndex tile, const Exits& exits);

  Graph& graph_;
  bool dig_ = false, cutOff_ = false, hurried_ = false;
  std::size_t maxVisits_ = 0;
  Place goal_;
  Corner arrival_;
  VisitIndex arrivedBy_ = 0;

  CornerTree corners_;
  std::vector<Visit> visits_;
  std::vector<Open> open_;
  std::vector<Costs> records_;               ///< The least so far, for each exit of each tile in `touched_`.
  std::vector<std::uint32_t> firstRecords_;  ///< By tile.
  std::vector<TileIndex> touched_;
  std::vector<VisitIndex> chain_;
};

}  // namespace coverbake::runtime
