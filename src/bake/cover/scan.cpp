#include "cover/scan.hpp"

#include <unordered_map>

#include "cover/angled.hpp"
#include "cover/clearance.hpp"
#include "cover/crowding.hpp"
#include "cover/measures.hpp"
#include "cover/pose_grid.hpp"

namespace coverbake::baker {
namespace {

/// The poses that have been kept, found by place.
class Crowd {
 public:
  explicit Crowd(const Criteria& criteria) : crowding_(criteria), cell_(2 * crowding_.furthest()) {}

  void add(const Pose& pose) { cells_.emplace(keyOf(cellOf(pose.feet.x, cell_), cellOf(pose.feet.z, cell_)), pose); }

  BakeRejection crowds(const Pose& pose, Rank rank) const {
    const float reach = crowding_.furthest();
    // Most of those that are tried all along a wall are bound to find their place taken.
    const bool isTriedAllAlong = rank == Rank::filler || rank == Rank::angled;
    for (auto x = cellOf(pose.feet.x - reach, cell_); x <= cellOf(pose.feet.x + reach, cell_); ++x) {
      for (auto z = cellOf(pose.feet.z - reach, cell_); z <= cellOf(pose.feet.z + reach, cell_); ++z) {
        for (auto [rival, end] = cells_.equal_range(keyOf(x, z)); rival != end; ++rival) {
          const float apart = length(flat(rival->second.feet - pose.feet));
          const float limit = crowding_.limit(rival->second, pose, rank);
          if (apart < limit) return {isTriedAllAlong ? RejectReason::duplicate : RejectReason::crowded, apart, limit};
        }
      }
    }
    return {};
  }

 private:
  static std::int64_t keyOf(std::int64_t x, std::int64_t z) { return x * 0x10000 + z; }

