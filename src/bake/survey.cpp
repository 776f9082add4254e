#include "bake/survey.hpp"

#include "bake/cover/finder.hpp"
#include "bake/cover/probes.hpp"
#include "bake/hash.hpp"
#include "bake/nav/open_ground.hpp"
#include "bake/nav/polygons.hpp"
#include "bake/stopwatch.hpp"

namespace coverbake::detail {
namespace {

NavTile buildNavmesh(std::span<const Triangle> nearby, const Figure& figure, Method method, Probes& probes) {
  const Grid level(figure, 0, 0);
  const float border = level.border();
  const Bounds column{{-border, -kInfinity, -border}, {kTileSize + border, kInfinity, kTileSize + border}};
  std::vector<Triangle> triangles;
  Bounds walkable;
  for (const Triangle& triangle : nearby) {
    const Bounds bounds = triangle.bounds();
    if (!bounds.overlaps(column)) continue;
    triangles.push_back(triangle);
    if (!triangle.walkable(figure.flattest)) continue;
    walkable.add(bounds.min);
    walkable.add(bounds.max);
  }
  if (walkable.empty()) return {};

  const Grid grid(figure, walkable.min.y, walkable.max.y);
  NavTile nav = takeOpenGround(triangles, grid, figure);
  if (triangles.empty()) return nav;

  Floors floors(triangles, grid, figure);
  addPolygons(nav, floors, grid);
  if (method == Method::fast) probeSegments(nav, figure, probes);
  if (method != Method::fast) probeEdges(floors, grid, probes);
  if (method == Method::area) probeArea(floors, grid, probes);
  return nav;
}

}  // namespace

Survey survey(const SurveyJob& job, std::vector<Triangle> triangles, const RayDevice& device, SurveyCost& cost) {
  Stopwatch watch;
  const Figure figure(job.settings.bodies[job.body]);
  Survey result;
  Probes probes;
  result.nav = buildNavmesh(triangles, figure, job.settings.method, probes);
  cost.navmeshSeconds += watch.lap();
  if (probes.empty() && job.manual.empty()) return result;

  const auto scene = device.makeScene(std::move(triangles));
  Rays rays(*scene);
  Placer placer(job, figure, rays, result);
  for (const ManualPoint* manual : job.manual) placer.placeManual(*manual);
  Finder(job.settings, figure, rays, placer).follow(probes);
  result.placed.shrink_to_fit();
  cost.rays += rays.count();
  cost.coverSeconds += watch.lap();
  return result;
}

std::uint64_t keyOf(const SurveyJob& job, std::uint64_t triangles) {
  const Settings& settings = job.settings;
  const Body& body = settings.bodies[job.body];
  Hash key(triangles, job.coord.x, job.coord.z, job.body, std::string_view(body.name), body.radius, body.height,
           body.climb, body.slope, settings.method, settings.spacing, settings.minShelter, settings.hidingPlaces);
  for (const ManualPoint* manual : job.manual) key.add(manual->position, manual->facing, manual->id);
  return key.value();
}

}  // namespace coverbake::detail
