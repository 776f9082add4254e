// Where a sliding body has been, so that no stretch of cover is traced twice.
#pragma once

#include "core/geometry.hpp"
#include "cover/pose_grid.hpp"
#include "coverbake/line.hpp"

namespace coverbake::baker {

/// The poses that a slide passed through, from left to right.
struct SlideTrail {
  CoverType type = CoverType::low;
  std::vector<Pose> poses;
  std::array<std::optional<LineEndKind>, 2> ends;
  bool closed = false;
};

/// The stretches that trails have passed along, found by place.
class TrailMap {
 public:
  explicit TrailMap(const Criteria& criteria)
      : near_(criteria.radius / 2), climb_(criteria.climb), cell_(criteria.radius * 4) {}

  void add(const SlideTrail& trail) {
    for (std::size_t i = 0; i < trail.poses.size(); ++i) {
      const Stretch stretch{trail.poses[i], trail.poses[std::min(i + 1, trail.poses.size() - 1)], trail.type};
      Bounds bounds;
      bounds.add(stretch.from.feet);
      bounds.add(stretch.to.feet);
      bounds = bounds.grown(near_);
      stretches_.push_back(stretch);
      for (auto x = cellOf(bounds.min.x, cell_); x <= cellOf(bounds.max.x, cell_); ++x)
        for (auto z = cellOf(bounds.min.z, cell_); z <= cellOf(bounds.max.z, cell_); ++z)
          list(keyOf(x, z, stretch.from.feet.y));
    }
  }

  /// Whether a trail has passed close to the pose, facing the same way. If `type` is given, only such a trail counts.
  bool passes(const Pose& pose, std::optional<CoverType> type = {}) const {
    const auto [x, z] = std::pair(cellOf(pose.feet.x, cell_), cellOf(pose.feet.z, cell_));
    const auto passesIn = [&](std::uint64_t key) {
      for (std::uint32_t at = cells_.find(key); at != 0; at = listings_[at].next) {
        const Stretch& stretch = stretches_[listings_[at].stretch];
        if (stretch.type == type.value_or(stretch.type) && isBeside(stretch, pose)) return true;
      }
      return false;
    };
    const std::uint64_t below = keyOf(x, z, pose.feet.y - climb_);
    const std::uint64_t above = keyOf(x, z, pose.feet.y + climb_);
    return passesIn(below) || (above != below && passesIn(above));
  }

 private:
  struct Stretch {
    Pose from, to;
    CoverType type;
  };

  /// A stretch in one cell. The listings of a cell make a chain, which ends at 0.
  struct Listing {
    std::uint32_t stretch, next;
  };

  /// Lists the latest stretch in a cell.
  void list(std::uint64_t cell) {
    listings_.push_back({static_cast<std::uint32_t>(stretches_.size() - 1),
                         cells_.exchange(cell, static_cast<std::uint32_t>(listings_.size()))});
  }

  std::uint64_t keyOf(std::int64_t x, std::int64_t z, float y) const {
    constexpr float kStoreyInClimbs = 16;
    constexpr std::int64_t kRow = 0x10000;
    return Hash((cellOf(y, kStoreyInClimbs * climb_) * kRow + x) * kRow + z).value();
  }

  bool isBeside(const Stretch& stretch, const Pose& pose) const {
    constexpr float kSameWay = 0.7F;  // The cosine of 45 degrees.
    if (std::max(dot(stretch.from.facing, pose.facing), dot(stretch.to.facing, pose.facing)) < kSameWay) return false;
    const Vec3 offset = nearestFromAbove(stretch.from.feet, stretch.to.feet, pose.feet) - pose.feet;
    return length(flat(offset)) < near_ && std::abs(offset.y) < climb_;
  }

  float near_, climb_, cell_;
  std::vector<Stretch> stretches_;
  std::vector<Listing> listings_{Listing{}};
  HashTable cells_;  ///< The last listing of each.
};

}  // namespace coverbake::baker
