// Shortest ways from one start through many corridors, kept as a tree of the corners that they turn at.
#pragma once

#include <cstdint>

#include "core/geometry.hpp"
#include "core/memory.hpp"

namespace coverbake::runtime {

using CornerIndex = std::uint32_t;

struct Corner {
  Vec3 position;
  float cost = 0;          ///< From the start.
  CornerIndex parent = 0;  ///< Less than its own index, but for the start, which is corner 0.
};

/// The shortest ways to the two ends of a gate, and the last corner that they share. Every way through the gate
/// leaves from one of those corners, so this is all that a search needs to know of the corridor behind it.
struct Funnel {
  CornerIndex left = 0, right = 0, apex = 0;
  float weight = 1;  ///< What a metre costs from the apex on.
};

class CornerTree {
 public:
  void reset(Vec3 start) { corners_.assign(1, {start}); }

  const Corner& operator[](CornerIndex index) const { return corners_[index]; }

  std::size_t size() const { return corners_.size(); }

  CornerIndex add(const Corner& corner) {
    corners_.push_back(corner);
    return static_cast<CornerIndex>(corners_.size() - 1);
  }

  /// The end of the shortest way to `p`, which lies beyond the funnel's gate.
  Corner reach(const Funnel& funnel, Vec3 p) const {
    const CornerIndex last = lastTurn(funnel, p);
    return {p, corners_[last].cost + funnel.weight * distance(corners_[last].position, p), last};
  }

  /// The funnel of the next gate, from where `reach` found its ends.
  Funnel advance(const Funnel& funnel, const Corner& left, const Corner& right) {
    const auto keepOrAdd = [&](CornerIndex old, const Corner& end) {
      return corners_[old].position == end.position ? old : add(end);
    };
    Funnel next{keepOrAdd(funnel.left, left), keepOrAdd(funnel.right, right), 0, funnel.weight};
    next.apex = next.left;
    for (CornerIndex other = next.right; next.apex != other;) {
      CornerIndex& later = next.apex > other ? next.apex : other;
      later = corners_[later].parent;
    }
    return next;
  }

 private:
  CornerIndex lastTurn(const Funnel& funnel, Vec3 p) const {
    constexpr float kStraight = 1e-3F;  // Square metres. Rounding must not make a turn of a straight line.
    const auto bend = [&](CornerIndex at) {
      return leftness(corners_[corners_[at].parent].position, corners_[at].position, p);
    };
    for (CornerIndex at = funnel.left; at != funnel.apex; at = corners_[at].parent)
      if (bend(at) > kStraight) return at;
    for (CornerIndex at = funnel.right; at != funnel.apex; at = corners_[at].parent)
      if (bend(at) < -kStraight) return at;
    return funnel.apex;
  }

  Vector<Corner> corners_;
};

}  // namespace coverbake::runtime
