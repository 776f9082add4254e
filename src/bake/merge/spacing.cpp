#include "merge/spacing.hpp"

#include <tuple>

#include "cover/crowding.hpp"
#include "cover/pose_grid.hpp"
#include "tiles/tiled_level.hpp"

namespace coverbake::baker {
namespace {

constexpr int kMostRounds = 5;

struct Contender {
  const PlacedPoint* placed;
  const TileResults* tile;
  std::size_t index;
  std::uint64_t priority;
  std::optional<BakeRejection> outcome;

  Pose pose() const { return {placed->point.position, placed->point.facing}; }

  /// The least wins. Where two tiles found the same place, it goes to the one whose navmesh is nearer.
  auto order() const { return std::tuple(priority, placed->gap, tile->key, index); }
};

struct Conflict {
  std::uint32_t stronger, weaker;
  float apart, limit;
};

/// How far apart two points must be, as seen from above.
float limitBetween(const Contender& a, const Contender& b, const Crowding& crowding) {
  if (a.placed->point.id == b.placed->point.id) return crowding.furthest();
  // Every tile that a manual point is near places it, and their roundings may differ.
  constexpr float kSamePlaceMetres = 0.01F;
  const Rank weaker = std::max(a.placed->rank, b.placed->rank);
  if (weaker == Rank::manual && a.tile != b.tile &&
      distance(a.pose().at(0, 0, 1), b.pose().at(0, 0, 1)) < kSamePlaceMetres)
    return kSamePlaceMetres;
  return crowding.limit(a.pose(), b.pose(), weaker);
}

std::vector<Conflict> conflictsAmong(std::vector<Contender>& contenders, const Crowding& crowding) {
  const auto xOf = [](const Contender& each) { return each.placed->point.position.x; };
  std::ranges::sort(contenders, {}, xOf);
  std::vector<Conflict> conflicts;
  for (std::uint32_t i = 0; i < contenders.size(); ++i) {
    const PlacedPoint& a = *contenders[i].placed;
    for (std::uint32_t j = i + 1;
         j < contenders.size() && xOf(contenders[j]) - a.point.position.x < crowding.furthest(); ++j) {
      const PlacedPoint& b = *contenders[j].placed;
      if (std::abs(a.point.position.z - b.point.position.z) >= crowding.furthest()) continue;
      const float apart = length(flat(a.point.position - b.point.position));
      const float limit = limitBetween(contenders[i], contenders[j], crowding);
      if (apart >= limit) continue;
      const bool first = contenders[i].order() < contenders[j].order();
      conflicts.push_back({first ? i : j, first ? j : i, apart, limit});
    }
  }
  return conflicts;
}

}  // namespace

// In each round, a point that is stronger than all its undecided rivals stays, and they go. A round looks two limits
// further than the one before, so a fixed number of them bounds how far an outcome can depend on anything.
std::vector<BakeRejection> spacePoints(const TileResults& tile, const BakeInputs& inputs) {
  const Settings& settings = inputs.settings;
  if (tile.built.points.empty()) return {};
  const Criteria criteria(settings, settings.bodies[tile.key.body]);
  const Crowding crowding(criteria);
  const float overhang = criteria.widthScale;
  const int rounds =
      std::clamp(static_cast<int>(((kTileSize - 2 * overhang) / crowding.furthest() + 1) / 2), 1, kMostRounds);
  const Bounds window =
      columnOf(tile.key.coord).grown(overhang + static_cast<float>(2 * rounds - 1) * crowding.furthest());

  std::vector<Contender> contenders;
  for (const TileResults* near : tile.around)
    for (std::size_t i = 0; near != nullptr && i < near->built.points.size(); ++i)
      if (const PlacedPoint& placed = near->built.points[i]; near == &tile || window.contains(placed.point.position))
        contenders.push_back(
            {&placed, near, i, priorityOf({placed.point.position, placed.point.facing}, placed.rank, criteria.radius)});
  const std::vector<Conflict> conflicts = conflictsAmong(contenders, crowding);

  std::vector<BakeRejection> outranked(contenders.size());
  const auto lostTo = [&](const Conflict& conflict) {
    return BakeRejection{RejectReason::crowded, conflict.apart, conflict.limit, NameId::none,
                         contenders[conflict.stronger].placed->point.id};
  };
  for (int round = 0; round < rounds; ++round) {
    std::ranges::fill(outranked, BakeRejection{});
    for (const Conflict& conflict : conflicts)
      if (!contenders[conflict.stronger].outcome) outranked[conflict.weaker] = lostTo(conflict);
    for (std::size_t i = 0; i < contenders.size(); ++i)
      if (!contenders[i].outcome && outranked[i].reason == RejectReason::none) contenders[i].outcome = BakeRejection{};
    for (const Conflict& conflict : conflicts)
      if (contenders[conflict.stronger].outcome == BakeRejection{})
        contenders[conflict.weaker].outcome = lostTo(conflict);
  }

  std::vector<BakeRejection> outcomes(tile.built.points.size());
  for (std::size_t i = 0; i < contenders.size(); ++i)
    if (contenders[i].tile == &tile) outcomes[contenders[i].index] = contenders[i].outcome.value_or(outranked[i]);
  return outcomes;
}

}  // namespace coverbake::baker
