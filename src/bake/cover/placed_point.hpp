// A point as its tile found it, before the neighbouring tiles have had their say.
#pragma once

#include "bake/reject_reason.hpp"
#include "core/world_data.hpp"

namespace coverbake::baker {

/// When two points want one place, the first in this order keeps it.
enum class Rank : std::uint8_t {
  manual,
  ring,  ///< One of an even ring round a pillar or a barrel.
  corner,
  regular,  ///< On the even spacing along a wall.
  filler,   ///< Where the others left a hole.
  angled,   ///< Turned along a high wall, to lean round a bend.
  terrain,
  hiding,
};

/// What lies along the wall to one side of a point.
struct Room {
  float clear = 0;  ///< Metres that the body can move.
  float gapAt = 0;  ///< Metres to the first break in the cover. It is past `clear` if there is none.
};

/// How far a point may stand from its polygon. Any further, and the polygon could be on the other side of a thin wall.
inline float polygonReachOf(float bodyRadius) { return std::min(bodyRadius * 5 / 3, kPointOverhang); }

struct PlacedPoint {
  Point point;
  Rank rank = Rank::filler;
  std::uint16_t polygon = NavPolygon::kNone;
  float gap = 0;                             ///< Metres to that polygon, or to the tile's middle if there is none.
  std::array<Room, 2> room{};                ///< Left and right.
  bool mayBeSealed = false;                  ///< It saw the back of a triangle, so it may be inside a solid.
  RejectReason reason = RejectReason::none;  ///< What a manual point would have been rejected for.
};

}  // namespace coverbake::baker
