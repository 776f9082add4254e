#include "cover/find_cover.hpp"

#include "cover/describe.hpp"
#include "cover/terrain.hpp"
#include "lines/trace.hpp"

namespace coverbake::baker {
namespace {

/// Appends the stretches of a piece that are not on closed ground.
void keepInBounds(const CoverSearch& search, const LinePiece& piece, std::vector<LinePiece>& pieces) {
  const auto isInBounds = [&](Vec3 feet) { return !search.navmesh.isOutOfBounds(feet - search.origin()); };
  std::ranges::move(stretchesWhere(piece, search.criteria.radius, LineEndKind::ledge, isInBounds),
                    std::back_inserter(pieces));
}

/// A bake only counts the probes on islets. One that must say why a place has no cover tries them in full.
void rejectIslets(const CoverSearch& search, const Islets& islets, const std::vector<Pose>& probes) {
  if (!search.job.traces) {
    for (const Pose& probe : probes) search.reject(probe, {RejectReason::smallIsland});
    return;
  }
  const std::vector<Site> sites = cullLowSites(search, findWalls(search, {probes}));
  for (const ScannedPose& scanned : scanProposals(search, proposePoints(search, sites, {}), {}))
    if (const std::optional<float> area = islets.areaAt(scanned.polygon.polygon))
      search.reject(scanned.pose,
                    {RejectReason::smallIsland, *area, search.job.leastIsland, objectOf(scanned.obstacle.part)});
}

}  // namespace

void findCover(const CoverSearch& search, TileBuild& built) {
  const Navmesh& navmesh = search.navmesh;
  const auto keepThoseThatPass = [&](std::span<const Proposal> proposals) {
    std::vector<ScannedPose> kept = scanProposals(search, proposals, built.points);
    for (const ScannedPose& scanned : kept) built.points.push_back(describePoint(search, scanned));
    return kept;
  };
  if (search.criteria.kind == CoverKind::terrain) {
    keepThoseThatPass(proposeTerrainPoints(search, navmesh.polygons));
    return;
  }

  const Islets islets(navmesh, search.job.leastIsland);
  const Probes probes = walkEdges(navmesh, islets, search.criteria);
  rejectIslets(search, islets, probes.onIslets);
  const std::vector<Site> sites = cullLowSites(search, findWalls(search, probes));
  LineTracer lines(search);
  lines.startFrom(sites);
  for (const ScannedPose& kept : keepThoseThatPass(proposePoints(search, sites, lines.rings())))
    if (kept.rank != Rank::angled) lines.startFrom(kept.pose);
  for (const LinePiece& piece : lines.pieces()) keepInBounds(search, piece, built.pieces);
}

}  // namespace coverbake::baker
