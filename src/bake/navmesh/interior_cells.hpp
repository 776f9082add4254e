// Most floors are in the open, with neighbours just like them. This finds those many at a time, so that only the
// rest need to be looked at one by one.
#pragma once

#include <array>
#include <limits>
#include <memory>
#include <vector>

#include "navmesh/grid.hpp"

namespace coverbake::baker {

class InteriorCells {
 public:
  /// A bit for each floor of a column, from the lowest.
  using Layers = std::uint16_t;

  explicit InteriorCells(const Grid& grid) : grid_(grid), columns_(static_cast<std::size_t>(grid.width) * grid.width) {}

  /// `layer` counts the floors under this one in its column.
  void add(int column, unsigned layer, std::uint16_t floor, std::uint16_t ceiling) {
    if (layer >= kMostLayers) return;
    if (!layers_[layer]) {
      layers_[layer] = std::make_unique_for_overwrite<SignedLevel[]>(2 * columns_);
      std::fill_n(layers_[layer].get(), 2 * columns_, kLowest);
    }
    layers_[layer][column] = toSigned(floor);
    layers_[layer][columns_ + column] = toSigned(ceiling);
  }

  /// Gives each column's interior floors. Such a floor has a floor of the same layer on all four sides. All five are
  /// within one step of each other, and have room to pass.
  std::vector<Layers> find() const {
    const int width = grid_.width;
    const auto climb = static_cast<std::uint16_t>(grid_.climb);
    const auto headroom = static_cast<std::uint16_t>(grid_.headroom);
    std::vector<Layers> interior(columns_);
    Layers* bits = interior.data();
    for (std::size_t layer = 0; layer < kMostLayers && layers_[layer]; ++layer) {
      const SignedLevel* floors = layers_[layer].get();
      const SignedLevel* ceilings = floors + columns_;
      const auto bit = static_cast<Layers>(1U << layer);
      for (int at = width + 1; at < width * (width - 1) - 1; ++at) {
        const auto around = [&](const SignedLevel* of, auto pick) {
          return pick(pick(pick(of[at - 1], of[at + 1]), pick(of[at - width], of[at + width])), of[at]);
        };
        const auto least = [](SignedLevel a, SignedLevel b) { return a < b ? a : b; };
        const auto most = [](SignedLevel a, SignedLevel b) { return a > b ? a : b; };
        const SignedLevel highest = around(floors, most);
        const auto step = static_cast<std::uint16_t>(highest - around(floors, least));
        const auto room = static_cast<std::uint16_t>(most(around(ceilings, least), highest) - highest);
        bits[at] |= step <= climb && room >= headroom ? bit : 0;
      }
    }
    // The ends of a row have no neighbour on one side.
    for (int row = 0; row < width; ++row) bits[row * width] = bits[row * width + width - 1] = 0;
    return interior;
  }

  static constexpr unsigned kMostLayers = 16;

 private:
  /// Every x86 processor can compare eight signed levels at once, but not unsigned ones.
  using SignedLevel = std::int16_t;
  static constexpr SignedLevel kLowest = std::numeric_limits<SignedLevel>::min();
  static SignedLevel toSigned(std::uint16_t level) { return static_cast<SignedLevel>(level + kLowest); }

  const Grid& grid_;
  std::size_t columns_;
  /// Each has the floor of every column, and then the ceiling. Both are the lowest where the column has no such floor.
  std::array<std::unique_ptr<SignedLevel[]>, kMostLayers> layers_;
};

}  // namespace coverbake::baker
