// Straightens a way that zigzags over the lattice, wherever a straight walk costs no more.
#pragma once

#include "nav/hazards.hpp"

namespace coverbake::runtime {

class Smoother {
 public:
  Smoother(CellMap& cells, Hazards& hazards, Effort& effort) : cells_(cells), hazards_(hazards), effort_(effort) {}

  /// The caller fills this, and then calls `begin`.
  Trail& rough() { return rough_; }
  void begin();

  /// Gives false if the effort ran out. The next call then goes on.
  bool run();

  /// The result, once `run` has given true.
  const Trail& smooth() const { return smooth_; }

 private:
  void beginPass();
  void takeShortcut();
  bool isShortcut(std::size_t to);

  CellMap& cells_;
  Hazards& hazards_;
  Effort& effort_;
  int pass_ = 0;
  std::size_t anchor_ = 0;  ///< The waypoint of `rough_` that `smooth_` has come to.
  Trail rough_, smooth_, trial_, best_;
  Vector<float> costs_;  ///< From the start to each waypoint of `rough_`, as far as they have been measured.
};

}  // namespace coverbake::runtime
