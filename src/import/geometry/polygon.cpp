#include "geometry/polygon.hpp"

#include <algorithm>

namespace coverbake::importer {
namespace {

/// A quad has at most one reflex corner, and its diagonal must start there.
std::size_t reflexCorner(std::span<const Vec3> vertices, std::span<const std::uint32_t> quad) {
  for (std::size_t i = 0; i < 4; ++i) {
    const auto toward = [&](std::size_t step) {
      return normalized(vertices[quad[(i + step) % 4]] - vertices[quad[i]]);
    };
    const Vec3 diagonal = toward(2);
    // The angles on the two sides of the diagonal exceed a half turn exactly when their cosines sum below zero.
    if (dot(toward(1), diagonal) + dot(toward(3), diagonal) < 0) return i;
  }
  return 0;
}

/// The unit normal of a ring of corners, by its winding.
Vec3 normalOf(std::span<const Vec3> vertices, std::span<const std::uint32_t> ring) {
  Vec3 sum;
  for (std::size_t i = 2; i < ring.size(); ++i)
    sum = sum + cross(vertices[ring[i - 1]] - vertices[ring[0]], vertices[ring[i]] - vertices[ring[0]]);
  return normalized(sum);
}

/// Whether the segment from `a` to `b` properly crosses a side of the ring.
bool crossesRing(std::span<const Vec3> vertices, std::span<const std::uint32_t> ring, Vec3 normal, Vec3 a, Vec3 b) {
  const auto divides = [&](Vec3 from, Vec3 to, Vec3 p, Vec3 q) {
    return dot(cross(to - from, p - from), normal) * dot(cross(to - from, q - from), normal) < 0;
  };
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec3 p = vertices[ring[i]];
    const Vec3 q = vertices[ring[(i + 1) % ring.size()]];
    if (divides(a, b, p, q) && divides(p, q, a, b)) return true;
  }
  return false;
}

/// Whether `toward` lies on the inner side of the ring's corner `i`. A corner repeats where an earlier cut meets it.
bool opensToward(std::span<const Vec3> vertices, std::span<const std::uint32_t> ring, Vec3 normal, std::size_t i,
                 Vec3 toward) {
  const Vec3 before = vertices[ring[(i + ring.size() - 1) % ring.size()]];
  const Vec3 corner = vertices[ring[i]];
  const Vec3 after = vertices[ring[(i + 1) % ring.size()]];
  const auto isLeftOf = [&](Vec3 from, Vec3 to, Vec3 p) { return dot(cross(to - from, p - from), normal) > 0; };
  const bool leftOfFirst = isLeftOf(before, corner, toward);
  const bool leftOfSecond = isLeftOf(corner, after, toward);
  return isLeftOf(before, corner, after) ? leftOfFirst && leftOfSecond : leftOfFirst || leftOfSecond;
}

/// Cuts off one convex, empty corner after another.
class EarClipper {
 public:
  EarClipper(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners)
      : vertices_(vertices), ring_(corners.begin(), corners.end()), normal_(normalOf(vertices, corners)) {
    for (std::size_t i = 0; i < ring_.size(); ++i)
      if (turn(at(i), at(i + 1), at(i + 2)) <= 0) dents_.push_back(at(i + 1));
  }

  void clip(std::vector<std::uint32_t>& indices) {
    std::size_t first = ring_.size() - 1;
    bool stuck = false;  // A ring that crosses itself runs out of ears, and ends as a fan.
    for (std::size_t misses = 0; ring_.size() > 2;) {
      if (!stuck && !isEar(at(first), at(first + 1), at(first + 2))) {
        first = (first + 1) % ring_.size();
        stuck = ++misses > ring_.size();
        continue;
      }
      const std::size_t tip = (first + 1) % ring_.size();
      indices.insert(indices.end(), {ring_[first], ring_[tip], ring_[(first + 2) % ring_.size()]});
      ring_.erase(ring_.begin() + static_cast<std::ptrdiff_t>(tip));
      first = std::min(first, ring_.size() - 1);
      misses = 0;
    }
  }

 private:
  Vec3 at(std::size_t i) const { return vertices_[ring_[i % ring_.size()]]; }
  float turn(Vec3 a, Vec3 b, Vec3 c) const { return dot(cross(b - a, c - a), normal_); }

  bool isEar(Vec3 a, Vec3 b, Vec3 c) const {
    if (a == b || b == c || c == a) return true;
    // Corners repeat where a hole is bridged to the outline; a repeat of the ear's own corner is not inside it.
    return turn(a, b, c) > 0 && std::ranges::none_of(dents_, [&](Vec3 p) {
             return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
           });
  }

  std::span<const Vec3> vertices_;
  std::vector<std::uint32_t> ring_;
  std::vector<Vec3> dents_;  // Only a corner that is not convex can lie inside an ear.
  Vec3 normal_;
};

}  // namespace

void triangulate(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners,
                 std::vector<std::uint32_t>& indices) {
  if (corners.size() == 3) {
    indices.insert(indices.end(), corners.begin(), corners.end());
  } else if (corners.size() == 4) {
    const std::size_t start = reflexCorner(vertices, corners);
    for (const std::size_t step : {0, 1, 2, 0, 2, 3}) indices.push_back(corners[(start + step) % 4]);
  } else if (corners.size() > 4) {
    EarClipper(vertices, corners).clip(indices);
  }
}

void bridgeHole(std::span<const Vec3> vertices, std::vector<std::uint32_t>& outline, std::vector<std::uint32_t> hole,
                std::span<const std::vector<std::uint32_t>> otherHoles) {
  const Vec3 normal = normalOf(vertices, outline);
  if (dot(normalOf(vertices, hole), normal) > 0) std::reverse(hole.begin(), hole.end());

  // The cut is the shortest one that crosses nothing.
  float shortest = kInfinity;
  std::ptrdiff_t from = 0, to = 0;
  for (std::size_t i = 0; i < outline.size(); ++i)
    for (std::size_t k = 0; k < hole.size(); ++k) {
      const Vec3 a = vertices[outline[i]];
      const Vec3 b = vertices[hole[k]];
      const auto isCrossed = [&](const auto& ring) { return crossesRing(vertices, ring, normal, a, b); };
      if (!(distance(a, b) < shortest) || !opensToward(vertices, outline, normal, i, b) || isCrossed(outline) ||
          isCrossed(hole) || std::ranges::any_of(otherHoles, isCrossed))
        continue;
      shortest = distance(a, b);
      from = static_cast<std::ptrdiff_t>(i);
      to = static_cast<std::ptrdiff_t>(k);
    }
  std::rotate(hole.begin(), hole.begin() + to, hole.end());
  hole.insert(hole.end(), {hole.front(), outline[static_cast<std::size_t>(from)]});
  outline.insert(outline.begin() + from + 1, hole.begin(), hole.end());
}

}  // namespace coverbake::importer
