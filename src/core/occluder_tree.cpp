// Builds a tile's tree of occluders by the surface area heuristic, and tests lines against it.
#include "core/assert.hpp"
#include "core/occluders.hpp"

namespace coverbake::inline core {
namespace {

constexpr std::array kAxes{&Vec3::x, &Vec3::y, &Vec3::z};
constexpr std::size_t kLeafTriangles = 3;
constexpr std::size_t kBins = 8;

/// Below this depth, a node is split in half whatever its shape. That bounds the depth, and so the traversal's stack.
constexpr std::size_t kMaxShapedDepth = 24;
constexpr std::size_t kMaxDepth = kMaxShapedDepth + 32;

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

struct Item {
  Bounds box;
  std::uint32_t triangle;

  /// Twice the box's centre, which sorts as the centre does.
  Vec3 center() const { return box.min + box.max; }
};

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

class OccluderTree::Builder {
 public:
  explicit Builder(OccluderTree& tree) : nodes_(tree.nodes_) {
    OccluderMesh& mesh = tree.mesh_;
    items_.reserve(mesh.triangles.size());
    for (const OccluderMesh::Triangle& triangle : mesh.triangles) {
      Item& item = items_.emplace_back(Item{{}, static_cast<std::uint32_t>(items_.size())});
      for (const std::uint32_t corner : triangle.corners) item.box.add(mesh.vertices[corner]);
    }
    addNode(Group(items_), 0);
    nodes_.shrink_to_fit();

    Vector<OccluderMesh::Triangle> inLeafOrder;
    inLeafOrder.reserve(items_.size());
    for (const Item& item : items_) inLeafOrder.push_back(mesh.triangles[item.triangle]);
    mesh.triangles = std::move(inLeafOrder);
  }

 private:
  std::uint32_t addNode(const Group& whole, std::size_t depth) {
    COVERBAKE_ASSERT(depth < kMaxDepth);
    const auto worthSplitting = [](const Group& group) {
      return group.items.size() > kLeafTriangles ? halfArea(group.box) : -1;
    };
    std::array<Group, kWidth> children{whole, Group(), Group(), Group()};
    for (std::size_t count = 1; count < kWidth; ++count) {
      Group& largest = *std::ranges::max_element(children, {}, worthSplitting);
      if (largest.items.size() <= kLeafTriangles) break;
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
      if (items.size() > kLeafTriangles) {
        node.first[child] = addNode(children[child], depth + 1);
      } else if (!items.empty()) {
        node.first[child] = static_cast<std::uint32_t>(items.data() - items_.data());
        node.triangles[child] = static_cast<std::uint32_t>(items.size());
      }
    }
    nodes_[index] = node;
    return index;
  }

  Vector<Node>& nodes_;
  Vector<Item> items_;
};

OccluderTree::OccluderTree(OccluderMesh mesh) : mesh_(std::move(mesh)) { const Builder builder(*this); }

// This is Moller and Trumbore's test without its division. The triangle counts as a little larger than it is, so that a
// line through a shared edge cannot miss both of its triangles.
bool SightLine::crosses(const std::array<Vec3, 3>& triangle) const {
  constexpr float kEdgeSlack = 2e-5F;  // A fraction of the triangle's size.
  const Vec3 ab = triangle[1] - triangle[0];
  const Vec3 ac = triangle[2] - triangle[0];
  const Vec3 offset = origin - triangle[0];
  const Vec3 normal = cross(ab, ac);
  const float approach = -dot(step, normal);
  const float sign = std::copysign(1.0F, approach);
  const float scale = std::abs(approach);
  const float t = dot(offset, normal) * sign;
  if (!(t > first * scale && t < last * scale)) return false;
  const Vec3 sweep = cross(offset, step) * sign;
  const float u = dot(ac, sweep);
  const float v = -dot(ab, sweep);
  return std::min({u, v, scale - u - v}) >= -kEdgeSlack * scale;
}

std::optional<std::array<Vec3, 3>> OccluderTree::findBlocker(const SightLine& line, const Absentees& absent) const {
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
      if (node.triangles[child] == 0) stack[waiting++] = node.first[child];
      for (std::uint32_t i = 0; i < node.triangles[child]; ++i) {
        const auto& [corners, object] = mesh_.triangles[node.first[child] + i];
        const std::array triangle{mesh_.vertices[corners[0]], mesh_.vertices[corners[1]], mesh_.vertices[corners[2]]};
        if (line.crosses(triangle) && !absent.holds(mesh_.objects[object])) return triangle;
      }
    }
  }
  return std::nullopt;
}

}  // namespace coverbake::inline core
