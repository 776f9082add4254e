#include "bake/sight/caster.hpp"

#include <numeric>

namespace coverbake::detail {
namespace {

constexpr std::size_t kSealRays = 64;
constexpr std::size_t kMostEntries = 4 * kSightEntries;
/// Metres round a change in which rays are cast again, for rounding.
constexpr float kChangeMargin = 0.05F;

const std::array<Vec3, kSightEntries>& sightDirections() {
  static const auto directions = [] {
    std::array<Vec3, kSightEntries> all;
    auto* next = all.data();
    for (const SightRing& ring : kSightRings)
      for (int azimuth = 0; azimuth < ring.count; ++azimuth) *next++ = sightDirection(ring, azimuth);
    return all;
  }();
  return directions;
}

/// Spread so that the first eight are a fair sample of them all.
Ray sealRay(const Figure& figure, const Pose& pose, float range, std::size_t index) {
  static const auto directions = [] {
    constexpr float kGoldenAngle = 2.399963F;
    std::array<Vec3, kSealRays> all;
    for (std::size_t i = 0; i < kSealRays; ++i) {
      const std::size_t rank = i % 8 * 8 + (i / 8 * 3 + i) % 8;
      all[i] = heading(kGoldenAngle * static_cast<float>(i) + 0.3F) + kUp * (0.04F + 0.03F * static_cast<float>(rank));
    }
    return all;
  }();
  return {pose.at(0, figure.chest), turnedToFace(directions[index], pose.facing), range};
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

bool isSealed(Rays& rays, const Figure& figure, const Pose& pose, float range) {
  constexpr std::size_t kBatch = 8;
  constexpr std::size_t kSealedFrom = 42;
  std::size_t backs = 0;
  for (std::size_t first = 0; first < kSealRays; first += kBatch) {
    std::array<Ray, kBatch> batch;
    for (std::size_t i = 0; i < kBatch; ++i) batch[i] = sealRay(figure, pose, range, first + i);
    std::array<Stop, kBatch> stops;
    rays.cast(batch, stops, layer::solid);
    for (std::size_t i = 0; i < kBatch; ++i) {
      if (!stops[i]) continue;
      // Which way the surface faces, with both sides of a two-sided wall considered.
      const Vec3 direction = batch[i].direction;
      const auto hit =
          rays.surface({batch[i].at(stops[i].distance - kChangeMargin), direction, 2 * kChangeMargin}, layer::solid);
      if (hit && dot(hit->normal, direction) > 0) ++backs;
    }
    if (backs * 4 <= first + kBatch) return false;
    if (first > 0 && backs == first + kBatch) return true;
  }
  return backs >= kSealedFrom;
}

SightCaster::SightCaster(const Placed& placed, const Body& body, float range)
    : placed_(&placed), body_(&body), range_(range) {
  origins_[0] = crouchedTop(body, placed.point);
  for (const auto& muzzle : placed.point.muzzles)
    if (muzzle) origins_[tables_++] = *muzzle;
}

Ray SightCaster::rayOf(std::size_t entry) const {
  const Vec3 facing = placed_->point.facing;
  Vec3 origin = origins_[entry / kSightEntries];
  if (entry < kSightEntries)
    origin = origin + leftOf(facing) * (entry % 2 == 0 ? shoulderOffset(*body_) : -shoulderOffset(*body_));
  return {origin, turnedToFace(sightDirections()[entry % kSightEntries], facing), range_};
}

void SightCaster::findStale(const SightRecord& old, const Bounds& change, Bounds& needed) {
  // Most directions point nowhere near the circle round the change, which is quick to see.
  const Point& point = placed_->point;
  const Vec3 middle = flat((change.min + change.max) / 2 - point.position);
  const Vec3 toward{dot(middle, leftOf(point.facing)), 0, dot(middle, point.facing)};
  const float radius = length(flat(change.max - change.min)) / 2 + Figure(*body_).farLean + kChangeMargin;
  const float tangentSquared = dot(middle, middle) - radius * radius;
  const float least = tangentSquared > 0 ? std::sqrt(tangentSquared) : -kInfinity;

  const auto& directions = sightDirections();
  for (std::size_t direction = 0; direction < kSightEntries; ++direction) {
    if (dot(directions[direction], toward) < least) continue;
    for (std::size_t entry = direction; entry < old.tables.size(); entry += kSightEntries) {
      const float root = static_cast<float>((old.tables[entry] & kSightOpen) + 1) / kSightOpen;
      const Ray ray = rayOf(entry);
      if (!crosses({ray.origin, ray.direction, root * root * range_}, change)) continue;
      stale_.push_back(static_cast<std::uint16_t>(entry));
      include(needed, ray);
    }
  }
}

bool SightCaster::plan(const SightRecord* old, std::span<const Bounds> changes, Bounds& needed) {
  const Figure figure(*body_);
  const Pose pose{placed_->point.position, placed_->point.facing};
  const Vec3 spread{range_ + figure.coverReach, 2 * range_ + figure.height, range_ + figure.coverReach};
  const Bounds everywhere{pose.feet - spread, pose.feet + spread};

  testSeal_ = old == nullptr;
  for (const Bounds& touched : changes) {
    const Bounds change = touched.grown(2 * kChangeMargin);
    if (old == nullptr || !change.overlaps(everywhere)) continue;
    for (std::size_t i = 0; i < kSealRays && !testSeal_; ++i)
      testSeal_ = crosses(sealRay(figure, pose, range_, i), change);
    findStale(*old, change, needed);
  }
  std::ranges::sort(stale_);
  stale_.erase(std::unique(stale_.begin(), stale_.end()), stale_.end());
  if (testSeal_) {
    needed.add(everywhere.min);
    needed.add(everywhere.max);
  }
  return testSeal_ || !stale_.empty();
}

void SightCaster::castEntries(Rays& rays, std::span<const std::uint16_t> entries, SightRecord& record) const {
  constexpr std::size_t kBatch = 32;
  std::array<Ray, kBatch> batch;
  std::array<Stop, kBatch> stops;
  for (std::size_t first = 0; first < entries.size(); first += kBatch) {
    const std::size_t count = std::min(kBatch, entries.size() - first);
    for (std::size_t i = 0; i < count; ++i) batch[i] = rayOf(entries[first + i]);
    rays.cast(std::span(batch).first(count), stops);
    for (std::size_t i = 0; i < count; ++i) {
      const Stop stop = stops[i];
      std::uint8_t entry = stop ? sightEntry(stop.distance, range_) : kSightOpen;
      // Where a destructible surface lies on a permanent one, the permanent one counts.
      if (stop.layer == layer::destructible &&
          !rays.blocked({batch[i].origin, batch[i].direction, stop.distance + kCoincident}, layer::permanent))
        entry |= kSightDestructible;
      record.tables[entries[first + i]] = entry;
    }
  }
}

void SightCaster::cast(Rays& rays, SightRecord& record) const {
  static const auto all = [] {
    std::array<std::uint16_t, kMostEntries> entries;
    std::iota(entries.begin(), entries.end(), std::uint16_t{0});
    return entries;
  }();
  if (testSeal_ && placed_->rank != Rank::manual)
    record.sealed = isSealed(rays, Figure(*body_), {placed_->point.position, placed_->point.facing}, range_);

  if (record.sealed) {
    record.tables.clear();
  } else if (record.tables.empty()) {
    record.tables.resize(tables_ * kSightEntries);
    castEntries(rays, std::span(all).first(record.tables.size()), record);
  } else {
    castEntries(rays, stale_, record);
  }
}

}  // namespace coverbake::detail
