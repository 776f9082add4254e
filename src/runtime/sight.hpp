// Sight tables: how far one sees in each direction from a point's crouched body and from each of its muzzles.
//
// A table is a few rings of directions, at fixed elevations. Azimuths start at the point's facing and turn to its
// left, so a table does not depend on how the level is turned. A point has one table for the body, then one for each
// muzzle in the order of `Side`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/world_data.hpp"

namespace coverbake::detail {

struct SightRing {
  float slope;  ///< Metres of rise for each metre along the ground.
  int count;    ///< Evenly spaced azimuths.
};

/// Closest together just above level, where most threats are.
inline constexpr std::array<SightRing, 8> kSightRings{
    {{-0.6F, 16}, {-0.25F, 32}, {-0.09F, 32}, {0.015F, 64}, {0.11F, 64}, {0.24F, 32}, {0.45F, 32}, {0.95F, 16}}};

inline constexpr std::size_t kSightEntries = [] {
  std::size_t entries = 0;
  for (const SightRing& ring : kSightRings) entries += static_cast<std::size_t>(ring.count);
  return entries;
}();

/// An entry's low bits are the distance along the ground to what ends the view, on a square-root scale up to the
/// world's sight range. Its top bit says that this is a destructible object.
inline constexpr std::uint8_t kSightOpen = 0x7f;
inline constexpr std::uint8_t kSightDestructible = 0x80;

/// The size of all of a point's tables.
inline std::size_t sightBytes(const Point& point) {
  std::size_t tables = 1;
  for (const auto& muzzle : point.muzzles) tables += muzzle ? 1 : 0;
  return tables * kSightEntries;
}

/// The entry for a view that ends `metres` along the ground, less than `range`.
inline std::uint8_t sightEntry(float metres, float range) {
  return static_cast<std::uint8_t>(std::min(std::sqrt(metres / range) * kSightOpen, kSightOpen - 1.0F));
}

/// Where a body's table is seen from: the top of the crouched body. Even azimuths start at the left shoulder and odd
/// ones at the right, so that two neighbours together speak for the body's whole width.
inline Vec3 crouchedTop(const Body& body, const Point& point) { return point.position + kUp * (body.height * 0.472F); }
inline float shoulderOffset(const Body& body) { return body.radius * 0.667F; }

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

  /// The chance that a muzzle has a clear line to `eye`. 0 if there is no muzzle on that side.
  float sees(Side side, Vec3 eye) const;

 private:
  float blocked(const std::uint8_t* table, Vec3 origin, Vec3 eye, bool wholeBody) const;
  bool fallen(Vec3 origin, const SightRing& ring, int azimuth, float metres) const;

  const Point& point_;
  const Body& body_;
  const std::uint8_t* tables_;
  float range_;
  std::span<const Bounds> destroyed_;
};

/// The direction of an entry, one metre along the ground, for a point that faces +Z, whose left is +X.
Vec3 sightDirection(const SightRing& ring, int azimuth);

/// From that frame to the world's.
inline Vec3 turnedToFace(Vec3 local, Vec3 facing) {
  return leftOf(facing) * local.x + kUp * local.y + facing * local.z;
}

}  // namespace coverbake::detail
