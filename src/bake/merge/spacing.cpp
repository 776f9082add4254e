#include "merge/spacing.hpp"

#include <bit>
#include <tuple>

#include "core/body_metrics.hpp"
#include "tiles/tiled_level.hpp"

namespace coverbake::baker {
namespace {

/// Points that face more than about 38 degrees apart guard against different threats, so both stay.
constexpr float kSameWay = 0.79F;
constexpr int kMostRounds = 5;

struct Contender {
  const PlacedPoint* placed;
  const TileResults* tile;
  std::size_t index;
  std::optional<Rejection> outcome;

  /// The least wins. The id is a hash, so it breaks ties without favouring one end of a wall.
  auto priority() const {
    const Point& point = placed->point;
    const auto ways = std::ranges::count_if(point.muzzles, &std::optional<Vec3>::has_value);
    return std::tuple(placed->rank, point.openness.crouched, -ways, point.id, placed->gap, tile->key, index);
  }
};

struct Conflict {
  std::uint32_t stronger, weaker;
  float apart, limit;
};

class Rules {
 public:
  Rules(const BodyMetrics& metrics, float spacing)
      : bodyWidth_(2 * metrics.radius * 0.985F),
        filling_(std::max(bodyWidth_, 0.7F * spacing * metrics.widthScale)),
        storey_(metrics.height * 0.46F) {}

  float furthest() const { return filling_; }

  /// How far apart two points must be, as seen from above.
  float limit(const PlacedPoint& a, const PlacedPoint& b) const {
    const Rank weaker = std::max(a.rank, b.rank);
    if (a.point.id == b.point.id) return filling_;
    if (weaker == Rank::manual || std::abs(a.point.position.y - b.point.position.y) > storey_) return 0;
    if (dot(a.point.facing, b.point.facing) < kSameWay) return 0;
    return weaker == Rank::corner ? bodyWidth_ : filling_;
  }

 private:
  float bodyWidth_, filling_, storey_;
};

std::vector<Conflict> conflictsAmong(std::vector<Contender>& contenders, const Rules& rules) {
  const auto xOf = [](const Contender& each) { return each.placed->point.position.x; };
  std::ranges::sort(contenders, {}, xOf);
  std::vector<Conflict> conflicts;
  for (std::uint32_t i = 0; i < contenders.size(); ++i) {
    const PlacedPoint& a = *contenders[i].placed;
    for (std::uint32_t j = i + 1; j < contenders.size() && xOf(contenders[j]) - a.point.position.x < rules.furthest();
         ++j) {
      const PlacedPoint& b = *contenders[j].placed;
      if (std::abs(a.point.position.z - b.point.position.z) >= rules.furthest()) continue;
      const float apart = length(flat(a.point.position - b.point.position));
      const float limit = rules.limit(a, b);
      if (apart >= limit) continue;
      const bool first = contenders[i].priority() < contenders[j].priority();
      conflicts.push_back({first ? i : j, first ? j : i, apart, limit});
    }
  }
  return conflicts;
}

}  // namespace

// In each round, a point that is stronger than all its undecided rivals stays, and they go. A round looks two limits
// further than the one before, so a fixed number of them bounds how far a outcome can depend on anything.
std::vector<Rejection> spacePoints(const TileResults& tile, const BakeInputs& inputs) {
  const Settings& settings = inputs.settings;
  if (tile.built.points.empty()) return {};
  const BodyMetrics metrics(settings.bodies[tile.key.body]);
  const Rules rules(metrics, settings.spacing);
  const float overhang = metrics.widthScale;
  const int rounds =
      std::clamp(static_cast<int>(((kTileSize - 2 * overhang) / rules.furthest() + 1) / 2), 1, kMostRounds);
  const Bounds window =
      columnOf(tile.key.coord).grown(overhang + static_cast<float>(2 * rounds - 1) * rules.furthest());

  std::vector<Contender> contenders;
  for (const TileResults* near : tile.around)
    for (std::size_t i = 0; near != nullptr && i < near->built.points.size(); ++i)
      if (near == &tile || window.contains(near->built.points[i].point.position))
        contenders.push_back({&near->built.points[i], near, i});
  const std::vector<Conflict> conflicts = conflictsAmong(contenders, rules);

  std::vector<Rejection> outranked(contenders.size());
  const auto lostTo = [&](const Conflict& conflict) {
    return Rejection{RejectReason::crowded, conflict.apart, conflict.limit, NameId::none,
                     contenders[conflict.stronger].placed->point.id};
  };
  for (int round = 0; round < rounds; ++round) {
    std::ranges::fill(outranked, Rejection{});
    for (const Conflict& conflict : conflicts)
      if (!contenders[conflict.stronger].outcome) outranked[conflict.weaker] = lostTo(conflict);
    for (std::size_t i = 0; i < contenders.size(); ++i)
      if (!contenders[i].outcome && outranked[i].reason == RejectReason::none) contenders[i].outcome = Rejection{};
    for (const Conflict& conflict : conflicts)
      if (contenders[conflict.stronger].outcome == Rejection{}) contenders[conflict.weaker].outcome = lostTo(conflict);
  }

  std::vector<Rejection> outcomes(tile.built.points.size());
  for (std::size_t i = 0; i < contenders.size(); ++i)
    if (contenders[i].tile == &tile) outcomes[contenders[i].index] = contenders[i].outcome.value_or(outranked[i]);
  return outcomes;
}

}  // namespace coverbake::baker
