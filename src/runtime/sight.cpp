#include "runtime/sight.hpp"

#include <numbers>

namespace coverbake::detail {
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;

float metresOf(std::uint8_t entry, float range) {
  const float root = (static_cast<float>(entry & kSightOpen) + 0.5F) / kSightOpen;
  return root * root * range;
}

}  // namespace

Vec3 sightDirection(const SightRing& ring, int azimuth) {
  const float angle = (static_cast<float>(azimuth) + 0.5F) * kTurn / static_cast<float>(ring.count);
  return {std::sin(angle), ring.slope, std::cos(angle)};
}

float SightView::hidden(Vec3 eye) const { return blocked(tables_, crouchedTop(body_, point_), eye, true); }

float SightView::sees(Side side, Vec3 eye) const {
  const std::uint8_t* table = tables_;
  for (const Side each : kSides) {
    const auto& muzzle = point_.muzzle(each);
    if (!muzzle) continue;
    table += kSightEntries;
    if (each == side) return 1 - blocked(table, *muzzle, eye, false);
  }
  return 0;
}

bool SightView::fallen(Vec3 origin, const SightRing& ring, int azimuth, float metres) const {
  const Vec3 end = origin + turnedToFace(sightDirection(ring, azimuth), point_.facing) * metres;
  const float slack = shoulderOffset(body_) + 1.5F * std::sqrt(metres * range_) / kSightOpen;
  return std::ranges::any_of(destroyed_, [&](const Bounds& bounds) { return bounds.grown(slack).contains(end); });
}

// Blends the four entries around the line to the eye.
float SightView::blocked(const std::uint8_t* table, Vec3 origin, Vec3 eye, bool wholeBody) const {
  const Vec3 line = eye - origin;
  const float reach = std::max(length(flat(line)), 1e-3F);
  const float slope = line.y / reach;
  const float turns = std::atan2(dot(line, leftOf(point_.facing)), dot(line, point_.facing)) / kTurn + 1;
  if (!std::isfinite(turns + slope)) return wholeBody ? 0 : 1;

  const auto inRing = [&](const std::uint8_t* entries, const SightRing& ring) {
    const auto ends = [&](int azimuth) {
      const std::uint8_t entry = entries[azimuth];
      const float metres = metresOf(entry, range_);
      if ((entry & kSightOpen) == kSightOpen || metres >= reach) return 0.0F;
      return (entry & kSightDestructible) != 0 && fallen(origin, ring, azimuth, metres) ? 0.0F : 1.0F;
    };
    const float place = turns * static_cast<float>(ring.count) - 0.5F;
    const int first = static_cast<int>(place);
    const float before = ends(first % ring.count);
    const float after = ends((first + 1) % ring.count);
    if (wholeBody) return before == after ? before : 0.3F;
    return before + (after - before) * (place - static_cast<float>(first));
  };

  std::size_t below = 0;
  while (below + 2 < kSightRings.size() && kSightRings[below + 1].slope < slope) table += kSightRings[below++].count;
  const SightRing& lower = kSightRings[below];
  const SightRing& upper = kSightRings[below + 1];
  const float rise = std::clamp((slope - lower.slope) / (upper.slope - lower.slope), 0.0F, 1.0F);
  return inRing(table, lower) * (1 - rise) + inRing(table + lower.count, upper) * rise;
}

}  // namespace coverbake::detail
