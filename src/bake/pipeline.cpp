#include "pipeline.hpp"

#include "core/stopwatch.hpp"
#include "cover/finder.hpp"
#include "cover/probes.hpp"
#include "merge/assemble.hpp"
#include "merge/filter.hpp"
#include "merge/islands.hpp"
#include "merge/sealed.hpp"
#include "merge/spacing.hpp"
#include "navmesh/navmesh.hpp"
#include "rays/watched_scene.hpp"
#include "sight/occluders.hpp"
#include "step_runner.hpp"

namespace coverbake::baker {

void runPipeline(StepRunner& run) {
  run.build(buildTile);
  run.eachTile(Step::components, &TileResults::components, findComponents);
  run.eachTile(Step::stitch, &TileResults::stitches, stitchBorders);
  run.allTiles(Step::islands, &TileResults::islands, findIslands);
  run.eachTile(Step::space, &TileResults::spaced, spacePoints);
  run.eachTile(Step::filter, &TileResults::filtered, filterPoints);
  run.allTiles(Step::seal, &TileResults::outcomes, rejectSealedPoints);
  run.eachTile(Step::assemble, &TileResults::assembled, assembleTile);
  run.eachColumn(findOccluders);
}

TileBuild buildTile(const TileJob& job, std::vector<Triangle> triangles, const RayDevice& device) {
  Stopwatch watch;
  const BodyMetrics metrics(job.settings.bodies[job.body]);
  TileBuild built;
  if (job.keepsFootprint) built.footprint = {navmeshColumn(metrics)};

  Navmesh navmesh = buildNavmesh(triangles, metrics);
  const Probes probes = walkEdges(navmesh, metrics, job.settings.method);
  built.nav = std::move(navmesh.polygons);
  navmesh.heightfield.reset();
  built.cost.navmeshSeconds = watch.lap();
  if (probes.empty() && job.manual.empty()) return built;

  const auto scene = device.makeScene(std::move(triangles));
  const WatchedScene watched(*scene);
  Rays rays(job.keepsFootprint ? static_cast<const RayScene&>(watched) : *scene);
  Placer placer(job, metrics, rays, built);
  for (const ManualPoint* manual : job.manual) placer.placeManual(*manual);
  Finder(job.settings, metrics, rays, placer).follow(probes);
  built.points.shrink_to_fit();
  if (job.keepsFootprint) watched.addFootprint(built.footprint);
  built.cost.rays = rays.count();
  built.cost.coverSeconds = watch.lap();
  return built;
}

}  // namespace coverbake::baker
