#include "cover/manual.hpp"

#include "cover/clearance.hpp"
#include "cover/describe.hpp"
#include "cover/measures.hpp"

namespace coverbake::baker {
namespace {

std::optional<SurfaceHit> wallToward(const CoverSearch& search, Vec3 feet, Vec3 look) {
  const float reach = 5 * search.criteria.radius;
  return search.rays.surface({feet + kUp * search.criteria.midBody, look, reach});
}

Vec3 towardNearestWall(const CoverSearch& search, Vec3 feet) {
  constexpr int kLooks = 24;
  Vec3 best = heading(0);
  float nearest = kInfinity;
  for (int i = 0; i < kLooks; ++i) {
    const Vec3 look = heading(static_cast<float>(i) * 2 * kPi / kLooks);
    const auto wall = wallToward(search, feet, look);
    if (!wall || wall->distance >= nearest) continue;
    nearest = wall->distance;
    best = look;
  }
  return best;
}

/// Turns a pose square to its wall and takes the body's standoff from it, but does not move it along the wall.
std::optional<Pose> snapToWall(const CoverSearch& search, const Pose& pose) {
  const auto wall = wallToward(search, pose.feet, pose.facing);
  const auto facing = wall ? facingInto(*wall, pose.facing) : std::nullopt;
  if (!wall || !facing) return std::nullopt;
  Pose snapped =
      Pose{pose.feet, *facing}.shifted(0, wall->distance * dot(pose.facing, *facing) - search.criteria.standoff);
  return settle(search.rays, search.criteria, search.origin(), snapped) ? std::nullopt : std::optional(snapped);
}

/// Measures what `scanCover` did not get to.
void measurePoorCover(Rays& rays, const Criteria& criteria, ScannedPose& scanned) {
  scanned.obstacle = identifyObstacle(rays, criteria, scanned.pose, scanned.shelter);
  if (scanned.obstacle.part == nullptr) {
    // With nothing ahead there is no corner to lean round.
    scanned.firing = {{std::nullopt, std::nullopt, scanned.firing.muzzles[indexOf(Side::over)]},
                      scanned.firing.actions & action::popUp};
    return;
  }
  scanned.height = measureHeight(rays, criteria, scanned.pose);
  scanned.width = measureWidth(rays, criteria, scanned.pose);
  if (scanned.height >= criteria.highCover && hidesStandingBody(rays, criteria, scanned.pose))
    scanned.type = CoverType::high;
}

/// Describes the pose as the first kind of cover that it passes for, or else as poor cover behind an obstacle.
PlacedPoint describeAsAnyKind(const CoverSearch& search, const Pose& pose) {
  const auto describeAs = [&](CoverKind kind, bool evenIfPoor) -> std::optional<PlacedPoint> {
    const Settings& settings = search.job.settings;
    const CoverSearch ofKind{search.job,      Criteria(settings, settings.bodies[search.job.body], kind),
                             search.rays,     search.navmesh,
                             search.polygons, search.log};
    ScannedPose scanned{pose, Rank::manual, polygonUnder(ofKind, pose), findFiring(search.rays, ofKind.criteria, pose)};
    const BakeRejection rejection = scanCover(search.rays, ofKind.criteria, scanned);
    if (rejection && !evenIfPoor) return std::nullopt;
    if (rejection) measurePoorCover(search.rays, ofKind.criteria, scanned);
    PlacedPoint placed = describePoint(ofKind, scanned);
    // A designer may put a point behind what gives none by itself.
    if (rejection.reason != RejectReason::notCover) placed.reason = rejection.reason;
    return placed;
  };
  for (const CoverKind kind : coverKindsOf(search.job.settings, search.job.settings.bodies[search.job.body]))
    if (const auto placed = describeAs(kind, false)) return *placed;
  return describeAs(CoverKind::obstacle, true).value_or(PlacedPoint{});
}

PlacedPoint placeManualPoint(const CoverSearch& search, const ManualPoint& manual) {
  const Criteria& criteria = search.criteria;
  const bool pinned = manual.id != PointId::none;
  Pose pose{manual.position - search.origin(), normalized(flat(manual.facing))};
  // A marker may float, or be sunk a little.
  const auto ground =
      groundNear(search.rays, pose.feet - kUp * (criteria.height / 2), criteria.height / 2 + criteria.climb);
  if (ground) pose.feet = ground->place;
  if (pose.facing == Vec3{}) pose.facing = towardNearestWall(search, pose.feet);
  const auto snapped = pinned ? std::nullopt : snapToWall(search, pose);
  pose = roundedPose(snapped.value_or(pose), search.origin());

  ++search.log.scanned;
  PlacedPoint placed = describeAsAnyKind(search, pose);
  if (pinned) placed.point.id = manual.id;
  placed.point.tags |= pinned ? tag::pinned : tag::manual;
  const bool offNavmesh = placed.polygon == NavPolygon::kNone;
  if (offNavmesh) placed.gap = kTileSize + length(flat(pose.feet - Vec3{kTileSize, 0, kTileSize} / 2));

  // The warning names the gravest fault.
  if (!ground && !snapped)
    placed.reason = RejectReason::noGround;
  else if (obstruction(search.rays, criteria, pose.feet))
    placed.reason = RejectReason::noRoom;
  else if (placed.reason == RejectReason::none && offNavmesh)
    placed.reason = RejectReason::offNavmesh;
  else if (placed.reason == RejectReason::none && !placed.point.canFire())
    placed.reason = RejectReason::noWayToFire;
  return placed;
}

}  // namespace

std::vector<PlacedPoint> placeManualPoints(const CoverSearch& search) {
  std::vector<PlacedPoint> points;
  points.reserve(search.job.manual.size());
  for (const ManualPoint* manual : search.job.manual) points.push_back(placeManualPoint(search, *manual));
  return points;
}

}  // namespace coverbake::baker
