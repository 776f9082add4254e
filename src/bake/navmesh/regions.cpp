#include "navmesh/regions.hpp"

#include "core/assert.hpp"

namespace coverbake::baker {
namespace {

constexpr int kWest = 0, kNorth = 3;
constexpr int kSmallRegion = 400;  // Cells. One that has fewer is merged into a neighbour.

/// It starts as one unbroken run of floor along a row, and takes in others.
struct Strip {
  Region region;
  int firstRow = 0, lastRow = 0;
  int cells = 0;
  bool leadsOn = false;         ///< Whether it touches the tile's border, or ground of another kind.
  int owner = 0;                ///< The strip that took it in, or itself.
  int lastContact = 0;          ///< The run of the row before that the sweep last saw it touch.
  std::vector<int> neighbours;  ///< One entry for each place where it meets another strip.
};

/// A run, and a run of the row before that it touches.
using Contact = std::pair<int, int>;

class Strips {
 public:
  explicit Strips(CompactHeightfield& floors)
      : floors_(floors), field_(floors.field()), grid_(floors.grid()), runs_(field_.spanCount) {
    for (int row = Grid::kBorder; row < Grid::kBorder + grid_.cells; ++row) sweep(row);
  }

  /// Joins each run to the one before it, where neither meets any other.
  void joinRuns() {
    std::vector<int> before(strips_.size());
    std::vector<int> after(strips_.size());
    for (const auto& [run, earlier] : contacts_) {
      ++before[run];
      ++after[earlier];
    }
    for (const auto& [run, earlier] : contacts_) {
      if (before[run] == 1 && after[earlier] == 1) {
        absorb(ownerOf(earlier), run);
        continue;
      }
      strips_[run].neighbours.push_back(earlier);
      strips_[ownerOf(earlier)].neighbours.push_back(run);
    }
  }

  /// Merges each small strip with its smallest neighbour, for as long as any can be merged.
  void mergeSmall() {
    for (bool merged = true; std::exchange(merged, false);) {
      for (int index = 1; index < std::ssize(strips_); ++index) {
        if (strips_[index].owner != index || strips_[index].cells >= kSmallRegion) continue;
        const int partner = partnerOf(index);
        if (partner == 0) continue;
        absorb(std::min(index, partner), std::max(index, partner));
        merged = true;
      }
    }
  }

  std::vector<Region> number(int leastCells) {
    std::vector<Region> regions;
    std::vector<std::uint16_t> numbers(strips_.size());
    for (int index = 1; index < std::ssize(strips_); ++index) {
      const Strip& strip = strips_[index];
      if (strip.owner != index) {
        numbers[index] = numbers[strip.owner];
      } else if (strip.cells >= leastCells || strip.leadsOn || !strip.neighbours.empty()) {
        regions.push_back(strip.region);
        numbers[index] = static_cast<std::uint16_t>(regions.size());
      }
    }
    for (int floor = 0; floor < field_.spanCount; ++floor) field_.spans[floor].reg = numbers[runs_[floor]];
    return regions;
  }

 private:
  /// Numbers the floors of one row by their runs.
  void sweep(int row) {
    const int first = row * grid_.width + Grid::kBorder;
    const int last = first + grid_.cells - 1;
    const bool isOuterRow = row == Grid::kBorder || row == Grid::kBorder + grid_.cells - 1;
    for (int column = first; column <= last; ++column) {
      const rcCompactCell cell = field_.cells[column];
      for (int floor = cell.index; floor < cell.index + cell.count; ++floor) {
        const unsigned char area = field_.areas[floor];
        if (area == RC_NULL_AREA) continue;
        const rcCompactSpan& span = field_.spans[floor];
        const int west = runToward({column, floor}, kWest);
        if (west == 0)
          strips_.push_back({{{column, floor}, span.y, span.y}, row, row, 0, false, static_cast<int>(strips_.size())});
        runs_[floor] = west != 0 ? west : strips_.back().owner;

        Strip& run = strips_[runs_[floor]];
        ++run.cells;
        run.region.lowest = std::min<int>(run.region.lowest, span.y);
        run.region.highest = std::max<int>(run.region.highest, span.y);
        if (isOuterRow || column == first || column == last || area != CompactHeightfield::kGround) run.leadsOn = true;
        if (const int north = runToward({column, floor}, kNorth);
            north != 0 && std::exchange(run.lastContact, north) != north)
          contacts_.emplace_back(run.owner, north);
      }
    }
  }

  /// The run of a neighbouring floor that has been swept and is the same kind of ground, or 0.
  int runToward(CompactHeightfield::Place place, int direction) const {
    const int next = floors_.neighbour(place.column, place.floor, direction);
    return next != CompactHeightfield::kNone && field_.areas[next] == field_.areas[place.floor] ? runs_[next] : 0;
  }

  int ownerOf(int strip) const {
    while (strips_[strip].owner != strip) strip = strips_[strip].owner;
    return strip;
  }

  /// The smallest neighbour that a strip can be merged with, or 0. They must meet just once, or they would enclose a
  /// hole, and neither may lie over the other.
  int partnerOf(int index) {
    Strip& strip = strips_[index];
    for (int& neighbour : strip.neighbours) neighbour = ownerOf(neighbour);
    int best = 0;
    for (const int neighbour : strip.neighbours) {
      const Strip& other = strips_[neighbour];
      const bool shareRows = strip.firstRow <= other.lastRow && other.firstRow <= strip.lastRow;
      const int rise = std::max(strip.region.highest - other.region.lowest, other.region.highest - strip.region.lowest);
      if (std::ranges::count(strip.neighbours, neighbour) > 1 || (shareRows && rise >= grid_.headroom)) continue;
      if (best == 0 || other.cells < strips_[best].cells) best = neighbour;
    }
    return best;
  }

  /// `owner` must be the earlier of the two, so that its first floor stays the first.
  void absorb(int owner, int taken) {
    COVERBAKE_ASSERT(owner < taken);
    Strip& strip = strips_[owner];
    Strip& other = strips_[taken];
    other.owner = owner;
    strip.region.lowest = std::min(strip.region.lowest, other.region.lowest);
    strip.region.highest = std::max(strip.region.highest, other.region.highest);
    strip.lastRow = std::max(strip.lastRow, other.lastRow);
    strip.cells += other.cells;
    strip.leadsOn = strip.leadsOn || other.leadsOn;
    if (other.neighbours.empty()) return;
    strip.neighbours.insert(strip.neighbours.end(), other.neighbours.begin(), other.neighbours.end());
    std::erase_if(strip.neighbours, [&](int neighbour) { return ownerOf(neighbour) == owner; });
  }

  const CompactHeightfield& floors_;
  rcCompactHeightfield& field_;
  const Grid& grid_;
  std::vector<int> runs_;                              ///< The run of each floor, or 0.
  std::vector<Strip> strips_ = std::vector<Strip>(1);  ///< The first stands for no strip.
  std::vector<Contact> contacts_;
};

}  // namespace

std::vector<Region> partition(CompactHeightfield& floors, int leastCells) {
  Strips strips(floors);
  strips.joinRuns();
  strips.mergeSmall();
  return strips.number(leastCells);
}

}  // namespace coverbake::baker