  Crowding crowding_;
  float cell_;
  std::unordered_multimap<std::int64_t, Pose> cells_;
};

/// An ordinary stair blocks much of the scan, but never stands mid-body high this close. A steep one does, from the
/// front of a tread.
float furthestWall(const Criteria& criteria) {
  return criteria.kind == CoverKind::terrain ? criteria.coverReach : criteria.coverReach - criteria.radius * 5 / 6;
}

/// Says whether a body that shows from straight ahead shows over the cover, or past or through it.
BakeRejection whyItShows(Rays& rays, const Criteria& criteria, const Pose& pose, float share) {
  const auto wall = rays.surface({pose.at(0, criteria.lowLean), pose.facing, criteria.coverReach});
  const NameId object = wall ? wall->part->object : NameId::none;
  if (!criteria.shelters(share)) return {RejectReason::noShelter, share, criteria.minShelter, object};
  const float needed = criteria.top + criteria.shin / 4;
  const float height = measureHeight(rays, criteria, pose);
  return height < needed ? BakeRejection{RejectReason::tooLow, height, needed, object}
                         : BakeRejection{RejectReason::bodyShows, 0, 0, object};
}

BakeRejection testPose(const CoverSearch& search, const Proposal& proposal, ScannedPose& scanned) {
  const Criteria& criteria = search.criteria;
  if (const BakeRejection rejection = settle(search.rays, criteria, search.origin(), scanned.pose)) return rejection;
  if (criteria.kind == CoverKind::prone && !canLieDown(search.rays, criteria, scanned.pose))
    return {RejectReason::noRoom, 0, criteria.height};
  scanned.polygon = polygonUnder(search, scanned.pose);
  if (scanned.polygon.polygon == NavPolygon::kNone || search.navmesh.isOutOfBounds(scanned.pose.feet))
    return {RejectReason::offNavmesh};

  scanned.firing = proposal.rank == Rank::angled ? findFiring(search.rays, forAngledFire(criteria), scanned.pose)
                                                 : findFiring(search.rays, criteria, scanned.pose);
  const bool fires =
      proposal.side ? scanned.firing.muzzles[indexOf(*proposal.side)].has_value() : scanned.firing.actions != 0;
  if (!fires && proposal.rank != Rank::hiding) return {RejectReason::noWayToFire, 0, criteria.fireLine};

  ++search.log.scanned;
  if (const BakeRejection rejection = scanCover(search.rays, criteria, scanned)) return rejection;
  // Seen at a slant, the top of a wall that leans away is out of reach. It must not pass for low cover.
  if (proposal.rank == Rank::angled && scanned.type != CoverType::high)
    return {RejectReason::tooLow, scanned.height, criteria.highCover, objectOf(scanned.obstacle.part)};
  return {};
}

/// Tries the proposal's pose, then one nearer a wall that was too far, and then its fallback.
BakeRejection testProposal(const CoverSearch& search, const Proposal& proposal, ScannedPose& scanned) {
  if (proposal.wall != nullptr) search.rays.expect(*proposal.wall);
  BakeRejection rejection = testPose(search, proposal, scanned);
  if (rejection.reason == RejectReason::tooFar && rejection.measured <= search.criteria.coverReach) {
    const float wellWithin = rejection.limit - search.criteria.radius / 6;
    scanned.pose = scanned.pose.shifted(0, rejection.measured - wellWithin);
    rejection = testPose(search, proposal, scanned);
  }
  if (!rejection || !proposal.fallback) return rejection;
  scanned.pose = *proposal.fallback;
  return testPose(search, proposal, scanned);
}

}  // namespace

NearPolygon polygonUnder(const CoverSearch& search, const Pose& pose) {
  return search.polygons.nearest(pose.feet, polygonReachOf(search.criteria.radius),
                                 search.criteria.climb + search.criteria.radius);
}

BakeRejection scanCover(Rays& rays, const Criteria& criteria, ScannedPose& scanned) {
  const Pose& pose = scanned.pose;
  scanned.shelter = scanShelter(rays, criteria, pose);
  if (!criteria.shelters(scanned.shelter) ||
      (criteria.needsSilhouette && !hidesSilhouette(rays, criteria, pose, 0, criteria.coverReach + criteria.radius)))
    return whyItShows(rays, criteria, pose, scanned.shelter);

  scanned.obstacle = identifyObstacle(rays, criteria, pose, scanned.shelter);
  const NameId object = objectOf(scanned.obstacle.part);
  if (scanned.obstacle.part == nullptr) return {RejectReason::noShelter, 0, criteria.minShelter};
  if (!scanned.obstacle.part->givesCover) return {RejectReason::notCover, 0, 0, object};
  scanned.height = measureHeight(rays, criteria, pose);
  const float toWall = distanceToMidBody(rays, criteria, pose, furthestWall(criteria));
  if (toWall == kInfinity) return {RejectReason::tooLow, scanned.height, criteria.midBody, object};
  if (toWall > furthestWall(criteria)) return {RejectReason::tooFar, toWall, furthestWall(criteria), object};

  std::optional<CoverType> type = criteria.typeAt(scanned.height);
  // A tall post with a low wall beside it reaches the height of high cover, but does not hide a standing body.
  if (type == CoverType::high && !hidesStandingBody(rays, criteria, pose))
    type = criteria.lowCover ? std::nullopt : std::optional(CoverType::low);
  if (!type) return {RejectReason::oddHeight, scanned.height, criteria.highCover, object};
  scanned.type = *type;

  constexpr float kRoundingMetres = 0.015F;
  scanned.width = measureWidth(rays, criteria, pose);
  if (scanned.width + kRoundingMetres < criteria.minWidth)
    return {RejectReason::tooNarrow, scanned.width, criteria.minWidth, object};
  return {};
}

std::vector<ScannedPose> scanProposals(const CoverSearch& search, std::span<const Proposal> proposals,
                                       std::span<const PlacedPoint> earlier) {
  std::vector<std::pair<std::uint64_t, const Proposal*>> order;
  order.reserve(proposals.size());
  for (const Proposal& proposal : proposals)
    order.emplace_back(
        priorityOf({proposal.pose.feet + search.origin(), proposal.pose.facing}, proposal.rank, search.criteria.radius),
        &proposal);
  std::ranges::sort(order);

  Crowd crowd(search.criteria);
  for (const PlacedPoint& placed : earlier)
    if (placed.rank != Rank::manual) crowd.add({placed.point.position - search.origin(), placed.point.facing});
  std::vector<ScannedPose> kept;
  for (const auto& [priority, proposal] : order) {
    ScannedPose scanned{proposal->pose, proposal->rank};
    BakeRejection rejection = crowd.crowds(scanned.pose, scanned.rank);
    if (!rejection) rejection = testProposal(search, *proposal, scanned);
    // The tests may have moved it.
    if (!rejection) rejection = crowd.crowds(scanned.pose, scanned.rank);
    if (rejection) {
      search.reject(scanned.pose, rejection);
      continue;
    }
    crowd.add(scanned.pose);
    kept.push_back(scanned);
  }
  return kept;
}

}  // namespace coverbake::baker
