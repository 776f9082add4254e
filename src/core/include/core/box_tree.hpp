// Finds the boxes that a line passes through.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/memory.hpp"
#include "coverbake/math.hpp"

namespace coverbake::inline core {

/// A line of sight. Only the part from `first` to `last`, as fractions of `step`, can be blocked.
struct SightLine {
  Vec3 origin, step;
  float first = 0, last = 1;

  /// Either side of the triangle blocks it.
  bool crosses(const std::array<Vec3, 3>& triangle) const;
};

/// A bounding volume hierarchy with four children to a node.
class BoxTree {
 public:
  BoxTree() = default;

  /// Builds a tree of some things, and puts them in the order of its leaves.
  template <class Thing, class BoundsOf>
  BoxTree(Vector<Thing>& things, const BoundsOf& boundsOf) {
    Vector<Item> items;
    items.reserve(things.size());
    for (const Thing& thing : things) items.push_back({boundsOf(thing), static_cast<std::uint32_t>(items.size())});
    build(items);
    Vector<Thing> inLeafOrder;
    inLeafOrder.reserve(items.size());
    for (const Item& item : items) inLeafOrder.push_back(std::move(things[item.thing]));
    things = std::move(inLeafOrder);
  }

  const Bounds& bounds() const { return bounds_; }

  /// Offers `test` the index of each thing that the line may meet, until it gives true. Gives whether it did.
  template <class Test>
  bool anyAlong(const SightLine& line, const Test& test) const;

  /// One thing, while the tree is being built.
  struct Item {
    Bounds box;
    std::uint32_t thing;

    /// Twice the box's centre, which sorts as the centre does.
    Vec3 center() const { return box.min + box.max; }
  };

 private:
  static constexpr std::size_t kWidth = 4;
  /// Below this depth, a node is split in half whatever its shape. That bounds the depth, and so the search's stack.
  static constexpr std::size_t kMaxShapedDepth = 24;
  static constexpr std::size_t kMaxDepth = kMaxShapedDepth + 32;

  struct Node {
    /// By the low or high face, then by axis, then by child. An unused child has an empty box.
    std::array<std::array<std::array<float, kWidth>, 3>, 2> faces;
    std::array<std::uint32_t, kWidth> first;   ///< The child's node, or a leaf's first thing.
    std::array<std::uint32_t, kWidth> things;  ///< How many a leaf has. It is 0 for a node.
  };
  class Builder;

  void build(std::span<Item> items);

  Vector<Node> nodes_;
  Bounds bounds_;
};

template <class Test>
bool BoxTree::anyAlong(const SightLine& line, const Test& test) const {
  constexpr float kLeastStep = 1e-20F;  // This stands in for zero, whose inverse would give NaNs.
  const std::array origin{line.origin.x, line.origin.y, line.origin.z};
  std::array inverse{line.step.x, line.step.y, line.step.z};
  std::array<std::size_t, 3> nearFace{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    inverse[axis] = 1 / (std::abs(inverse[axis]) > kLeastStep ? inverse[axis] : kLeastStep);
    nearFace[axis] = inverse[axis] < 0 ? 1 : 0;
  }

  std::array<std::uint32_t, (kWidth - 1) * kMaxDepth + kWidth> stack;
  stack[0] = 0;
  for (std::size_t waiting = nodes_.empty() ? 0 : 1; waiting > 0;) {
    const Node& node = nodes_[stack[--waiting]];
    // Compilers turn this loop into vector instructions.
    std::array<float, kWidth> overlap;
    for (std::size_t child = 0; child < kWidth; ++child) {
      const auto reaches = [&](std::size_t face, std::size_t axis) {
        return (node.faces[face][axis][child] - origin[axis]) * inverse[axis];
      };
      const auto later = [](float a, float b) { return a > b ? a : b; };
      const auto sooner = [](float a, float b) { return a < b ? a : b; };
      const float enter =
          later(later(reaches(nearFace[0], 0), reaches(nearFace[1], 1)), later(reaches(nearFace[2], 2), line.first));
      const float leave = sooner(sooner(reaches(1 - nearFace[0], 0), reaches(1 - nearFace[1], 1)),
                                 sooner(reaches(1 - nearFace[2], 2), line.last));
      overlap[child] = leave - enter;
    }
    for (std::size_t child = 0; child < kWidth; ++child) {
      if (!(overlap[child] >= 0)) continue;
      if (node.things[child] == 0) stack[waiting++] = node.first[child];
      for (std::uint32_t i = 0; i < node.things[child]; ++i)
        if (test(node.first[child] + i)) return true;
    }
  }
  return false;
}

}  // namespace coverbake::inline core
