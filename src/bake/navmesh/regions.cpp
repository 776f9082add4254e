#include "navmesh/regions.hpp"

#include "core/assert.hpp"

namespace coverbake::baker {
namespace {

constexpr int kEast = 2, kNorth = 3;
constexpr int kSmallRegion = 400;  // Cells. One that has fewer is merged into a neighbour.

/// It starts as one unbroken run of floor along a row, and takes in others.
struct Strip {
  Region region;
  int firstRow = 0, lastRow = 0;
  int cells = 0;
  bool leadsOn = false;         ///< Whether it touches the tile's border, or ground of another kind.
  int owner = 0;                ///< The strip that took it in, or itself.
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
    for (int column = first; column <= last; ++column) {
      const rcCompactCell cell = field_.cells[column];
      for (int floor = cell.index; floor < cell.index + cell.count; ++floor) {
        if (runs_[floor] != 0 || field_.areas[floor] == RC_NULL_AREA) continue;
        Strip run = follow({column, floor}, last);
        run.firstRow = run.lastRow = row;
        run.leadsOn = row == Grid::kBorder || row == Grid::kBorder + grid_.cells - 1 || column == first ||
                      column + run.cells > last || field_.areas[floor] != CompactHeightfield::kGround;
        strips_.push_back(std::move(run));
      }
    }
  }

  /// Goes east for as long as the ground is of one kind, and notes the runs of the row before that it touches.
  Strip follow(const CompactHeightfield::Place start, int lastColumn) {
    const auto number = static_cast<std::uint32_t>(strips_.size());
    const unsigned char* areas = field_.areas;
    const rcCompactSpan* spans = field_.spans;
    const rcCompactCell* east = field_.cells + start.column + 1;
    const rcCompactCell* north = field_.cells + floors_.step(start.column, kNorth);
    std::uint32_t* runs = runs_.data();
    const unsigned char area = areas[start.floor];
    std::uint16_t lowest = spans[start.floor].y, highest = lowest;
    std::uint32_t lastContact = 0;
    int cells = 0;
    for (int floor = start.floor;;) {
      const rcCompactSpan span = spans[floor];
      runs[floor] = number;
      lowest = std::min(lowest, span.y);
      highest = std::max(highest, span.y);
      if (const int layer = rcGetCon(span, kNorth); layer != RC_NOT_CONNECTED) {
        const int other = north[cells].index + layer;
        if (runs[other] != lastContact && runs[other] != 0 && areas[other] == area)
          contacts_.emplace_back(number, lastContact = runs[other]);
      }
      const int layer = rcGetCon(span, kEast);
      floor = east[cells++].index + layer;
      if (start.column + cells > lastColumn || layer == RC_NOT_CONNECTED || areas[floor] != area || runs[floor] != 0)
        break;
    }
    return {.region = {start, lowest, highest}, .cells = cells, .owner = static_cast<int>(number)};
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
  std::vector<std::uint32_t> runs_;                    ///< The run of each floor, or 0.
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
