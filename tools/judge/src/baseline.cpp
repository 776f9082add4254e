#include "baseline.hpp"

#include <algorithm>

#include "probes.hpp"
#include "walkable.hpp"

namespace judge {
namespace {

struct Edge {
  vec3 from;
  vec3 to;
};

/// The edges of the navmesh's polygons that have no neighbour. The settings are near those of Recast's own sample.
std::vector<Edge> boundaryEdges(const Level& level) {
  constexpr float kCellSize = 0.15F;
  constexpr float kCellHeight = 0.1F;
  constexpr int kSmallestRegionCells = 64;
  constexpr int kMergedRegionCells = 400;
  constexpr float kContourErrorCells = 1.3F;
  constexpr int kLongestEdgeCells = static_cast<int>(12 / kCellSize);
  constexpr int kMostCorners = 6;
  constexpr float kDetailSpacing = 6 * kCellSize;

  rcContext context(false);
  const Heightfield field = findWalkable(level, kCellSize, kCellHeight, human::kRadius);
  requireRecast(rcBuildDistanceField(&context, *field), "build the distance field");
  requireRecast(rcBuildRegions(&context, *field, 0, kSmallestRegionCells, kMergedRegionCells), "build regions");
  rcContourSet contours;
  requireRecast(rcBuildContours(&context, *field, kContourErrorCells, kLongestEdgeCells, contours), "build contours");
  rcPolyMesh mesh;
  requireRecast(rcBuildPolyMesh(&context, contours, kMostCorners, mesh), "build polygons");
  // The walk does not use the detail mesh, but a navmesh that a game can load has one.
  const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail(rcAllocPolyMeshDetail(),
                                                                                  rcFreePolyMeshDetail);
  requireRecast(rcBuildPolyMeshDetail(&context, mesh, *field, kDetailSpacing, kCellHeight, *detail),
                "build the detail mesh");

  const auto vertex = [&](int index) {
    const unsigned short* cell = mesh.verts + 3 * index;
    return vec3(mesh.bmin[0], mesh.bmin[1], mesh.bmin[2]) +
           vec3(cell[0], cell[1], cell[2]) * vec3(mesh.cs, mesh.ch, mesh.cs);
  };
  std::vector<Edge> edges;
  for (int polygon = 0; polygon < mesh.npolys; ++polygon) {
    const unsigned short* corners = mesh.polys + polygon * 2 * kMostCorners;
    const unsigned short* neighbours = corners + kMostCorners;
    const auto count = std::find(corners, neighbours, RC_MESH_NULL_IDX) - corners;
    for (int i = 0; i < count; ++i) {
      if (neighbours[i] == RC_MESH_NULL_IDX) edges.push_back({vertex(corners[i]), vertex(corners[(i + 1) % count])});
    }
  }
  return edges;
}

std::vector<Muzzle> findMuzzles(const Rays& rays, const Pose& pose) {
  constexpr float kLean = 0.7F;
  std::vector<Muzzle> muzzles;
  for (Side side : kSides) {
    const vec3 lean = leftOf(pose.facing) * (kLean * leanOf(side));
    const vec3 muzzle = pose.feet + lean + kUp * human::kMuzzle;
    if (rays.blockedBetween(muzzle - lean, muzzle) || rays.blocked(muzzle, pose.facing, kFireLine)) continue;
    if (rays.ground(pose.feet + lean, human::kClimb)) muzzles.push_back({side, muzzle});
  }
  return muzzles;
}

std::optional<Point> pointAt(const Level& level, const Rays& rays, const Pose& pose, float crouch) {
  constexpr float kLowRay = 0.4F;
  constexpr float kHighCover = 1.7F;
  for (float height : {kLowRay, human::kCrouch}) {
    if (!rays.blocked(pose.feet + kUp * height, pose.facing, kReach)) return std::nullopt;
  }
  std::vector<Muzzle> muzzles = findMuzzles(rays, pose);
  if (muzzles.empty()) return std::nullopt;
  const Shelter shelter = lowerShelter(rays, pose, crouch);
  if (shelter.blocked < kMostly) return std::nullopt;

  const auto mostHit = std::max_element(shelter.hitsByMaterial.begin(), shelter.hitsByMaterial.end(),
                                        [](const auto& a, const auto& b) { return a.second < b.second; });
  const float height = topOfCover(rays, pose, kReach);
  return Point{pose, height >= kHighCover ? "high" : "low", height, level.materials[mostHit->first],
               std::move(muzzles)};
}

void walkEdge(const Level& level, const Rays& rays, const Edge& edge, float crouch, std::vector<Point>& points) {
  constexpr float kInset = 0.4F;
  constexpr float kStep = 0.25F;
  constexpr float kSpacing = 1;
  constexpr float kGroundError = 0.6F;

  const float length = flatLength(edge.to - edge.from);
  const float usable = length - 2 * kInset;
  if (usable < 0) return;
  const vec3 across = glm::normalize(vec3(edge.from.z - edge.to.z, 0, edge.to.x - edge.from.x));
  const int steps = std::max(1, static_cast<int>(std::round(usable / kStep)));
  float lastPoint = -kSpacing;
  for (int step = 0; step <= steps; ++step) {
    const float along = kInset + usable * static_cast<float>(step) / static_cast<float>(steps);
    const auto feet = rays.ground(glm::mix(edge.from, edge.to, along / length), kGroundError);
    if (!feet || along - lastPoint < kSpacing) continue;
    for (vec3 facing : {across, -across}) {
      auto point = pointAt(level, rays, {*feet, facing}, crouch);
      if (!point) continue;
      points.push_back(std::move(*point));
      lastPoint = along;
      break;
    }
  }
}

}  // namespace

std::vector<Point> bakeBaseline(const Level& level, float crouch) {
  const std::vector<Edge> edges = boundaryEdges(level);
  const Rays rays(level);
  std::vector<Point> points;
  for (const Edge& edge : edges) walkEdge(level, rays, edge, crouch, points);
  return points;
}

}  // namespace judge
