// Builds the tree by the surface area heuristic.
#include "core/box_tree.hpp"

#include <algorithm>

#include "core/assert.hpp"

namespace coverbake::inline core {
namespace {

constexpr std::array kAxes{&Vec3::x, &Vec3::y, &Vec3::z};
constexpr std::size_t kLeafThings = 3;
constexpr std::size_t kBins = 8;

/// Metres by which boxes are grown, so that rounding cannot let a line slip between two of them.
constexpr float kBoxPadding = 0.002F;

float halfArea(const Bounds& box) {
  const Vec3 size = box.max - box.min;
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

void include(Bounds& box, const Bounds& other) {
  box.min = {std::min(box.min.x, other.min.x), std::min(box.min.y, other.min.y), std::min(box.min.z, other.min.z)};
  box.max = {std::max(box.max.x, other.max.x), std::max(box.max.y, other.max.y), std::max(box.max.z, other.max.z)};
}

using Item = BoxTree::Item;

/// A run of items that will be one child of a node.
struct Group {
  std::span<Item> items;
  Bounds box;

  explicit Group(std::span<Item> all = {}) : items(all) {
    for (const Item& item : items) include(box, item.box);
  }
};

/// Sorts items into bins along one axis, by their centres.
struct Binning {
  float Vec3::*axis = &Vec3::x;
  float low = 0, binsPerMetre = 0;

  std::size_t binOf(const Item& item) const {
    return std::min(static_cast<std::size_t>((item.center().*axis - low) * binsPerMetre), kBins - 1);
  }
};

/// The cost of the best split between two bins, and the first bin of its far side.
std::pair<float, std::size_t> bestSplit(std::span<const Item> items, const Binning& binning) {
  std::array<Bounds, kBins> boxes;
  std::array<float, kBins> counts{};
  for (const Item& item : items) {
    const std::size_t bin = binning.binOf(item);
    include(boxes[bin], item.box);
    ++counts[bin];
  }
  std::array<float, kBins> nearCosts{};
  Bounds box;
  float count = 0;
  for (std::size_t bin = 1; bin < kBins; ++bin) {
    include(box, boxes[bin - 1]);
    count += counts[bin - 1];
    nearCosts[bin] = count > 0 ? count * halfArea(box) : kInfinity;
  }
  std::pair<float, std::size_t> best{kInfinity, 0};
  box = {};
  count = 0;
  for (std::size_t bin = kBins - 1; bin > 0; --bin) {
    include(box, boxes[bin]);
    count += counts[bin];
    if (count > 0) best = std::min(best, {nearCosts[bin] + count * halfArea(box), bin});
  }
  return best;
}

/// Reorders the items into two sides, and gives the size of the first.
std::size_t splitByShape(std::span<Item> items) {
  Bounds centers;
  for (const Item& item : items) centers.add(item.center());
  std::pair<float, std::size_t> best{kInfinity, 0};
  Binning chosen;
  for (const auto axis : kAxes) {
    const float extent = centers.max.*axis - centers.min.*axis;
    if (extent < kBoxPadding) continue;
    const Binning binning{axis, centers.min.*axis, kBins / extent};
    if (const auto split = bestSplit(items, binning); split < best) {
      best = split;
      chosen = binning;
    }
  }
  if (best.second == 0) return items.size() / 2;
  const auto isNear = [&](const Item& item) { return chosen.binOf(item) < best.second; };
  return static_cast<std::size_t>(std::partition(items.begin(), items.end(), isNear) - items.begin());
}

}  // namespace

class BoxTree::Builder {
 public:
  Builder(Vector<Node>& nodes, std::span<Item> items) : nodes_(nodes), items_(items) {}

  std::uint32_t addNode(const Group& whole, std::size_t depth) {
    COVERBAKE_ASSERT(depth < kMaxDepth);
    const auto worthSplitting = [](const Group& group) {
      return group.items.size() > kLeafThings ? halfArea(group.box) : -1;
    };
    std::array<Group, kWidth> children{whole, Group(), Group(), Group()};
    for (std::size_t count = 1; count < kWidth; ++count) {
      Group& largest = *std::ranges::max_element(children, {}, worthSplitting);
      if (largest.items.size() <= kLeafThings) break;
      const std::size_t near = depth < kMaxShapedDepth ? splitByShape(largest.items) : largest.items.size() / 2;
      children[count] = Group(largest.items.subspan(near));
      largest = Group(largest.items.first(near));
    }

    const auto index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
    Node node{};
    for (std::size_t child = 0; child < kWidth; ++child) {
      const auto& [items, box] = children[child];
      for (std::size_t axis = 0; axis < 3; ++axis) {
        node.faces[0][axis][child] = box.min.*kAxes[axis] - kBoxPadding;
        node.faces[1][axis][child] = box.max.*kAxes[axis] + kBoxPadding;
      }
      if (items.size() > kLeafThings) {
        node.first[child] = addNode(children[child], depth + 1);
      } else if (!items.empty()) {
        node.first[child] = static_cast<std::uint32_t>(items.data() - items_.data());
        node.things[child] = static_cast<std::uint32_t>(items.size());
      }
    }
    nodes_[index] = node;
    return index;
  }

 private:
  Vector<Node>& nodes_;
  std::span<Item> items_;
};

void BoxTree::build(std::span<Item> items) {
  const Group whole(items);
  bounds_ = whole.box;
  Builder(nodes_, items).addNode(whole, 0);
  nodes_.shrink_to_fit();
}

}  // namespace coverbake::inline core
