// The long rays of one point: its sight tables, and the test for being sealed inside a solid.
#pragma once

#include "bake/figure.hpp"
#include "bake/geometry/rays.hpp"
#include "bake/sight/records.hpp"

namespace coverbake::detail {

/// Whether most of the view up and around is the backs of triangles. Behind a one-sided wall only half of it is.
bool isSealed(Rays& rays, const Figure& figure, const Pose& pose, float range);

class SightCaster {
 public:
  SightCaster(const Placed& placed, const Body& body, float range);

  /// Works out what must be cast, given a record that was right before the geometry in `changes` changed, and adds
  /// the space that those rays cross to `needed`. False if nothing must be.
  bool plan(const SightRecord* old, std::span<const Bounds> changes, Bounds& needed);

  /// Brings the record up to date.
  void cast(Rays& rays, SightRecord& record) const;

 private:
  Ray rayOf(std::size_t entry) const;
  void findStale(const SightRecord& old, const Bounds& change, Bounds& needed);
  void castEntries(Rays& rays, std::span<const std::uint16_t> entries, SightRecord& record) const;

  const Placed* placed_;
  const Body* body_;
  float range_;
  std::array<Vec3, 4> origins_;  ///< By table.
  std::size_t tables_ = 1;
  bool testSeal_ = false;
  std::vector<std::uint16_t> stale_;
};

}  // namespace coverbake::detail
