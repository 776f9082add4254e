// From a probe to the poses that are worth scanning: finds the real wall, culls with a few rays, and moves what
// is left to a corner or on to the even spacing.
#pragma once

#include <memory_resource>
#include <unordered_set>

#include "cover/placer.hpp"

namespace coverbake::baker {

class Finder {
 public:
  Finder(const Settings& settings, const BodyMetrics& metrics, Rays& rays, Placer& placer)
      : settings_(settings), metrics_(metrics), rays_(rays), placer_(placer) {}

  void follow(std::span<const Pose> probes);

 private:
  /// What the cheap rays found open.
  struct Openings {
    bool over = false;
    float leanHeight = 0;
    std::array<std::optional<float>, 2> leans;  ///< Leftward offsets.
    bool ledge = false;                         ///< A lean was open, but had no ground.
  };

  std::optional<Vec3> look(const Pose& probe);
  Rejection whyNoWall(const Pose& probe, float reach);
  std::optional<Pose> squareUp(const Pose& from, float reach, const Part** part = nullptr);
  bool firstVisit(const Pose& pose, float grain);
  void consider(Pose site, const Part* wall);
  Openings findOpenings(const Pose& site);
  bool placeAtCorner(const Pose& site, Side side, float open, float up);
  bool placeEvenly(const Pose& site, Rank rank);
  bool placeSquarely(const Pose& site, const Pose& moved, Rank rank);
  bool runsOn(const Pose& site, float stride);

  const Settings& settings_;
  const BodyMetrics& metrics_;
  Rays& rays_;
  Placer& placer_;
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::unordered_set<std::uint64_t> visited_{&arena_};
};

}  // namespace coverbake::baker
