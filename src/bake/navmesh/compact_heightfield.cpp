#include "navmesh/compact_heightfield.hpp"

#include <cstring>
#include <optional>
#include <set>

namespace coverbake::baker {
namespace {

constexpr std::uint16_t kSky = 0xffff;  // The ceiling of a floor that has nothing over it.
/// Recast packs a floor's four links, each the layer of a neighbour, into one number.
constexpr int kLinkBits = 6;
/// A layer times this number is the links of a floor whose four neighbours are all in that layer.
constexpr unsigned kEveryDirection = 1U | 1U << kLinkBits | 1U << 2 * kLinkBits | 1U << 3 * kLinkBits;

bool hasWalkableTop(const SolidSpan& span, int climb) {
  return span.walkableTop != 0 && span.top - span.walkableTop <= climb;
}

}  // namespace

CompactHeightfield::CompactHeightfield(std::span<const Triangle> triangles, const Grid& grid, LevelRange range,
                                       const GroundRules& rules, const BodyMetrics& metrics, Rays& rays)
    : grid_(grid), range_(range) {
  for (const Triangle& triangle : triangles)
    if (triangle.part->diggable || triangle.part->door) parts_.push_back(triangle.part);
  const auto hashOf = [](const ClassedPart* part) { return part->hash; };
  std::ranges::sort(parts_.begin() + 1, parts_.end(), {}, hashOf);
  const auto same = [](const ClassedPart* a, const ClassedPart* b) { return a->hash == b->hash; };
  parts_.erase(std::unique(parts_.begin() + 1, parts_.end(), same), parts_.end());

  // Doors and diggable ground do not block, so they are kept apart, and only mark the floors under them.
  Heightfield fixed(grid);
  std::optional<Heightfield> diggable;
  std::optional<Heightfield> doors;
  for (const Triangle& triangle : triangles) {
    const ClassedPart& part = *triangle.part;
    if (!part.diggable && !part.door) {
      fixed.add(triangle, triangle.walkable(metrics.minNormalY));
      continue;
    }
    auto& voxels = part.door ? doors : diggable;
    if (!voxels) voxels.emplace(grid);
    const auto owner =
        std::ranges::lower_bound(parts_.begin() + 1, parts_.end(), part.hash, {}, hashOf) - parts_.begin();
    voxels->add(triangle, triangle.walkable(metrics.minNormalY), static_cast<std::uint32_t>(owner));
  }

  InteriorCells interior(grid);
  if (diggable || doors || !rules.empty())
    findFloors<false>(fixed, diggable ? &*diggable : nullptr, doors ? &*doors : nullptr, rules, interior);
  else
    findFloors<true>(fixed, nullptr, nullptr, rules, interior);
  std::vector<RimFloor> rim = connect(interior.find());
  if (diggable) dropOneWaySteps(rim);
  erode(rim, metrics, rays);
  if (!marks_.empty()) growMarks();
  if (!costs_.empty()) markCosts();
  if (range != Grid::kEveryLevel) closeOtherBands();

  field_.width = field_.height = grid.width;
  field_.spanCount = static_cast<int>(areas_.size());
  field_.cells = cells_.get();
  field_.spans = spans_.get();
  field_.areas = areas_.data();
}

CompactHeightfield::~CompactHeightfield() {
  field_.cells = nullptr;
  field_.spans = nullptr;
  field_.areas = nullptr;
}

// Lists the open spans that a body fits in, and numbers the walkable ones as floors. This runs for every cell, so it
// fills its arrays in place, and a plain tile, with no rules, doors or diggable ground, takes one pass.
template <bool kIsPlain>
void CompactHeightfield::findFloors(const Heightfield& fixed, const Heightfield* diggable, const Heightfield* doors,
                                    const GroundRules& rules, InteriorCells& interior) {
  const int columns = grid_.width * grid_.width;
  const int climb = grid_.climb;
  const int headroom = grid_.headroom;
  const std::size_t mostSpans = fixed.mostSpans() + (diggable != nullptr ? diggable->mostSpans() : 0);
  firstOpenSpan_.resize(columns + 1);
  bottoms_.resize(columns);
  openSpans_ = std::make_unique_for_overwrite<OpenSpan[]>(mostSpans);
  cells_ = std::make_unique_for_overwrite<rcCompactCell[]>(columns);
  spans_ = std::make_unique_for_overwrite<rcCompactSpan[]>(mostSpans);

  OpenSpan* end = openSpans_.get();
  rcCompactSpan* const spans = spans_.get();
  unsigned floors = 0;
  for (int column = 0; column < columns; ++column) {
    unsigned layer = 0;
    const auto addFloor = [&](OpenSpan& open) {
      // Diggable ground makes open spans that overlap, so that a floor in another layer could be the nearer neighbour.
      if (kIsPlain || diggable == nullptr) interior.add(column, layer, open.floor, open.ceiling);
      if ((open.faces & SolidSpan::kRiser) != 0) risers_.push_back({column, static_cast<int>(floors + layer)});
      const rcCompactSpan floor{open.floor, 0, layer * kEveryDirection,
                                static_cast<std::uint8_t>(std::min(open.ceiling - open.floor, 0xff))};
      std::memcpy(&spans[floors + layer], &floor, sizeof floor);  // Assigning its bit fields would read the old ones.
      open.layer = static_cast<std::uint16_t>(layer++);
    };

    OpenSpan* const first = end;
    const SolidSpan* span = fixed.lowest(column);
    bottoms_[column] = span != nullptr ? span->bottom : kSky;
    for (int walkableBelow = -kSky; span != nullptr;) {
      const SolidSpan* next = fixed.above(*span);
      const bool own = hasWalkableTop(*span, climb);
      // A kerb or a pipe that lies low over walkable ground is stepped on.
      const bool walkable = own || span->top - walkableBelow <= climb;
      OpenSpan open{span->top, next != nullptr ? next->bottom : kSky, kNotWalkable, span->faces};
      if (open.ceiling - open.floor >= headroom) {
        if (walkable && !kIsPlain) open.layer = 0;
        if (walkable && kIsPlain && layer < RC_NOT_CONNECTED) addFloor(open);
        *end++ = open;
      }
      walkableBelow = own ? span->top : -kSky;
      span = next;
    }
    if constexpr (!kIsPlain) {
      if (diggable != nullptr) end = addDiggableTops(*diggable, column, end);
      for (OpenSpan& open : std::span(first, end)) {
        if (layer == RC_NOT_CONNECTED) open.layer = kNotWalkable;
        if (open.layer == kNotWalkable) continue;
        if (!rules.empty() && !admit(rules.at(column, open.floor, open.ceiling), column, open)) continue;
        if (diggable != nullptr || doors != nullptr) marks_.push_back(markFor(open, column, diggable, doors));
        addFloor(open);
      }
    }
    firstOpenSpan_[column + 1] = static_cast<std::uint32_t>(end - openSpans_.get());
    if (layer == RC_NOT_CONNECTED) overflows_ = true;
    const rcCompactCell cell{floors, layer};
    std::memcpy(&cells_[column], &cell, sizeof cell);
    floors += layer;
  }
  areas_.assign(floors, kGround);
}

// Gives whether the open span is to be the next floor.
bool CompactHeightfield::admit(const GroundTerms& terms, int column, OpenSpan& open) {
  if (terms.closed) {
    open.layer = kNotWalkable;
    outOfBounds_.emplace_back(column, open.floor);
  } else {
    costs_.push_back(terms.cost);
  }
  return !terms.closed;
}

// Each cost becomes an area, which Recast keeps in separate polygons.
void CompactHeightfield::markCosts() {
  constexpr std::ptrdiff_t kCostlyAreas = 0xff - kGround;
  std::set<float> known(costs_.begin(), costs_.end());
  known.erase(1);
  for (std::size_t floor = 0; floor < costs_.size(); ++floor)
    if (costs_[floor] != 1 && areas_[floor] == kGround)
      areas_[floor] = static_cast<unsigned char>(
          kGround + 1 + std::distance(known.begin(), known.find(costs_[floor])) % kCostlyAreas);
}

bool CompactHeightfield::isOutOfBounds(Vec3 feet) const {
  const Vec3 cell = grid_.toCells(feet);
  if (outOfBounds_.empty() || std::min(cell.x, cell.z) < 0 ||
      std::max(cell.x, cell.z) >= static_cast<float>(grid_.width))
    return false;
  const int column = static_cast<int>(cell.z) * grid_.width + static_cast<int>(cell.x);
  const int level = grid_.levelOf(feet.y);
  const auto found = std::ranges::lower_bound(outOfBounds_, std::pair(column, level - grid_.climb));
  return found != outOfBounds_.end() && *found <= std::pair(column, level + grid_.climb);
}

// The top of diggable ground is a floor, and so is the fixed floor under it, however little room there is between.
CompactHeightfield::OpenSpan* CompactHeightfield::addDiggableTops(const Heightfield& diggable, int column,
                                                                  OpenSpan* end) {
  const std::span<OpenSpan> fixed(openSpans_.get() + firstOpenSpan_[column], end);
  for (const SolidSpan* span = diggable.lowest(column); span != nullptr; span = diggable.above(*span)) {
    if (!hasWalkableTop(*span, grid_.climb)) continue;
    const auto around = std::ranges::find_if(
        fixed, [&](const OpenSpan& open) { return span->top >= open.floor && span->top < open.ceiling; });
    if (around == fixed.end()) {
      if (span->top < bottoms_[column]) *end++ = {span->top, bottoms_[column], 0};
    } else {
      // Within a step of the floor, it takes the floor's place.
      *(span->top - around->floor <= grid_.climb ? &*around : end++) = {span->top, around->ceiling, 0};
    }
  }
  end = std::remove_if(fixed.data(), end, [&](OpenSpan open) { return open.ceiling - open.floor < grid_.headroom; });
  std::ranges::sort(fixed.data(), end, {}, &OpenSpan::floor);
  return end;
}

std::uint32_t CompactHeightfield::markFor(const OpenSpan& open, int column, const Heightfield* diggable,
                                          const Heightfield* doors) const {
  for (const Heightfield* voxels : {diggable, doors}) {
    for (const SolidSpan* span = voxels != nullptr ? voxels->lowest(column) : nullptr; span != nullptr;
         span = voxels->above(*span)) {
      if (span->top <= open.floor + grid_.climb) continue;
      if (span->bottom < open.floor + grid_.headroom) return span->owner;
      // A top with no underside before it is seen from within.
      const int faces = span->faces & (SolidSpan::kUpward | SolidSpan::kDownward);
      if (voxels == diggable && faces == SolidSpan::kUpward && span->bottom < open.ceiling + grid_.climb)
        return span->owner;
      if (faces == SolidSpan::kDownward) break;
    }
  }
  return 0;
}

// Links a floor to its neighbours, and strikes it out if it is at a drop or on a jump between steps. It adds the floor
// to the rim if it is struck out, or if the ground ends beside it.
void CompactHeightfield::link(Place place, const OpenSpan& open, std::vector<RimFloor>& rim) {
  unsigned links = 0;
  int lowest = open.floor;
  int highest = open.floor;
  bool drop = false;
  bool slope = false;
  unsigned walls = 0;
  for (int direction = 0; direction < 4; ++direction) {
    const int other = step(place.column, direction);
    const OpenSpan* tread = nullptr;
    bool falls = bottoms_[other] - open.floor > grid_.headroom;
    for (std::uint32_t i = firstOpenSpan_[other]; i < firstOpenSpan_[other + 1]; ++i) {
      const OpenSpan& next = openSpans_[i];
      if (std::min(open.ceiling, next.ceiling) - std::max(open.floor, next.floor) < grid_.headroom) continue;
      const int rise = std::abs(next.floor - open.floor);
      if (rise > grid_.climb)
        falls = falls || next.floor < open.floor;
      else if (tread == nullptr || rise < std::abs(tread->floor - open.floor))
        tread = &next;
    }
    drop = drop || (falls && tread == nullptr);
    const bool linked = tread != nullptr && tread->layer != kNotWalkable;
    slope = slope || (tread != nullptr && !linked);
    if (tread == nullptr) walls |= 1U << direction;
    links |= (linked ? tread->layer : unsigned{RC_NOT_CONNECTED}) << (kLinkBits * direction);
    if (tread == nullptr) continue;
    lowest = std::min<int>(lowest, tread->floor);
    highest = std::max<int>(highest, tread->floor);
  }
  spans_[place.floor].con = links;
  if (drop || highest - lowest > grid_.climb) areas_[place.floor] = RC_NULL_AREA;
  if (slope || areas_[place.floor] == RC_NULL_AREA)
    rim.push_back({place, 0});
  else if (walls != 0)
    rim.push_back({place, static_cast<std::uint8_t>(walls)});
}

// Gives the floors at which walkable ground ends.
std::vector<CompactHeightfield::RimFloor> CompactHeightfield::connect(
    const std::vector<InteriorCells::Layers>& interior) {
  std::vector<RimFloor> rim;
  const int width = grid_.width;
  const rcCompactCell* cells = cells_.get();
  for (int column = 0; column < width * width; ++column) {
    const rcCompactCell cell = cells[column];
    const unsigned skipped = interior[column];
    if (cell.count <= InteriorCells::kMostLayers && skipped + 1 == 1U << cell.count) continue;
    const int x = column % width;
    const int z = column / width;
    const bool outermost = x == 0 || z == 0 || x == width - 1 || z == width - 1;
    for (std::uint32_t i = firstOpenSpan_[column]; i < firstOpenSpan_[column + 1]; ++i) {
      const OpenSpan& open = openSpans_[i];
      if (open.layer == kNotWalkable || (open.layer < InteriorCells::kMostLayers && (skipped >> open.layer & 1U) != 0))
        continue;
      const Place place{column, static_cast<int>(cell.index) + open.layer};
      if (outermost) {
        spans_[place.floor].con = RC_NOT_CONNECTED * kEveryDirection;
        areas_[place.floor] = RC_NULL_AREA;
      } else {
        link(place, open, rim);
      }
    }
  }
  return rim;
}

// Under a ramp of diggable ground two floors can choose the same neighbour, which Recast's outlines cannot follow.
void CompactHeightfield::dropOneWaySteps(std::vector<RimFloor>& rim) {
  forEach([&](int column, int floor) {
    for (int direction = 0; direction < 4; ++direction) {
      const int next = neighbour(column, floor, direction);
      if (next == kNone || areas_[next] == RC_NULL_AREA ||
          neighbour(step(column, direction), next, (direction + 2) % 4) == floor)
        continue;
      rcSetCon(spans_[floor], direction, RC_NOT_CONNECTED);
      rim.push_back({{column, floor}, 0});
    }
  });
}

void CompactHeightfield::closeOtherBands() {
  const auto isOurs = [&](int floor) { return floor != kNone && range_.contains(spans_[floor].y); };
  forEach([&](int column, int floor) {
    if (isOurs(floor)) return;
    areas_[floor] = RC_NULL_AREA;
    if (std::ranges::any_of(std::array{0, 1, 2, 3},
                            [&](int direction) { return isOurs(neighbour(column, floor, direction)); }))
      fringe_.push_back({column, floor});
  });
}

int CompactHeightfield::floorAt(int column, int level) const {
  const auto floors = std::span(spans_.get() + cells_[column].index, cells_[column].count);
  const auto found = std::ranges::find(floors, level, [](const rcCompactSpan& span) { return int{span.y}; });
  return found != floors.end() && range_.contains(level) ? static_cast<int>(&*found - spans_.get()) : kNone;
}

}  // namespace coverbake::baker
