// What it means for a body to be hidden. The baker keeps a point, and the runtime chooses one, by this same test.
#pragma once

#include "core/body_metrics.hpp"

namespace coverbake::inline core {

inline constexpr std::size_t kSilhouetteSamples = 9;

/// A body is hidden from an eye that sees no more of its samples than this.
inline constexpr std::size_t kMostSamplesSeen = 1;

/// Samples a body whose top is `top` above its feet: at its middle and at both shoulders, at three heights. The top
/// row, which shows first, comes first.
inline std::array<Vec3, kSilhouetteSamples> silhouette(const BodyMetrics& metrics, const Pose& pose, float top) {
  // The hips and knees stay where they are in a taller crouch, and sink with a body that lies down.
  const float hips = std::min(0.6F * metrics.heightScale, 0.75F * top);
  const float knees = hips / 2;
  std::array<Vec3, kSilhouetteSamples> samples;
  std::size_t next = 0;
  for (const float up : {top, hips, knees})
    for (const float leftward : {metrics.shoulder, -metrics.shoulder, 0.0F}) samples[next++] = pose.at(leftward, up);
  return samples;
}

}  // namespace coverbake::inline core
