#include "cover/placer.hpp"

#include "cover/clearance.hpp"
#include "support/hash.hpp"

namespace coverbake::baker {
namespace {

/// Grids are shifted by this part of a step, so that their lines miss the round numbers that levels are built on.
constexpr float kOffRound = 0.4871F;

constexpr float kSpotFacingGrain = 0.34F;

std::int64_t cellOf(float value, float grain) {
  return static_cast<std::int64_t>(std::floor(value / grain + kOffRound));
}

PointId idOf(const Point& point, const Body& body, Rank rank) {
  const float grain = body.radius / 3;
  const Vec3 at = point.position;
  return PointId{Hash(std::string_view(body.name), rank == Rank::manual, cellOf(at.x, grain), cellOf(at.y, 2 * grain),
                      cellOf(at.z, grain), cellOf(point.facing.x, 0.25F), cellOf(point.facing.z, 0.25F))
                     .value()};
}

}  // namespace

std::optional<Vec3> facingInto(const SurfaceHit& wall, Vec3 look) {
  constexpr float kFlattestWall = 0.9F;
  if (std::abs(wall.normal.y) > kFlattestWall) return std::nullopt;
  const Vec3 facing = normalized(flat(wall.normal));
  return dot(facing, look) < 0 ? -facing : facing;
}

Pose Placer::snapped(const Pose& pose, float step) const {
  // A wall's triangles agree on its direction only roughly, and far from the origin the least turn shifts the count.
  const Vec3 left = rounded(pose.left(), 512);
  const Vec3 at = pose.feet;
  const double along =
      (static_cast<double>(at.x) + origin_.x) * left.x + (static_cast<double>(at.z) + origin_.z) * left.z;
  const double phase = kOffRound * job_.settings.spacing * metrics_.widthScale;
  return pose.shifted(static_cast<float>(-std::remainder(along - phase, step)));
}

std::uint64_t Placer::keyOf(const Pose& pose, float grain, float facingGrain) const {
  return Hash(cellOf(pose.feet.x, grain) * 0x10000 + cellOf(pose.feet.z, grain),
              cellOf(pose.feet.y, metrics_.height / 3),
              cellOf(pose.facing.x, facingGrain) * 64 + cellOf(pose.facing.z, facingGrain))
      .value();
}

Pose Placer::exact(const Pose& pose) const {
  return {rounded(pose.feet + origin_, kMillimetres) - origin_, rounded(pose.facing, 100'000)};
}

NearPolygon Placer::polygonUnder(const Pose& pose) const {
  // Any further, and the polygon could be on the other side of a thin wall.
  return polygons_.nearest(pose.feet, std::min(0.5F * metrics_.widthScale, kPointOverhang),
                           metrics_.climb + metrics_.radius);
}

void Placer::reject(const Pose& pose, const Rejection& rejection) {
  ++judged_;
  ++build_.rejected[static_cast<std::size_t>(rejection.reason)];
  if (!job_.traces) return;
  build_.traced.push_back({pose.feet + origin_, pose.facing, rejection.reason, job_.body, rejection.measured,
                           rejection.limit, rejection.object});
}

PlacedPoint& Placer::keep(PlacedPoint placed, Rank rank, NearPolygon polygon) {
  Point& point = placed.point;
  point.body = job_.body;
  point.position = rounded(point.position + origin_, kMillimetres);
  for (auto& muzzle : point.muzzles)
    if (muzzle) muzzle = rounded(*muzzle + origin_, kMillimetres);
  point.id = idOf(point, job_.settings.bodies[job_.body], rank);
  placed.rank = rank;
  placed.polygon = polygon.polygon;
  placed.gap = polygon.polygon == NavPolygon::kNone ? 0 : polygon.gap;
  ++judged_;
  return build_.points.emplace_back(placed);
}

// A wall that leans, or has a foot, needs the body to stand further back.
Rejection Placer::settle(Pose& pose) {
  // Rubble has facets that are steeper than the ground as a whole.
  const float minNormalY = metrics_.minNormalY * 0.8F;
  std::optional<Rejection> first;
  for (const float back : {0.0F, 0.12F, 0.26F, -0.07F}) {
    const Pose tried = pose.shifted(0, -back * metrics_.widthScale);
    const auto ground = groundNear(rays_, tried.feet, metrics_.climb + metrics_.shin / 2);
    if (!ground || std::abs(ground->hit.normal.y) < minNormalY || !isFirm(rays_, metrics_, ground->place)) {
      if (!first) first = {RejectReason::noGround, 0, 0, ground ? ground->hit.part->object : NameId::none};
      continue;
    }
    const Pose standing = exact({ground->place, pose.facing});
    if (const auto hit = obstruction(rays_, metrics_, standing.feet)) {
      if (!first) first = {RejectReason::noRoom, hit->distance, metrics_.radius, hit->part->object};
      continue;
    }
    pose = standing;
    return {};
  }
  return first.value_or(Rejection{RejectReason::noGround});
}

Rejection Placer::judge(Pose& pose, Rank rank, std::optional<Side> side, bool mayAdvance) {
  if (const Rejection rejection = settle(pose); rejection.reason != RejectReason::none) return rejection;
  const NearPolygon polygon = polygonUnder(pose);
  if (polygon.polygon == NavPolygon::kNone) return {RejectReason::offNavmesh};

  const Firing firing = findFiring(rays_, metrics_, pose);
  const bool fires = side ? firing.muzzles[indexOf(*side)].has_value() : firing.actions != 0;
  if (!fires && rank != Rank::hiding) return {RejectReason::noWayToFire, 0, metrics_.fireLine};

  ++build_.scanned;
  const Shelter shelter = scanCrouched(rays_, metrics_, pose);
  const float minShelter = job_.settings.minShelter;
  if (!shelter.isEnough(minShelter))
    return {RejectReason::noShelter, shelter.share, minShelter, objectOf(shelter.part)};
  if (!shelter.part->givesCover) return {RejectReason::notCover, 0, 0, shelter.part->object};
  // An ordinary stair blocks more than half of the scan, but never stands mid-body high this close. A steep one does,
  // from the front of a tread.
  const float close = 0.75F * metrics_.widthScale;
  if (shelter.toMidBody > close) {
    if (!mayAdvance || shelter.toMidBody > metrics_.coverReach)
      return {RejectReason::tooLow, measureHeight(rays_, metrics_, pose.shifted(0, close - metrics_.coverReach)),
              metrics_.midBody, objectOf(shelter.part)};
    --build_.scanned;
    pose = pose.shifted(0, shelter.toMidBody - close * 0.93F);
    return judge(pose, rank, side, false);
  }
  keep(describe(rays_, metrics_, pose, shelter, firing, minShelter), rank, polygon);
  return {};
}

bool Placer::place(const Pose& pose, Rank rank, std::optional<Side> side) {
  const auto [entry, fresh] =
      tried_.try_emplace(keyOf(pose, metrics_.radius / 3) + static_cast<std::uint64_t>(rank), false);
  if (!fresh) return entry->second;
  // Rough ground gives many poses close together, of which spacing would keep one. So one to a body's width is enough.
  const std::uint64_t spot = keyOf(pose, metrics_.radius, kSpotFacingGrain);
  const auto taken = taken_.find(spot);
  if (taken != taken_.end() && taken->second <= rank) return entry->second = true;

  Pose settled = pose;
  const Rejection rejection = judge(settled, rank, side);
  if (rejection.reason == RejectReason::none)
    taken_[spot] = rank;
  else
    reject(settled, rejection);
  return entry->second = rejection.reason == RejectReason::none;
}

void Placer::placeManual(const ManualPoint& manual) {
  constexpr int kLooks = 24;
  Pose pose{manual.position - origin_, normalized(flat(manual.facing))};
  // A marker may float, or be sunk a little.
  const auto ground = groundNear(rays_, pose.feet - kUp * (metrics_.height / 2), metrics_.height / 2 + metrics_.climb);
  if (ground) pose.feet = ground->place;
  bool grounded = ground.has_value();

  const auto wallToward = [&](Vec3 look) {
    return rays_.surface({pose.at(0, metrics_.midBody), look, 1.5F * metrics_.widthScale});
  };
  Vec3 look = pose.facing;
  float nearest = kInfinity;
  for (int i = 0; i < kLooks && pose.facing == Vec3{}; ++i) {
    const Vec3 way = heading(static_cast<float>(i) * 2 * kPi / kLooks);
    const auto wall = wallToward(way);
    if (i == 0 || (wall && wall->distance < nearest)) look = way;
    if (wall) nearest = std::min(nearest, wall->distance);
  }
  pose.facing = look;

  // It turns square to its wall and takes the usual distance from it, but does not move along it.
  const auto wall = manual.id == PointId::none ? wallToward(look) : std::nullopt;
  if (const auto facing = wall ? facingInto(*wall, look) : std::nullopt; facing && wall) {
    Pose snapped = Pose{pose.feet, *facing}.shifted(0, wall->distance * dot(look, *facing) - metrics_.standoff);
    if (settle(snapped).reason == RejectReason::none) {
      pose = snapped;
      grounded = true;
    }
  }
  pose = exact(pose);

  ++build_.scanned;
  const Shelter shelter = scanCrouched(rays_, metrics_, pose);
  const NearPolygon polygon = polygonUnder(pose);
  const float minShelter = job_.settings.minShelter;
  Firing firing = findFiring(rays_, metrics_, pose);
  // With nothing ahead there is no corner to lean round.
  if (shelter.part == nullptr)
    firing = {{std::nullopt, std::nullopt, firing.muzzles[indexOf(Side::over)]}, firing.actions & action::popUp};
  PlacedPoint& placed = keep(describe(rays_, metrics_, pose, shelter, firing, minShelter), Rank::manual, polygon);
  if (manual.id != PointId::none) placed.point.id = manual.id;
  placed.point.tags |= manual.id == PointId::none ? tag::manual : tag::pinned;

  // The gravest fault is the last.
  if (!placed.point.canFire()) placed.reason = RejectReason::noWayToFire;
  if (polygon.polygon == NavPolygon::kNone) placed.reason = RejectReason::offNavmesh;
  if (!shelter.isEnough(minShelter)) placed.reason = RejectReason::noShelter;
  if (obstruction(rays_, metrics_, pose.feet)) placed.reason = RejectReason::noRoom;
  if (!grounded) placed.reason = RejectReason::noGround;
}

}  // namespace coverbake::baker
