#include "cover/terrain.hpp"

#include "cover/clearance.hpp"
#include "cover/muzzles.hpp"
#include "cover/shelter.hpp"

namespace coverbake::baker {
namespace {

/// Metres between samples of the ground, for a human.
constexpr float kSampleStep = 0.5F;

/// The level direction in which the ground rises, over a few strides. Gives nothing where it is nearly flat.
std::optional<Vec3> uphillFrom(Rays& rays, const Criteria& criteria, Vec3 feet) {
  constexpr float kLeastRise = 0.05F;  // Metres for each metre.
  const float stride = 2 * kSampleStep * criteria.widthScale;
  Vec3 rise;
  for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}})
    if (const auto ground = groundNear(rays, feet + way * stride, criteria.chest))
      rise = rise + way * ((ground->place.y - feet.y) / (2 * stride));
  return length(rise) > kLeastRise ? std::optional(normalized(rise)) : std::nullopt;
}

std::optional<Pose> rimPoseAt(Rays& rays, const Criteria& criteria, Vec3 feet) {
  const auto uphill = uphillFrom(rays, criteria, feet);
  if (!uphill) return std::nullopt;
  const Pose pose{feet, *uphill};
  // What hides the body must be a slope. A wall at the top of one is found by the search for obstacles.
  constexpr float kSteepestNormalY = 0.3F;
  const auto slope = rays.surface({pose.at(0, criteria.top), pose.facing, criteria.coverReach});
  if (!slope || slope->normal.y < kSteepestNormalY) return std::nullopt;

  const auto hides = [&](const Pose& at) { return hidesSilhouette(rays, criteria, at, 0, criteria.coverReach); };
  if (!openAhead(rays, criteria, pose, 0, std::ranges::max(criteria.overMuzzles)) || !hides(pose)) return std::nullopt;
  const auto higher = groundNear(rays, pose.at(0, 0, 1.5F * kSampleStep * criteria.widthScale), criteria.chest);
  return higher && hides({higher->place, pose.facing}) ? std::nullopt : std::optional(pose);
}

}  // namespace

std::vector<Proposal> proposeTerrainPoints(const CoverSearch& search, const NavTile& nav) {
  const Criteria& criteria = search.criteria;
  const float step = kSampleStep * criteria.widthScale;
  std::vector<Proposal> proposals;
  for (const NavPolygon& polygon : nav.polygons) {
    if (polygon.area != Area::ground) continue;
    const Outline outline(nav, polygon);
    Bounds bounds;
    for (const Vec3 corner : outline.corners()) bounds.add(corner);
    for (auto x = std::lround(bounds.min.x / step); x <= std::lround(bounds.max.x / step); ++x) {
      for (auto z = std::lround(bounds.min.z / step); z <= std::lround(bounds.max.z / step); ++z) {
        const Vec3 sample{static_cast<float>(x) * step, 0, static_cast<float>(z) * step};
        Vec3 place = nearestFromAbove(outline.corners(), sample);
        if (flat(place) != sample) continue;
        place.y = search.polygons.heightAt(polygon, outline, place);
        const auto ground = groundNear(search.rays, place, criteria.chest);
        if (const auto pose = ground ? rimPoseAt(search.rays, criteria, ground->place) : std::nullopt)
          proposals.push_back({*pose, Rank::terrain});
      }
    }
  }
  return proposals;
}

}  // namespace coverbake::baker
