// Straightens a way that zigzags over the lattice, wherever a straight walk costs no more.
#pragma once

#include "nav/hazards.hpp"

namespace coverbake::runtime {

class Smoother {
 public:
  Smoother(CellMap& cells, Hazards& hazards, Effort& effort) : cells_(cells), effort_(effort), meter_(hazards) {}

  /// The caller fills this, and then calls `begin` with the spacing of the lattice that it came from.
  Trail& rough() { return rough_; }
  void begin(float spacing);

  /// Gives false if the effort ran out. The next call then goes on.
  bool run();

  /// The result, once `run` has given true.
  const Trail& smooth() const { return smooth_; }

 private:
  /// The search for the longest shortcut from the anchor. Each number counts the waypoints that a shortcut passes.
  struct Search {
    std::size_t most = 1;     ///< The longest that there could be.
    std::size_t doubled = 2;  ///< The next of the doubling lengths to try.
    std::size_t good = 1;     ///< The longest that is known to pay.
    std::size_t bad = 0;      ///< The shortest above that which is known not to, or 0 while doubling.

    /// Gives 0 once `good` is the answer.
    std::size_t next();
    void record(std::size_t tried, bool pays);
  };

  void beginPass();
  void beginSearch();
  bool measureRough();
  bool takeShortcut();
  bool walkTo(std::size_t to);

  CellMap& cells_;
  Effort& effort_;
  TollMeter meter_;
  bool measuring_ = false;  ///< The meter has been begun, and has not finished.
  int pass_ = 0;
  std::size_t anchor_ = 0;  ///< The waypoint of `rough_` that `smooth_` has come to.
  Search search_;
  Trail rough_, smooth_, trial_, best_;
  Vector<float> costs_;  ///< From the start to each waypoint of `rough_`, as far as they have been measured.
};

}  // namespace coverbake::runtime
