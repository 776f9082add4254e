#include "cover/walls.hpp"

#include "cover/pose_grid.hpp"

namespace coverbake::baker {
namespace {

/// A ray meets a corrugated or ribbed wall on a narrow facet, which may slant any way. This gives the direction into
/// the wall as a whole, from where two more rays meet it, a shoulder to each side. A facet of a curve keeps its own.
Vec3 facingIntoRibs(Rays& rays, const Criteria& criteria, Vec3 facet, Vec3 intoFacet) {
  constexpr float kOnCurve = 0.96F;  // The cosine of 16 degrees.
  const float deepestRib = criteria.radius / 3;
  const auto wallAt = [&](float shoulders) -> std::optional<Vec3> {
    const Ray beside{Pose{facet, intoFacet}.at(criteria.shoulder * shoulders, 0, -criteria.standoff), intoFacet,
                     criteria.standoff + criteria.radius * std::abs(shoulders)};
    const RayHit hit = rays.cast(beside);
    return hit ? std::optional(beside.at(hit.distance)) : std::nullopt;
  };
  auto left = wallAt(1);
  auto right = wallAt(-1);
  // At the end of the wall, both rays go to the side that has some.
  if (left && !right)
    right = std::exchange(left, wallAt(3));
  else if (right && !left)
    left = std::exchange(right, wallAt(-3));
  if (!left || !right) return intoFacet;
  const Vec3 intoWall = leftOf(normalized(*right - *left));
  const bool isRib = std::abs(dot(facet - *left, intoWall)) < deepestRib && dot(intoWall, intoFacet) < kOnCurve;
  return isRib ? intoWall : intoFacet;
}

class WallFinder {
 public:
  explicit WallFinder(const CoverSearch& search) : search_(search), criteria_(search.criteria) {}

  /// Gives the direction into the wall that the probe met.
  std::optional<Vec3> look(const Pose& probe) {
    auto site = squareUp(search_.rays, criteria_, probe, reach_);
    if (!site) {
      if (isNewMiss(probe)) search_.reject(probe, whyNoWall(probe));
      return std::nullopt;
    }
    if (criteria_.method != Method::fast) site->pose = snapAlongWall(search_, site->pose, step_);
    if (seen_.insert(site->pose)) sites.push_back(*site);
    return site->pose.facing;
  }

  void noteCliff(const Pose& probe) {
    if (isNewMiss(probe)) search_.reject(probe, {RejectReason::openSpace, 0, reach_});
  }

  std::vector<Site> sites;

 private:
  bool isNewMiss(const Pose& probe) { return criteria_.kind == CoverKind::obstacle && misses_.insert(probe); }

  BakeRejection whyNoWall(const Pose& probe) const {
    const auto kerb = search_.rays.surface({probe.at(0, criteria_.bottom), probe.facing, reach_});
    if (!kerb) return {RejectReason::openSpace, 0, reach_};
    constexpr float kPastFaceMetres = 0.01F;
    const Ray down{probe.at(0, criteria_.midBody, kerb->distance + kPastFaceMetres), -kUp, criteria_.midBody};
    const auto top = search_.job.traces ? search_.rays.surface(down) : std::nullopt;
    return {RejectReason::tooLow, top ? criteria_.midBody - top->distance : criteria_.bottom, criteria_.top,
            kerb->part->object};
  }

  const CoverSearch& search_;
  const Criteria& criteria_;
  float step_ = kSiteStep * criteria_.widthScale;
  float reach_ = kProbeRadii * criteria_.radius;
  PoseSet seen_{step_ / 2, criteria_};
  PoseSet misses_{step_, criteria_};
};

}  // namespace

std::optional<Vec3> facingInto(const SurfaceHit& wall, Vec3 look) {
  constexpr float kFlattestWallNormalY = 0.9F;
  if (std::abs(wall.normal.y) > kFlattestWallNormalY) return std::nullopt;
  const Vec3 facing = normalized(flat(wall.normal));
  return dot(facing, look) < 0 ? -facing : facing;
}

std::optional<Site> squareUp(Rays& rays, const Criteria& criteria, const Pose& from, float reach) {
  // A second ray, a little to the side and lower, finds the fence that the first slipped through.
  const float besideSlit = 0.06F * criteria.widthScale;
  const float underSlit = criteria.lowLean * 0.95F;
  for (const auto& [leftward, up] : {std::pair{0.0F, criteria.midBody}, {besideSlit, underSlit}}) {
    const Ray ray{from.at(leftward, up), from.facing, reach};
    const auto wall = rays.surface(ray);
    auto facing = wall ? facingInto(*wall, from.facing) : std::nullopt;
    if (!wall || !facing) continue;
    // A slope that one can walk up is ground. Only the search of the whole area takes it for a wall too.
    if (wall->normal.y > criteria.minNormalY && criteria.method != Method::area) return std::nullopt;
    if (breadthOf(wall->triangle) < criteria.shoulder / 2)
      facing = facingIntoRibs(rays, criteria, ray.at(wall->distance), *facing);
    return Site{Pose{ray.at(wall->distance) - kUp * up, *facing}.shifted(-leftward, -criteria.standoff), *wall};
  }
  return std::nullopt;
}

std::vector<Site> findWalls(const CoverSearch& search, const Probes& probes) {
  constexpr float kOneWall = 0.95F;  // The cosine of 18 degrees.
  WallFinder finder(search);
  for (const Pose& probe : probes.overCliffs) finder.noteCliff(probe);
  const Pose* previous = nullptr;
  std::optional<Vec3> previousWall;
  for (const Pose& probe : probes.toCast) {
    const std::optional<Vec3> wall = finder.look(probe);
    // Two looks from one place that met two walls can have a third between them, as beside a pilaster.
    if (wall && previousWall && previous->feet == probe.feet && dot(previous->facing, probe.facing) == 0 &&
        dot(*wall, *previousWall) < kOneWall) {
      finder.look({probe.feet, normalized(probe.facing * 2 + previous->facing)});
      finder.look({probe.feet, normalized(probe.facing + previous->facing * 2)});
    }
    previous = &probe;
    previousWall = wall;
  }
  return std::move(finder.sites);
}

}  // namespace coverbake::baker
