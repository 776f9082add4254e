// What the steps of one tile's search for cover share. They all work in the tile's own coordinates.
#pragma once

#include "bake/nav_shape.hpp"
#include "cover/criteria.hpp"
#include "navmesh/navmesh.hpp"
#include "tile_build.hpp"

namespace coverbake::baker {

struct CoverSearch {
  const TileJob& job;
  Criteria criteria;
  Rays& rays;
  const Navmesh& navmesh;
  const PolygonFinder& polygons;
  CandidateLog& log;

  Vec3 origin() const { return cornerOf(job.coord); }

  /// Counts a rejected candidate, and keeps it if the bake is traced.
  void reject(const Pose& pose, const BakeRejection& rejection) const {
    ++log.rejected[static_cast<std::size_t>(rejection.reason)];
    if (job.traces)
      log.traced.push_back({pose.feet + origin(), pose.facing, rejection.reason, job.body, rejection.measured,
                            rejection.limit, rejection.object, rejection.rival});
  }
};

inline NameId objectOf(const ClassedPart* part) { return part != nullptr ? part->object : NameId::none; }

}  // namespace coverbake::baker
