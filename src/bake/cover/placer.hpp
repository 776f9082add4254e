// Turns a pose into a point: settles it on the ground, scans it and describes it. Works in its tile's coordinates.
#pragma once

#include <unordered_map>

#include "bake/nav_shape.hpp"
#include "cover/describe.hpp"
#include "tile_build.hpp"

namespace coverbake::baker {

inline NameId objectOf(const Part* part) { return part != nullptr ? part->object : NameId::none; }

/// The level direction into a surface, from the side that `look` came from. Nothing for a floor or a ceiling.
std::optional<Vec3> facingInto(const SurfaceHit& wall, Vec3 look);

class Placer {
 public:
  Placer(const TileJob& job, const BodyMetrics& metrics, Rays& rays, TileBuild& survey)
      : job_(job),
        metrics_(metrics),
        rays_(rays),
        build_(survey),
        polygons_(survey.nav),
        origin_(cornerOf(job.coord)) {}

  /// Whether there is a point at the pose, or a little further from the wall, that fires by `side` if one is given.
  /// A pose that was tried before is not tried, or counted, again.
  bool place(const Pose& pose, Rank rank, std::optional<Side> side = {});

  /// Always gives a point.
  void placeManual(const ManualPoint& manual);

  void reject(const Pose& pose, const Rejection& rejection);
  /// Whether anyone will read the grounds of a rejection.
  bool traces() const { return job_.traces; }

  /// How many candidates have had a reason.
  std::size_t judged() const { return judged_; }

  /// Moves a pose along its wall to the nearest multiple of `step`, counted from the world's origin.
  Pose snapped(const Pose& pose, float step) const;

  /// The same for poses within about `grain` metres that face the same way.
  std::uint64_t keyOf(const Pose& pose, float grain, float facingGrain = 0.2F) const;

 private:
  Rejection judge(Pose& pose, Rank rank, std::optional<Side> side, bool mayAdvance = true);
  Rejection settle(Pose& pose);
  Pose exact(const Pose& pose) const;
  NearPolygon polygonUnder(const Pose& pose) const;
  PlacedPoint& keep(PlacedPoint placed, Rank rank, NearPolygon polygon);

  const TileJob& job_;
  const BodyMetrics& metrics_;
  Rays& rays_;
  TileBuild& build_;
  PolygonFinder polygons_;
  Vec3 origin_;
  std::unordered_map<std::uint64_t, bool> tried_;
  std::unordered_map<std::uint64_t, Rank> taken_;
  std::size_t judged_ = 0;
};

}  // namespace coverbake::baker
