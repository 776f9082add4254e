#include "survey.hpp"

#include "core/stopwatch.hpp"
#include "cover/finder.hpp"
#include "cover/probes.hpp"
#include "geometry/watched_scene.hpp"
#include "hash.hpp"
#include "nav/open_ground.hpp"
#include "nav/polygons.hpp"

namespace coverbake::baker {
namespace {

/// All that the navmesh depends on.
Bounds navmeshColumn(const Figure& figure) {
  const float border = Grid(figure, 0, 0).border();
  return {{-border, -kInfinity, -border}, {kTileSize + border, kInfinity, kTileSize + border}};
}

NavTile buildNavmesh(std::span<const Triangle> nearby, const Figure& figure, Method method, Probes& probes) {
  const Bounds column = navmeshColumn(figure);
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
  if (job.footprint != nullptr) *job.footprint = {navmeshColumn(figure)};
  Survey result;
  Probes probes;
  result.nav = buildNavmesh(triangles, figure, job.settings.method, probes);
  cost.navmeshSeconds += watch.lap();
  if (probes.empty() && job.manual.empty()) return result;

  const auto scene = device.makeScene(std::move(triangles));
  const WatchedScene watched(*scene);
  Rays rays(job.footprint != nullptr ? static_cast<const RayScene&>(watched) : *scene);
  Placer placer(job, figure, rays, result);
  for (const ManualPoint* manual : job.manual) placer.placeManual(*manual);
  Finder(job.settings, figure, rays, placer).follow(probes);
  result.placed.shrink_to_fit();
  if (job.footprint != nullptr) watched.addFootprint(*job.footprint);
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

}  // namespace coverbake::baker
