// A point as its tile found it, before its neighbours have had their say.
#pragma once

#include "bake/reject_reason.hpp"
#include "core/world_data.hpp"

namespace coverbake::baker {

/// Who keeps a place that two points want: the first in this order.
enum class Rank : std::uint8_t {
  manual,
  corner,
  regular,  ///< On the even spacing along a wall.
  filler,   ///< Where the even spacing found no place.
  hiding,
};

/// What lies along the wall to one side of a point.
struct Room {
  float clear = 0;  ///< Metres that the body can move.
  float gapAt = 0;  ///< Metres to the first break in the cover, or past `clear` if there is none.
};

struct PlacedPoint {
  Point point;
  Rank rank = Rank::filler;
  std::uint16_t polygon = NavPolygon::kNone;
  float gap = 0;                             ///< Metres to that polygon.
  std::array<Room, 2> room{};                ///< Left and right.
  RejectReason reason = RejectReason::none;  ///< What a manual point would have been rejected for.
};

}  // namespace coverbake::baker
