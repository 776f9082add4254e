#include "merge/filter.hpp"

#include "merge/corrections.hpp"

namespace coverbake::baker {
namespace {

Rejection filterPoint(const PlacedPoint& placed, const Island& island, const BakeInputs& inputs) {
  if (placed.rank != Rank::manual) {
    const float leastArea = inputs.settings.minIslandArea;
    if (island.area < leastArea) return {RejectReason::smallIsland, island.area, leastArea};
    if (!island.reachable) return {RejectReason::unreachable};
  }
  return {inputs.corrections.reasonToReject(placed)};
}

}  // namespace

Rejections filterPoints(const TileResults& tile, const BakeInputs& inputs) {
  Rejections rejections = tile.spaced;
  for (std::size_t i = 0; i < rejections.size(); ++i) {
    const PlacedPoint& placed = tile.built.points[i];
    if (!rejections[i]) rejections[i] = filterPoint(placed, tile.islandOf(placed.polygon), inputs);
  }
  return rejections;
}

}  // namespace coverbake::baker
