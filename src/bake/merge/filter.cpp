#include "merge/filter.hpp"

#include "corrections/corrections.hpp"

namespace coverbake::baker {
namespace {

BakeRejection filterByIsland(const PlacedPoint& placed, const Island& island, const Settings& settings) {
  if (placed.rank == Rank::manual) return {};
  if (island.area < settings.minIslandArea) return {RejectReason::smallIsland, island.area, settings.minIslandArea};
  if (island.enclosure.isInsideSolid()) return {RejectReason::sealed};
  return {island.reachable ? RejectReason::none : RejectReason::unreachable};
}

/// A strict setting only takes points away. If it applied before spacing, others would move in, and could be more.
BakeRejection filterByShelter(const PlacedPoint& placed, const Settings& settings) {
  static const float kUsualShelter = Settings().minShelter;
  const float share = placed.point.shelter;
  if (placed.rank == Rank::manual || settings.minShelter <= kUsualShelter || share >= settings.minShelter) return {};
  return {RejectReason::noShelter, share, settings.minShelter};
}

}  // namespace

BakeRejections filterPoints(const TileResults& tile, const BakeInputs& inputs) {
  const TileOverrides overrides = inputs.corrections.overridesIn(tile);
  BakeRejections rejections = tile.spaced;
  for (std::size_t i = 0; i < rejections.size(); ++i) {
    const PlacedPoint& placed = tile.built.points[i];
    if (!rejections[i]) rejections[i] = filterByShelter(placed, inputs.settings);
    if (!rejections[i]) rejections[i] = filterByIsland(placed, tile.islandOf(placed.polygon), inputs.settings);
    if (!rejections[i]) rejections[i] = {inputs.corrections.reasonToReject(tile, i, overrides)};
  }
  return rejections;
}

}  // namespace coverbake::baker
