// The long rays of one point: its sight tables, and the test for being sealed inside a solid.
#pragma once

#include <bitset>

#include "core/body_metrics.hpp"
#include "rays/rays.hpp"
#include "sight/records.hpp"

namespace coverbake::baker {

class SightCaster {
 public:
  SightCaster(const PlacedPoint& placed, const Body& body, float range)
      : placed_(&placed), body_(&body), range_(range) {}

  /// Works out what must be cast, given a record that was right before the geometry in `changes` changed, and adds
  /// the space that those rays cross to `needed`. False if nothing must be.
  bool plan(const SightRecord* old, std::span<const Bounds> changes, Bounds& needed);

  /// About how many rays the plan takes.
  std::size_t rays() const { return fresh_ ? sightBytes(placed_->point) : stale_.count(); }

  /// Brings the record up to date.
  void cast(Rays& rays, SightRecord& record) const;

 private:
  static constexpr std::size_t kMostEntries = (1 + kSides.size()) * kSightEntries;

  /// Visits (origin, direction in the point's frame, index) for each table, in each direction that is wanted.
  template <class Wanted, class Visit>
  void forEachEntry(const Wanted& wanted, const Visit& visit) const;
  void findStale(const SightRecord& old, const Bounds& change, Bounds& needed);

  const PlacedPoint* placed_;
  const Body* body_;
  float range_;
  bool fresh_ = false;
  std::bitset<kMostEntries> stale_;
};

}  // namespace coverbake::baker
