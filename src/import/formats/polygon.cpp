#include "formats/polygon.hpp"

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

/// Cuts off one convex, empty corner after another.
class EarClipper {
 public:
  EarClipper(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners)
      : vertices_(vertices), ring_(corners.begin(), corners.end()) {
    for (std::size_t i = 2; i < ring_.size(); ++i) normal_ = normal_ + cross(at(i - 1) - at(0), at(i) - at(0));
    normal_ = normalized(normal_);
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

}  // namespace coverbake::importer
