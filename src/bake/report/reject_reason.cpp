#include "bake/reject_reason.hpp"

namespace coverbake::baker {

const RejectReasonInfo& infoOf(RejectReason reason) {
  static constexpr std::array<RejectReasonInfo, kRejectReasons> kInfo{{
      {"open_space", "cull", "there is an obstacle past the navmesh's edge",
       "there is only open space past the navmesh's edge", "", "",
       "put an obstacle there, or check that no rule ignores it or makes it glass"},
      {"too_low", "cull", "it is tall enough to hide behind", "the obstacle is too low to hide the body",
       "height of the obstacle", "m", "raise the obstacle, lower bodies.NAME.crouch, or set bodies.NAME.prone"},
      {"no_way_to_fire", "cull", "there is a clear line over it or round it",
       "there is no clear line over the obstacle or round it", "", "",
       R"(set "hiding_places": true to keep such places)"},
      {"lean_off_ledge", "cull", "a lean has ground under it", "the only lean would step off a ledge", "", "",
       R"(extend the floor past the corner, or set "hiding_places": true)"},
      {"duplicate", "cull", "no point stands in for it already",
       "a point at a corner or on the even spacing stands in for it", "distance to that point", "m",
       R"(lower "spacing", or place a point by hand under "points")"},
      {"no_ground", "place", "there is ground to stand on", "there is no ground to stand on, or it is too steep", "",
       "", "raise bodies.NAME.slope or bodies.NAME.climb"},
      {"no_room", "place", "the body fits", "the body does not fit",
       "distance from the body's axis to what is in the way", "m", "lower bodies.NAME.radius or bodies.NAME.height"},
      {"off_navmesh", "place", "it is on the navmesh", "it is too far from its tile's navmesh", "", "",
       "widen the ground there, or lower bodies.NAME.radius"},
      {"no_shelter", "scan", "the obstacle hides the body", "too much of the hiding body shows",
       "share of the body that is hidden", "%", R"(lower "min_shelter")"},
      {"body_shows", "scan", "a threat straight ahead cannot see the body",
       "a threat straight ahead would see the body past or through the obstacle", "", "",
       R"(widen or close the obstacle, or set "min_shelter" to judge by that share alone)"},
      {"not_cover", "scan", "the obstacle is allowed to give cover",
       "a rule or a property says that the obstacle gives no cover", "", "",
       R"(remove "cover": false from that rule, or from the object)"},
      {"too_far", "scan", "the body can get close to the obstacle", "the body cannot get close enough to the obstacle",
       "distance from the body's axis to the obstacle", "m",
       "clear the foot of the obstacle, or raise bodies.NAME.standoff"},
      {"odd_height", "scan", "its height counts as low or as high", "its height counts as neither low nor high",
       "height of the obstacle", "m", "build it to the body's measures, or change bodies.NAME.low or bodies.NAME.high"},
      {"too_narrow", "scan", "the obstacle is wide enough", "the obstacle is too narrow", "width of the obstacle", "m",
       "widen the obstacle, or lower bodies.NAME.min_width"},
      {"crowded", "space", "no better point is too close", "a better point is too close", "distance to that point", "m",
       R"(lower "spacing", or place a point by hand under "points")"},
      {"small_island", "merge", "its ground is large enough to fight on", "its ground is too small to fight on",
       "area of the island", "m2", R"(lower "min_island_area", or join the island to another under "links")"},
      {"unreachable", "merge", "no seed rules it out", "it cannot be reached from any seed", "", "",
       R"(add a place on its island to "seeds", or a way there to "links")"},
      {"forbidden", "merge", "no zone forbids it", "a zone forbids cover there", "", "",
       R"(move or delete that entry of "zones")"},
      {"removed", "merge", "no override removes it", "an override removes it", "", "",
       R"(delete its entry from "overrides")"},
      {"sealed", "merge", "it is not inside a solid",
       "it is sealed inside a solid: most of its view is the backs of triangles", "", "",
       "if this is a room, turn its faces inward"},
      {"accepted", "merge", "it is a cover point", "it is a cover point", "", "", ""},
  }};
  return kInfo[static_cast<std::size_t>(reason)];
}

}  // namespace coverbake::baker
