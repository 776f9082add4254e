#include "bake/nav/floors.hpp"

#include <optional>

namespace coverbake::detail {
namespace {

constexpr std::uint16_t kSky = 0xffff;
/// Recast packs a floor's four links, each the layer of a neighbour, into one number.
constexpr int kLinkBits = 6;
constexpr unsigned kEveryDirection = 0x41041;

bool hasWalkableTop(const Span& span, int climb) {
  return span.walkableTop != 0 && span.top - span.walkableTop <= climb;
}

}  // namespace

Floors::Floors(std::span<const Triangle> triangles, const Grid& grid, const Figure& figure) : grid_(grid) {
  for (const Triangle& triangle : triangles)
    if (triangle.part->diggable || triangle.part->door) parts_.push_back(triangle.part);
  const auto hashOf = [](const Part* part) { return part->hash; };
  std::ranges::sort(parts_.begin() + 1, parts_.end(), {}, hashOf);
  const auto same = [](const Part* a, const Part* b) { return a->hash == b->hash; };
  parts_.erase(std::unique(parts_.begin() + 1, parts_.end(), same), parts_.end());

  // Doors and diggable ground do not block, so they are kept apart, and only mark the floors under them.
  Voxels fixed(grid);
  std::optional<Voxels> diggable;
  std::optional<Voxels> doors;
  for (const Triangle& triangle : triangles) {
    const Part& part = *triangle.part;
    if (!part.diggable && !part.door) {
      fixed.add(triangle, triangle.walkable(figure.flattest));
      continue;
    }
    auto& voxels = part.door ? doors : diggable;
    if (!voxels) voxels.emplace(grid);
    const auto owner =
        std::ranges::lower_bound(parts_.begin() + 1, parts_.end(), part.hash, {}, hashOf) - parts_.begin();
    voxels->add(triangle, triangle.walkable(figure.flattest), static_cast<std::uint32_t>(owner));
  }

  PlainFloors plain(grid);
  gather(fixed, diggable ? &*diggable : nullptr, doors ? &*doors : nullptr, plain);
  std::vector<Place> rim = connect(plain.find());
  if (diggable) dropOneWaySteps(rim);
  erode(rim);
  if (!marks_.empty()) growMarks();

  field_.width = field_.height = grid.width;
  field_.spanCount = static_cast<int>(spans_.size());
  field_.walkableHeight = grid.headroom;
  field_.walkableClimb = grid.climb;
  field_.cs = grid.cell;
  field_.ch = grid.cellHeight;
  field_.bmin[0] = field_.bmin[2] = -grid.border();
  field_.bmax[0] = field_.bmax[2] = kTileSize + grid.border();
  field_.bmin[1] = grid.heightOf(0);
  field_.bmax[1] = grid.heightOf(Grid::kTop);
  field_.cells = cells_.data();
  field_.spans = spans_.data();
  field_.areas = areas_.data();
}

Floors::~Floors() {
  field_.cells = nullptr;
  field_.spans = nullptr;
  field_.areas = nullptr;
}

void Floors::gather(const Voxels& fixed, const Voxels* diggable, const Voxels* doors, PlainFloors& plain) {
  const int columns = grid_.width * grid_.width;
  const bool marks = diggable != nullptr || doors != nullptr;
  cells_.resize(columns);
  firstGap_.resize(columns + 1);
  bottoms_.assign(columns, kSky);
  gaps_.reserve(std::size_t{3} * columns);
  spans_.reserve(std::size_t{2} * columns);
  for (int column = 0; column < columns; ++column) {
    const std::size_t first = firstGap_[column];
    int walkableBelow = -kSky;
    if (const Span* lowest = fixed.lowest(column)) bottoms_[column] = lowest->bottom;
    for (const Span* span = fixed.lowest(column); span != nullptr;) {
      const Span* next = fixed.above(*span);
      const bool own = hasWalkableTop(*span, grid_.climb);
      // A kerb or a pipe that lies low over walkable ground is stepped on.
      const bool walkable = own || span->top - walkableBelow <= grid_.climb;
      walkableBelow = own ? span->top : -kSky;
      gaps_.push_back({span->top, next != nullptr ? next->bottom : kSky, walkable ? std::uint8_t{0} : kNotWalkable,
                       (span->faces & Span::kRiser) != 0});
      span = next;
    }
    if (diggable != nullptr) addDiggableTops(*diggable, column);
    firstGap_[column + 1] = static_cast<std::uint32_t>(gaps_.size());

    const auto firstFloor = static_cast<unsigned>(spans_.size());
    unsigned count = 0;
    for (Gap& gap : std::span(gaps_).subspan(first)) {
      const int headroom = gap.ceiling - gap.floor;
      if (gap.layer == kNotWalkable || headroom < grid_.headroom || count == RC_NOT_CONNECTED) {
        gap.layer = kNotWalkable;
        continue;
      }
      gap.layer = static_cast<std::uint8_t>(count++);
      // Diggable ground makes gaps that overlap, so that a floor in another layer could be the nearer neighbour.
      if (diggable == nullptr) plain.add(column, gap.layer, gap.floor, gap.ceiling);
      spans_.push_back(
          {gap.floor, 0, gap.layer * kEveryDirection, static_cast<std::uint8_t>(std::min(headroom, 0xff))});
      if (gap.riser) risers_.push_back({column, static_cast<int>(spans_.size()) - 1});
      if (marks) marks_.push_back(markFor(gap, column, diggable, doors));
    }
    cells_[column] = {firstFloor, count};
  }
  areas_.assign(spans_.size(), kGround);
}

// The top of diggable ground is a floor, and so is the fixed floor under it, however little room there is between.
void Floors::addDiggableTops(const Voxels& diggable, int column) {
  const std::size_t first = firstGap_[column];
  const std::size_t fixedEnd = gaps_.size();
  for (const Span* span = diggable.lowest(column); span != nullptr; span = diggable.above(*span)) {
    if (!hasWalkableTop(*span, grid_.climb)) continue;
    if (first == fixedEnd || span->top < gaps_[first].floor) {
      if (span->top < bottoms_[column]) gaps_.push_back({span->top, bottoms_[column], 0});
      continue;
    }
    for (std::size_t i = first; i < fixedEnd; ++i) {
      const Gap gap = gaps_[i];
      if (span->top < gap.floor || span->top >= gap.ceiling) continue;
      if (span->top - gap.floor <= grid_.climb)
        gaps_[i] = {span->top, gap.ceiling, 0};
      else
        gaps_.push_back({span->top, gap.ceiling, 0});
    }
  }
  std::ranges::sort(std::span(gaps_).subspan(first), {}, &Gap::floor);
}

std::uint32_t Floors::markFor(const Gap& gap, int column, const Voxels* diggable, const Voxels* doors) const {
  for (const Voxels* voxels : {diggable, doors}) {
    for (const Span* span = voxels != nullptr ? voxels->lowest(column) : nullptr; span != nullptr;
         span = voxels->above(*span)) {
      if (span->top <= gap.floor + grid_.climb) continue;
      if (span->bottom < gap.floor + grid_.headroom) return span->owner;
      // A top with no underside before it is seen from within.
      const int faces = span->faces & (Span::kUpward | Span::kDownward);
      if (voxels == diggable && faces == Span::kUpward && span->bottom < gap.ceiling + grid_.climb) return span->owner;
      if (faces == Span::kDownward) break;
    }
  }
  return 0;
}

// Links a floor to its neighbours, and strikes it out if it is at a drop or on a jump between steps. True if it is
// struck out, or at a wall.
bool Floors::link(Place place, const Gap& gap) {
  unsigned links = 0;
  int lowest = gap.floor;
  int highest = gap.floor;
  bool drop = false;
  bool wall = false;
  for (int direction = 0; direction < 4; ++direction) {
    const int other = step(place.column, direction);
    const Gap* tread = nullptr;
    bool falls = bottoms_[other] - gap.floor > grid_.headroom;
    for (std::uint32_t i = firstGap_[other]; i < firstGap_[other + 1]; ++i) {
      const Gap& next = gaps_[i];
      if (std::min(gap.ceiling, next.ceiling) - std::max(gap.floor, next.floor) < grid_.headroom) continue;
      const int rise = std::abs(next.floor - gap.floor);
      if (rise > grid_.climb)
        falls = falls || next.floor < gap.floor;
      else if (tread == nullptr || rise < std::abs(tread->floor - gap.floor))
        tread = &next;
    }
    drop = drop || (falls && tread == nullptr);
    const bool linked = tread != nullptr && tread->layer != kNotWalkable;
    wall = wall || !linked;
    links |= (linked ? tread->layer : unsigned{RC_NOT_CONNECTED}) << (kLinkBits * direction);
    if (tread == nullptr) continue;
    lowest = std::min<int>(lowest, tread->floor);
    highest = std::max<int>(highest, tread->floor);
  }
  spans_[place.floor].con = links;
  if (drop || highest - lowest > grid_.climb) areas_[place.floor] = RC_NULL_AREA;
  return wall || areas_[place.floor] == RC_NULL_AREA;
}

// Gives the floors at which walkable ground ends.
std::vector<Floors::Place> Floors::connect(const std::vector<std::uint8_t>& plain) {
  std::vector<Place> rim;
  const int width = grid_.width;
  for (int z = 0, column = 0; z < width; ++z) {
    for (int x = 0; x < width; ++x, ++column) {
      const bool outermost = x == 0 || z == 0 || x == width - 1 || z == width - 1;
      const rcCompactCell cell = cells_[column];
      const unsigned skipped = outermost ? 0 : plain[column];
      if (cell.count <= PlainFloors::kMostLayers && skipped + 1 == 1U << cell.count) continue;
      for (std::uint32_t i = firstGap_[column]; i < firstGap_[column + 1]; ++i) {
        const Gap& gap = gaps_[i];
        if (gap.layer == kNotWalkable || (gap.layer < PlainFloors::kMostLayers && (skipped >> gap.layer & 1U) != 0))
          continue;
        const Place place{column, static_cast<int>(cell.index) + gap.layer};
        if (outermost) {
          spans_[place.floor].con = RC_NOT_CONNECTED * kEveryDirection;
          areas_[place.floor] = RC_NULL_AREA;
        } else if (link(place, gap)) {
          rim.push_back(place);
        }
      }
    }
  }
  return rim;
}

// Under a ramp of diggable ground two floors can choose the same neighbour, which Recast's outlines cannot follow.
void Floors::dropOneWaySteps(std::vector<Place>& rim) {
  forEach([&](int column, int floor) {
    for (int direction = 0; direction < 4; ++direction) {
      const int next = neighbour(column, floor, direction);
      if (next == kNone || areas_[next] == RC_NULL_AREA ||
          neighbour(step(column, direction), next, (direction + 2) % 4) == floor)
        continue;
      rcSetCon(spans_[floor], direction, RC_NOT_CONNECTED);
      rim.push_back({column, floor});
    }
  });
}

template <class Visit>
void Floors::forEachAround(Place place, const Visit& visit) const {
  for (int direction = 0; direction < 4; ++direction) {
    const Place side{step(place.column, direction), neighbour(place.column, place.floor, direction)};
    if (side.floor == kNone) continue;
    visit(side);
    const int turned = (direction + 1) % 4;
    const Place diagonal{step(side.column, turned), neighbour(side.column, side.floor, turned)};
    if (diagonal.floor != kNone) visit(diagonal);
  }
}

// Two cells come off: the last walkable ones, and those around them.
void Floors::erode(const std::vector<Place>& rim) {
  static_assert(Grid::kRadius == 2);
  std::vector<Place> last;
  for (const Place place : rim) {
    if (areas_[place.floor] != RC_NULL_AREA) {
      last.push_back(place);
      continue;
    }
    for (int direction = 0; direction < 4; ++direction) {
      const int next = neighbour(place.column, place.floor, direction);
      if (next != kNone && areas_[next] != RC_NULL_AREA) last.push_back({step(place.column, direction), next});
    }
  }
  const auto close = [&](Place place) {
    if (std::exchange(areas_[place.floor], RC_NULL_AREA) != RC_NULL_AREA) closed_.push_back(place);
  };
  for (const Place place : last) {
    close(place);
    forEachAround(place, close);
  }
}

// Marks grow by the body's radius, as walls do, and then become areas, which Recast keeps in separate polygons.
void Floors::growMarks() {
  for (int round = 0; round < Grid::kRadius; ++round) {
    const std::vector<std::uint32_t> before = marks_;
    forEach([&](int column, int floor) {
      if (before[floor] == 0) return;
      forEachAround({column, floor}, [&](Place near) {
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

}  // namespace coverbake::detail
