#include "cover/describe.hpp"

#include "cover/actions.hpp"
#include "cover/measures.hpp"
#include "cover/pose_grid.hpp"
#include "cover/surroundings.hpp"

namespace coverbake::baker {

PlacedPoint describePoint(const CoverSearch& search, const ScannedPose& scanned) {
  Rays& rays = search.rays;
  const Criteria& criteria = search.criteria;
  const Pose& pose = scanned.pose;

  PlacedPoint placed{.rank = scanned.rank, .polygon = scanned.polygon.polygon, .gap = scanned.polygon.gap};
  Point& point = placed.point;
  point.position = pose.feet;
  point.facing = pose.facing;
  point.body = search.job.body;
  point.type = scanned.type;
  point.muzzles = scanned.firing.muzzles;
  point.shelter = rounded(scanned.shelter, kHundredths);
  if (const ClassedPart* part = scanned.obstacle.part) {
    point.object = part->object;
    point.material = part->material;
    point.surface = part->surfaceName;
    point.health = part->health;
    point.shields = scanned.obstacle.shields;
    point.height = scanned.height;
    point.width = scanned.width;
    point.arc = measureArc(rays, criteria, pose);
    point.thickness = measureThickness(rays, criteria, pose, scanned.obstacle);
    point.protection = measureProtection(rays, criteria, pose, scanned.obstacle, point.thickness);
  }
  point.actions = scanned.firing.actions | findActions(rays, criteria, point, scanned.obstacle);
  point.openness = measureOpenness(rays, criteria, point);
  const Outlook outlook = findOutlook(rays, criteria, point, scanned.obstacle);
  point.tags = outlook.tags;
  point.drop = outlook.drop;
  placed.room = {measureRoom(rays, criteria, pose, Side::left), measureRoom(rays, criteria, pose, Side::right)};
  placed.mayBeSealed = seesBackFace(rays, criteria, pose);

  point.position = rounded(point.position + search.origin(), kMillimetres);
  for (auto& muzzle : point.muzzles)
    if (muzzle) muzzle = rounded(*muzzle + search.origin(), kMillimetres);
  // Configs name points by these ids, so what goes into them must stay as it was released.
  Hash id(std::string_view(search.job.settings.bodies[point.body].name), scanned.rank == Rank::manual);
  point.id = PointId{addPlace(id, {point.position, point.facing}, criteria.radius).value()};
  return placed;
}

}  // namespace coverbake::baker
