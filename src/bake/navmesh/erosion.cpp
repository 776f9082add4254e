// Takes a body's radius off the edges of the walkable ground, and keeps narrow doorways open.
#include "navmesh/compact_heightfield.hpp"

namespace coverbake::baker {
namespace {

// A floor's surroundings are a bit for each direction in which a wall is near, and these three.
constexpr std::uint8_t kWalls = 0xf;
constexpr std::uint8_t kNearEdge = 0x10;  ///< Something other than a wall closed it, such as a drop or a steep slope.
constexpr std::uint8_t kInPinch = 0x20, kTried = 0x40;

bool isBetweenWalls(std::uint8_t surroundings) { return (surroundings & surroundings >> 2U & kWalls >> 2U) != 0; }

/// Whether a body can pass close by a place. The place itself may be a little too near one wall, since the middles of
/// the cells seldom lie on the middle of a doorway, but a body must fit just beside it.
bool isPassable(Rays& rays, const BodyMetrics& metrics, Vec3 knee, float height) {
  constexpr float kNearestInRadii = 0.7F, kRoomInRadii = 1.15F;
  const float room = kRoomInRadii * metrics.radius;
  const float nearest = kNearestInRadii * metrics.radius;
  const auto wall = rays.intruder({knee, room, height}, nearest);
  if (!wall) return true;
  return wall->distance >= nearest &&
         rays.isClear(Cylinder{knee + wall->normal * (room - wall->distance), room - 10 * kCoincident, height});
}

}  // namespace

// Two cells come off: the last walkable ones, and those around them.
void CompactHeightfield::erode(const std::vector<RimFloor>& rim, const BodyMetrics& metrics, Rays& rays) {
  static_assert(Grid::kRadius == 2);
  std::vector<RimFloor> last;
  for (const RimFloor& floor : rim) {
    if (areas_[floor.place.floor] != RC_NULL_AREA) {
      last.push_back(floor);
      continue;
    }
    for (int direction = 0; direction < 4; ++direction)
      if (const Place next = beside(floor.place, direction); next.floor != kNone && areas_[next.floor] != RC_NULL_AREA)
        last.push_back({next, 0});
  }

  std::vector<std::uint8_t> surroundings(areas_.size());
  for (const auto [place, walls] : last) {
    const auto close = [&, cause = walls != 0 ? std::uint8_t{0} : kNearEdge](Place near, unsigned /*toward*/) {
      surroundings[near.floor] |= cause;
      if (std::exchange(areas_[near.floor], RC_NULL_AREA) != RC_NULL_AREA) closed_.push_back(near);
    };
    close(place, 0);
    forEachAround(place, close);
  }
  reopen(findPinches(last, surroundings), surroundings, metrics, rays);
}

// Each wall's direction spreads away from it, one cell further than the erosion did. A pinch is where opposite
// directions meet.
std::vector<CompactHeightfield::Place> CompactHeightfield::findPinches(const std::vector<RimFloor>& last,
                                                                       std::vector<std::uint8_t>& surroundings) const {
  std::vector<Place> pinches;
  std::vector<RimFloor> front = last;
  for (const auto [place, walls] : last) surroundings[place.floor] |= walls;
  for (int round = 0; round < Grid::kRadius; ++round) {
    std::vector<RimFloor> reached;
    for (const auto [place, walls] : front) {
      if (walls == 0) continue;
      forEachAround(place, [&, spread = walls](Place near, unsigned toward) {
        std::uint8_t& known = surroundings[near.floor];
        const auto added = static_cast<std::uint8_t>(spread & ~toward & ~known);
        if (added == 0) return;
        if (!isBetweenWalls(known) && isBetweenWalls(known | added)) pinches.push_back(near);
        known |= added;
        if (round + 1 < Grid::kRadius) reached.push_back({near, added});
      });
    }
    front = std::move(reached);
  }
  return pinches;
}

// A wall fills every cell that it touches, and erosion goes by whole cells, so together they can shut a turned doorway
// that is twice as wide as the body. Round each pinch, the triangles themselves decide. They are asked only of the
// cells that a body could come to, from the open ground inward.
void CompactHeightfield::reopen(const std::vector<Place>& pinches, std::vector<std::uint8_t>& surroundings,
                                const BodyMetrics& metrics, Rays& rays) {
  std::vector<Place> waiting;
  const auto enlist = [&](Place place, unsigned /*toward*/) {
    std::uint8_t& known = surroundings[place.floor];
    if (areas_[place.floor] != RC_NULL_AREA || (known & (kNearEdge | kInPinch)) != 0) return;
    for (int direction = 0; direction < 4; ++direction)
      if (rcGetCon(spans_[place.floor], direction) == RC_NOT_CONNECTED) return;
    known |= kInPinch;
    // A passage may come in from the next tile, which must judge the cells that they share as this one does.
    bool isEntrance = !grid_.inTile(place.column, -Grid::kBorder);
    for (int direction = 0; direction < 4; ++direction)
      isEntrance = isEntrance || areas_[beside(place, direction).floor] != RC_NULL_AREA;
    if (isEntrance) waiting.push_back(place);
  };
  for (const Place pinch : pinches) {
    enlist(pinch, 0);
    forEachAround(pinch, enlist);
  }

  // A floor is up to a level above the real ground.
  const float height = static_cast<float>(grid_.headroom - grid_.climb - 1) * grid_.cellHeight;
  bool reopened = false;
  while (!waiting.empty()) {
    const Place place = waiting.back();
    waiting.pop_back();
    std::uint8_t& known = surroundings[place.floor];
    if ((known & (kInPinch | kTried)) != kInPinch) continue;
    known |= kTried;
    const int level = spans_[place.floor].y;
    if (!range_.contains(level) ||
        !isPassable(rays, metrics, grid_.middleOf(place.column, level + grid_.climb), height))
      continue;
    areas_[place.floor] = kGround;
    reopened = true;
    for (int direction = 0; direction < 4; ++direction) waiting.push_back(beside(place, direction));
  }
  if (reopened) std::erase_if(closed_, [&](Place place) { return areas_[place.floor] != RC_NULL_AREA; });
}

// Marks grow by the body's radius, as walls do, and then become areas, which Recast keeps in separate polygons.
void CompactHeightfield::growMarks() {
  for (int round = 0; round < Grid::kRadius; ++round) {
    const std::vector<std::uint32_t> before = marks_;
    forEach([&](int column, int floor) {
      if (before[floor] == 0) return;
      forEachAround({column, floor}, [&](Place near, unsigned /*toward*/) {
        if (before[near.floor] == 0) marks_[near.floor] = std::max(marks_[near.floor], before[floor]);
      });
    });
  }
  forEach([&](int column, int floor) {
    if (marks_[floor] == 0 || areas_[floor] == RC_NULL_AREA) return;
    areas_[floor] = static_cast<unsigned char>(1 + marks_[floor] % (kGround - 1));
    closed_.push_back({column, floor});
  });
}

}  // namespace coverbake::baker
