#include "sight/caster.hpp"

namespace coverbake::baker {
namespace {

/// Metres round a change in which rays are cast again, for rounding.
constexpr float kChangeMargin = 0.05F;

struct Spoke {
  Vec3 direction;
  std::uint16_t entry;
};

/// A table's entries, downward and then upward, each by azimuth. That keeps the rays of a packet in one octant, which
/// Embree traces as one bundle.
const std::vector<Spoke>& spokes() {
  static const auto all = [] {
    std::vector<Spoke> sorted;
    for (const SightRing& ring : kSightRings)
      for (int azimuth = 0; azimuth < ring.count; ++azimuth)
        sorted.push_back({sightDirection(ring, azimuth), static_cast<std::uint16_t>(sorted.size())});
    std::ranges::stable_sort(sorted, {}, [](const Spoke& spoke) {
      return std::pair(spoke.direction.y > 0, std::atan2(spoke.direction.x, spoke.direction.z));
    });
    return sorted;
  }();
  return all;
}

bool crosses(const Ray& ray, const Bounds& box) {
  float enter = 0;
  float leave = ray.length;
  for (const auto axis : {&Vec3::x, &Vec3::z, &Vec3::y}) {
    const float inverse = 1 / (ray.direction.*axis != 0 ? ray.direction.*axis : 1e-20F);
    const float a = (box.min.*axis - ray.origin.*axis) * inverse;
    const float b = (box.max.*axis - ray.origin.*axis) * inverse;
    enter = std::max(enter, std::min(a, b));
    leave = std::min(leave, std::max(a, b));
    if (enter > leave) return false;
  }
  return true;
}

void include(Bounds& bounds, const Ray& ray) {
  bounds.add(ray.origin);
  bounds.add(ray.at(ray.length));
}

}  // namespace

template <class Wanted, class Visit>
void SightCaster::forEachEntry(const Wanted& wanted, const Visit& visit) const {
  const Point& point = placed_->point;
  const std::array shoulders{shoulderToward(*body_, point, false), shoulderToward(*body_, point, true)};
  for (const auto& [direction, entry] : spokes()) {
    if (!wanted(direction)) continue;
    visit(shoulders[direction.x > 0 ? 1 : 0], direction, entry);
    std::size_t index = entry;
    for (const auto& muzzle : point.muzzles)
      if (muzzle) visit(*muzzle, direction, index += kSightEntries);
  }
}

void SightCaster::findStale(const SightRecord& old, const Bounds& change, Bounds& needed) {
  // Most directions point nowhere near the circle round the change, which is quick to see.
  const Point& point = placed_->point;
  const Vec3 middle = flat((change.min + change.max) / 2 - point.position);
  const Vec3 toward{dot(middle, leftOf(point.facing)), 0, dot(middle, point.facing)};
  const float radius = length(flat(change.max - change.min)) / 2 + BodyMetrics(*body_).farLean + kChangeMargin;
  const float tangentSquared = dot(middle, middle) - radius * radius;
  const float least = tangentSquared > 0 ? std::sqrt(tangentSquared) : -kInfinity;

  const auto pointsAtIt = [&](Vec3 local) { return dot(local, toward) >= least; };
  forEachEntry(pointsAtIt, [&](Vec3 origin, Vec3 local, std::size_t entry) {
    const float root = static_cast<float>((old.tables[entry] & kSightOpen) + 1) / kSightOpen;
    const Vec3 direction = turnedToFace(local, point.facing);
    if (!crosses({origin, direction, root * root * range_}, change)) return;
    stale_.set(entry);
    include(needed, {origin, direction, range_});
  });
}

bool SightCaster::plan(const SightRecord* old, std::span<const Bounds> changes, Bounds& needed) {
  const BodyMetrics metrics(*body_);
  const Pose pose{placed_->point.position, placed_->point.facing};
  const Vec3 spread{range_ + metrics.coverReach, 2 * range_ + metrics.height, range_ + metrics.coverReach};
  const Bounds everywhere{pose.feet - spread, pose.feet + spread};

  fresh_ = old == nullptr;
  for (const Bounds& touched : changes) {
    const Bounds change = touched.grown(2 * kChangeMargin);
    if (old == nullptr || !change.overlaps(everywhere)) continue;
    findStale(*old, change, needed);
  }

  if (fresh_) {
    needed.add(everywhere.min);
    needed.add(everywhere.max);
  }
  return fresh_ || stale_.any();
}

void SightCaster::cast(Rays& rays, SightRecord& record) const {
  const Point& point = placed_->point;
  const bool fresh = record.tables.empty();
  record.tables.resize(sightBytes(point));
  std::array<Ray, kMostEntries> batch;
  std::array<std::uint8_t*, kMostEntries> entries;
  std::size_t count = 0;
  const auto all = [](Vec3 /*local*/) { return true; };
  forEachEntry(all, [&](Vec3 origin, Vec3 local, std::size_t entry) {
    if (!fresh && !stale_[entry]) return;
    batch[count] = {origin, turnedToFace(local, point.facing), range_};
    entries[count++] = &record.tables[entry];
  });
  std::array<RayHit, kMostEntries> hits;
  rays.cast(std::span(batch).first(count), hits);

  for (std::size_t i = 0; i < count; ++i) {
    const RayHit stop = hits[i];
    *entries[i] = stop ? sightEntry(stop.distance, range_) : kSightOpen;
    // Where a destructible surface lies on a permanent one, the permanent one counts.
    if (stop.layer == layer::destructible &&
        !rays.blocked({batch[i].origin, batch[i].direction, stop.distance + kCoincident}, layer::permanent))
      *entries[i] |= kSightDestructible;
  }
}

}  // namespace coverbake::baker
