#include "cover/placer.hpp"

#include "cover/stand.hpp"
#include "hash.hpp"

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

std::optional<Vec3> facingInto(const Hit& wall, Vec3 look) {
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
  const double phase = kOffRound * job_.settings.spacing * figure_.wide;
  return pose.shifted(static_cast<float>(-std::remainder(along - phase, step)));
}

std::uint64_t Placer::keyOf(const Pose& pose, float grain, float facingGrain) const {
  return Hash(cellOf(pose.feet.x, grain) * 0x10000 + cellOf(pose.feet.z, grain),
              cellOf(pose.feet.y, figure_.height / 3),
              cellOf(pose.facing.x, facingGrain) * 64 + cellOf(pose.facing.z, facingGrain))
      .value();
}

Pose Placer::exact(const Pose& pose) const {
  return {rounded(pose.feet + origin_, kMillimetres) - origin_, rounded(pose.facing, 100'000)};
}

NearPolygon Placer::polygonUnder(const Pose& pose) const {
  // Any further, and the polygon could be on the other side of a thin wall.
  return polygons_.nearest(pose.feet, std::min(0.5F * figure_.wide, kPointOverhang), figure_.climb + figure_.radius);
}

void Placer::reject(const Pose& pose, const Finding& finding) {
  ++judged_;
  ++survey_.rejected[static_cast<std::size_t>(finding.verdict)];
  if (job_.trace == nullptr) return;
  job_.trace->push_back({pose.feet + origin_, pose.facing, finding.verdict, job_.body, finding.measured, finding.limit,
                         finding.part != nullptr ? finding.part->object : NameId::none});
}

Placed& Placer::keep(Placed placed, Rank rank, NearPolygon polygon) {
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
  return survey_.placed.emplace_back(placed);
}

// A wall that leans, or has a foot, needs the body to stand further back.
Finding Placer::settle(Pose& pose) {
  // Rubble has facets that are steeper than the ground as a whole.
  const float flattest = figure_.flattest * 0.8F;
  std::optional<Finding> first;
  for (const float back : {0.0F, 0.12F, 0.26F, -0.07F}) {
    const Pose tried = pose.shifted(0, -back * figure_.wide);
    const auto ground = groundNear(rays_, tried.feet, figure_.climb + figure_.shin / 2);
    if (!ground || std::abs(ground->hit.normal.y) < flattest || !isFirm(rays_, figure_, ground->place)) {
      if (!first) first = {Verdict::noGround, 0, 0, ground ? ground->hit.part : nullptr};
      continue;
    }
    const Pose standing = exact({ground->place, pose.facing});
    if (const auto hit = obstruction(rays_, figure_, standing.feet)) {
      if (!first) first = {Verdict::noRoom, hit->distance, figure_.radius, hit->part};
      continue;
    }
    pose = standing;
    return {};
  }
  return first.value_or(Finding{Verdict::noGround});
}

Finding Placer::judge(Pose& pose, Rank rank, std::optional<Side> side, bool mayAdvance) {
  if (const Finding finding = settle(pose); finding.verdict != Verdict::accepted) return finding;
  const NearPolygon polygon = polygonUnder(pose);
  if (polygon.polygon == NavPolygon::kNone) return {Verdict::offNavmesh};

  const Firing firing = findFiring(rays_, figure_, pose);
  const bool fires = side ? firing.muzzles[indexOf(*side)].has_value() : firing.actions != 0;
  if (!fires && rank != Rank::hiding) return {Verdict::noWayToFire, 0, figure_.fireLine};

  ++survey_.scanned;
  const Shelter shelter = scanCrouched(rays_, figure_, pose);
  const float minShelter = job_.settings.minShelter;
  if (!shelter.isEnough(minShelter)) return {Verdict::noShelter, shelter.share, minShelter, shelter.part};
  // An ordinary stair blocks more than half of the scan, but never stands mid-body high this close. A steep one does,
  // from the front of a tread.
  const float close = 0.75F * figure_.wide;
  if (shelter.toMidBody > close) {
    if (!mayAdvance || shelter.toMidBody > figure_.coverReach)
      return {Verdict::tooLow, measureHeight(rays_, figure_, pose.shifted(0, close - figure_.coverReach)),
              figure_.midBody, shelter.part};
    --survey_.scanned;
    pose = pose.shifted(0, shelter.toMidBody - close * 0.93F);
    return judge(pose, rank, side, false);
  }
  keep(describe(rays_, figure_, pose, shelter, firing, minShelter), rank, polygon);
  return {};
}

bool Placer::place(const Pose& pose, Rank rank, std::optional<Side> side) {
  const auto [entry, fresh] =
      tried_.try_emplace(keyOf(pose, figure_.radius / 3) + static_cast<std::uint64_t>(rank), false);
  if (!fresh) return entry->second;
  // Rough ground gives many poses close together, of which spacing would keep one. So one to a body's width is enough.
  const std::uint64_t spot = keyOf(pose, figure_.radius, kSpotFacingGrain);
  const auto taken = taken_.find(spot);
  if (taken != taken_.end() && taken->second <= rank) return entry->second = true;

  Pose settled = pose;
  const Finding finding = judge(settled, rank, side);
  if (finding.verdict == Verdict::accepted)
    taken_[spot] = rank;
  else
    reject(settled, finding);
  return entry->second = finding.verdict == Verdict::accepted;
}

void Placer::placeManual(const ManualPoint& manual) {
  constexpr int kLooks = 24;
  Pose pose{manual.position - origin_, normalized(flat(manual.facing))};
  // A marker may float, or be sunk a little.
  const auto ground = groundNear(rays_, pose.feet - kUp * (figure_.height / 2), figure_.height / 2 + figure_.climb);
  if (ground) pose.feet = ground->place;
  bool grounded = ground.has_value();

  const auto wallToward = [&](Vec3 look) {
    return rays_.surface({pose.at(0, figure_.midBody), look, 1.5F * figure_.wide});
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
    Pose snapped = Pose{pose.feet, *facing}.shifted(0, wall->distance * dot(look, *facing) - figure_.standoff);
    if (settle(snapped).verdict == Verdict::accepted) {
      pose = snapped;
      grounded = true;
    }
  }
  pose = exact(pose);

  ++survey_.scanned;
  const Shelter shelter = scanCrouched(rays_, figure_, pose);
  const NearPolygon polygon = polygonUnder(pose);
  const float minShelter = job_.settings.minShelter;
  Firing firing = findFiring(rays_, figure_, pose);
  // With nothing ahead there is no corner to lean round.
  if (shelter.part == nullptr)
    firing = {{std::nullopt, std::nullopt, firing.muzzles[indexOf(Side::over)]}, firing.actions & action::popUp};
  Placed& placed = keep(describe(rays_, figure_, pose, shelter, firing, minShelter), Rank::manual, polygon);
  if (manual.id != PointId::none) placed.point.id = manual.id;
  placed.point.tags |= manual.id == PointId::none ? tag::manual : tag::pinned;

  // The gravest fault is the last.
  if (!placed.point.canFire()) placed.verdict = Verdict::noWayToFire;
  if (polygon.polygon == NavPolygon::kNone) placed.verdict = Verdict::offNavmesh;
  if (!shelter.isEnough(minShelter)) placed.verdict = Verdict::noShelter;
  if (obstruction(rays_, figure_, pose.feet)) placed.verdict = Verdict::noRoom;
  if (!grounded) placed.verdict = Verdict::noGround;
}

}  // namespace coverbake::baker
