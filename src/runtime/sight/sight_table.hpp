// The sight tables of version 1 of the file: how far one sees in each direction from a point's crouched body and from
// each of its muzzles. Nothing bakes these any more.
//
// A table is a few rings of directions, at fixed elevations. Directions are measured from the point's facing, so a
// table does not depend on how the level is turned. A point has one table for the body, then one for each muzzle in
// the order of `Side`. All have the same directions, so that where two of them differ it is for being seen from
// different places, and not for having sampled an edge differently.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/codec.hpp"

namespace coverbake::runtime {

struct SightRing {
  float slope;  ///< Metres of rise for each metre along the ground.
  int count;    ///< Azimuths, from straight behind, by the right, ahead and the left, to behind again.
};

/// Closest together just above level, where most threats are.
inline constexpr std::array<SightRing, 11> kSightRings{{{-0.6F, 16},
                                                        {-0.3F, 24},
                                                        {-0.15F, 32},
                                                        {-0.05F, 32},
                                                        {0.015F, 80},
                                                        {0.07F, 48},
                                                        {0.14F, 40},
                                                        {0.23F, 32},
                                                        {0.36F, 24},
                                                        {0.6F, 16},
                                                        {1, 8}}};

static_assert(kSightEntries == [] {
  std::size_t entries = 0;
  for (const SightRing& ring : kSightRings) entries += static_cast<std::size_t>(ring.count);
  return entries;
}());

/// An entry's low bits are the distance along the ground to what ends the view, on a square-root scale up to the
/// world's sight range. Its top bit says that this is a destructible object.
inline constexpr std::uint8_t kSightOpen = 0x7f;
inline constexpr std::uint8_t kSightDestructible = 0x80;

/// Answers questions of sight from one point's tables.
class SightView {
 public:
  /// A view that a destructible object ended, inside one of the `destroyed` boxes, counts as open.
  SightView(const WorldData& world, const Point& point, const std::uint8_t* tables,
            std::span<const Bounds> destroyed = {})
      : point_(point),
        body_(world.bodies[point.body]),
        tables_(tables),
        range_(world.sightRange),
        destroyed_(destroyed) {}

  /// The chance, from 0 to 1, that the crouched body is out of the sight of `eye`.
  float hidden(Vec3 eye) const;

  /// The chance that a muzzle has a clear line to `eye`; if the body is likely to be hidden, given that it is.
  /// 0 if there is no muzzle on that side.
  float sees(Side side, Vec3 eye) const;

 private:
  class Fan;
  bool fallen(std::uint8_t entry, const Fan& fan, std::size_t sample) const;
  float ends(const std::uint8_t* table, const Fan& fan, std::size_t sample) const;

  const Point& point_;
  const Body& body_;
  const std::uint8_t* tables_;
  float range_;
  std::span<const Bounds> destroyed_;
};

}  // namespace coverbake::runtime
