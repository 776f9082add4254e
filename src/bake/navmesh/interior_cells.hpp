// Most floors are in the open, with neighbours just like them. This finds those many at a time, so that only the
// rest need to be looked at one by one.
#pragma once

#include <vector>

#include "navmesh/grid.hpp"

namespace coverbake::baker {

class InteriorCells {
 public:
  /// A bit for each floor of a column, from the lowest.
  using Layers = std::uint16_t;

  explicit InteriorCells(const Grid& grid) : grid_(grid) {}

  /// `layer` counts the floors under this one in its column.
  void add(int column, unsigned layer, std::uint16_t floor, std::uint16_t ceiling) {
    if (layer >= kMostLayers) return;
    if (layers_[layer].floors.empty()) layers_[layer] = Layer(static_cast<std::size_t>(grid_.width) * grid_.width);
    layers_[layer].floors[column] = floor;
    layers_[layer].ceilings[column] = ceiling;
  }

  /// Gives each column's interior floors. Such a floor has a floor of the same layer on all four sides. All five are
  /// within one step of each other, and have room to pass.
  std::vector<Layers> find() const {
    const int width = grid_.width;
    const int climb = grid_.climb;
    const int headroom = grid_.headroom;
    std::vector<Layers> interior(static_cast<std::size_t>(width) * width);
    Layers* bits = interior.data();
    for (std::size_t layer = 0; layer < kMostLayers && !layers_[layer].floors.empty(); ++layer) {
      const std::uint16_t* floors = layers_[layer].floors.data();
      const std::uint16_t* ceilings = layers_[layer].ceilings.data();
      const auto bit = static_cast<Layers>(1U << layer);
      for (int at = width + 1; at < width * (width - 1) - 1; ++at) {
        const auto around = [&](const std::uint16_t* of, auto pick) -> int {
          return pick(pick(pick(of[at - 1], of[at + 1]), pick(of[at - width], of[at + width])), of[at]);
        };
        const auto least = [](std::uint16_t a, std::uint16_t b) { return a < b ? a : b; };
        const auto most = [](std::uint16_t a, std::uint16_t b) { return a > b ? a : b; };
        const int highest = around(floors, most);
        const int slack =
            std::min(around(ceilings, least) - highest - headroom, climb - highest + around(floors, least));
        bits[at] |= slack >= 0 ? bit : 0;
      }
    }
    return interior;
  }

  static constexpr unsigned kMostLayers = 16;

 private:
  struct Layer {
    explicit Layer(std::size_t columns = 0) : floors(columns), ceilings(columns) {}
    std::vector<std::uint16_t> floors, ceilings;  ///< Both are 0 where the column has no such floor.
  };

  const Grid& grid_;
  std::array<Layer, kMostLayers> layers_;
};

}  // namespace coverbake::baker
