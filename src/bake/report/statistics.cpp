#include "report/statistics.hpp"

#include <tuple>

#include "steps.hpp"

namespace coverbake::baker {

void Statistics::addBuild(const BuildCost& cost) {
  const std::scoped_lock lock(mutex_);
  ++report_.tilesRebuilt;
  report_.rays += cost.rays;
  builds_.navmeshSeconds += cost.navmeshSeconds;
  builds_.coverSeconds += cost.coverSeconds;
}

// The two stages are interleaved, so the time that passed is divided by the time that the threads spent on each.
void Statistics::finishBuilds() {
  const double seconds = watch_.lap();
  const double spent = builds_.navmeshSeconds + builds_.coverSeconds;
  const double navmeshFraction = spent > 0 ? builds_.navmeshSeconds / spent : 0;
  addSeconds(stage::navmesh, seconds * navmeshFraction);
  addSeconds(stage::cover, seconds * (1 - navmeshFraction));
}

void Statistics::addSeconds(std::string_view stage, double seconds) {
  const auto known = std::ranges::find(report_.seconds, stage, &std::pair<std::string, double>::first);
  if (known == report_.seconds.end())
    report_.seconds.emplace_back(stage, seconds);
  else
    known->second += seconds;
}

BakeReport Statistics::report(const TileGrid& tiles) const {
  BakeReport report = report_;
  std::array<std::size_t, kRejectReasons> counts{};
  for (const auto& [key, tile] : tiles) {
    report.scanned += tile.built.log.scanned;
    for (std::size_t reason = 0; reason < kRejectReasons; ++reason) counts[reason] += tile.built.log.rejected[reason];
    for (const BakeRejection& outcome : tile.outcomes) ++counts[static_cast<std::size_t>(outcome.reason)];
  }
  for (std::size_t index = 0; index < kRejectReasons; ++index) {
    const auto reason = static_cast<RejectReason>(index);
    report.candidates += counts[index];
    if (reason != RejectReason::none) report.rejected.emplace(infoOf(reason).code, counts[index]);
  }
  return report;
}

std::vector<TracedCandidate> tracedCandidates(const TileGrid& tiles, const std::optional<Bounds>& region) {
  std::vector<TracedCandidate> candidates;
  for (const auto& [key, tile] : tiles) {
    candidates.insert(candidates.end(), tile.built.log.traced.begin(), tile.built.log.traced.end());
    for (std::size_t i = 0; i < tile.outcomes.size(); ++i) {
      const BakeRejection& outcome = tile.outcomes[i];
      const Point& point = tile.built.points[i].point;
      if (region && !region->contains(point.position)) continue;
      candidates.push_back({point.position, point.facing, outcome.reason, key.body, outcome.measured, outcome.limit,
                            point.object, outcome.reason == RejectReason::crowded ? outcome.rival : point.id});
    }
  }
  std::ranges::sort(candidates, {}, [](const TracedCandidate& each) {
    return std::tie(each.body, each.position.x, each.position.z, each.position.y, each.facing.x, each.facing.z,
                    each.reason);
  });
  return candidates;
}

}  // namespace coverbake::baker
