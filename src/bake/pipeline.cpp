#include "pipeline.hpp"

#include "core/stopwatch.hpp"
#include "cover/find_cover.hpp"
#include "cover/manual.hpp"
#include "ground/landings.hpp"
#include "ground/ledges.hpp"
#include "lines/join.hpp"
#include "merge/assemble.hpp"
#include "merge/filter.hpp"
#include "merge/islands.hpp"
#include "merge/isolation.hpp"
#include "merge/sealed.hpp"
#include "merge/spacing.hpp"
#include "navmesh/navmesh.hpp"
#include "rays/tile_scene.hpp"
#include "sight/occluders.hpp"
#include "step_runner.hpp"

namespace coverbake::baker {

void runPipeline(StepRunner& run) {
  run.build(buildTile);  // The `navmesh` and `cover` stages.

  // The `merge` stage.
  run.eachTile(Step::components, &TileResults::components, findComponents);
  run.eachTile(Step::stitch, &TileResults::stitches, stitchBorders);
  run.eachTile(Step::land, &TileResults::landings, landLinks);
  run.allTiles(Step::islands, &TileResults::islands, findIslands);
  run.eachTile(Step::space, &TileResults::spaced, spacePoints);
  run.eachTile(Step::filter, &TileResults::filtered, filterPoints);
  run.allTiles(Step::seal, &TileResults::outcomes, rejectSealedPoints);
  run.allTiles(Step::isolate, &TileResults::isolated, findIsolated);

  // The `lines` stage.
  run.eachTile(Step::trim, &TileResults::pieces, trimPieces);
  run.eachTile(Step::link, &TileResults::links, linkPieces);
  run.allTiles(Step::join, &TileResults::lines, joinLines);

  run.eachTile(Step::assemble, &TileResults::assembled, assembleTile);
  run.eachColumn(findOccluders);  // The `sight` stage.
}

TileBuild buildTile(const TileJob& job, Scenery scenery, const RayDevice& device) {
  Stopwatch watch;
  const Body& body = job.settings.bodies[job.body];
  const TileScene scene(device, std::move(scenery), job.keepsFootprint);
  Rays rays(scene);
  TileBuild built;

  Navmesh navmesh = buildNavmesh(scene.scenery(), job.ground, BodyMetrics(body), rays);
  built.ledges = findLedgeLinks(navmesh.polygons, body, rays);
  built.enclosures = findEnclosures(navmesh.polygons, scene.scenery(), BodyMetrics(body), rays);
  built.cost.navmeshSeconds = watch.lap();

  const PolygonFinder polygons(navmesh.polygons);
  const auto searchFor = [&](CoverKind kind) {
    return CoverSearch{job, Criteria(job.settings, body, kind), rays, navmesh, polygons, built.log};
  };
  built.points = placeManualPoints(searchFor(CoverKind::obstacle));
  for (const CoverKind kind : coverKindsOf(job.settings, body)) findCover(searchFor(kind), built);

  built.nav = std::move(navmesh.polygons);
  built.points.shrink_to_fit();
  built.footprint = scene.footprint(navmeshColumn(BodyMetrics(body)));
  built.cost.rays = rays.count();
  built.cost.coverSeconds = watch.lap();
  return built;
}

}  // namespace coverbake::baker
