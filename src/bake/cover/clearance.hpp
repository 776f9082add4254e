// Whether a body can stand at a place.
#pragma once

#include "core/body_metrics.hpp"
#include "rays/rays.hpp"

namespace coverbake::baker {

struct Ground {
  Vec3 place;
  SurfaceHit hit;
};

/// The highest surface within `within` metres above or below `p`.
inline std::optional<Ground> groundNear(Rays& rays, Vec3 p, float within) {
  const Ray down{p + kUp * within, -kUp, 2 * within};
  const auto hit = rays.surface(down, layer::solid);
  return hit ? std::optional(Ground{down.at(hit->distance), *hit}) : std::nullopt;
}

/// Whether the ground goes on all round a place, which is then not on the very edge of a step.
inline bool isFirm(Rays& rays, const BodyMetrics& metrics, Vec3 feet) {
  const float spread = 0.01F * metrics.widthScale;
  const float within = 0.1F * metrics.widthScale;
  const auto down = [&](float x, float z) {
    return Ray{feet + Vec3{x * spread, within, z * spread}, -kUp, 2 * within};
  };
  std::array<RayHit, 3> hits;
  rays.cast(std::array{down(1, 0.2F), down(-0.7F, 0.8F), down(-0.3F, -1)}, hits, layer::solid);
  return std::ranges::all_of(hits, &RayHit::operator bool);
}

/// What is in the way of a standing body. Below the height of a step only its axis has to be clear.
inline std::optional<SurfaceHit> obstruction(Rays& rays, const BodyMetrics& metrics, Vec3 feet) {
  const float rise = metrics.radius * std::sqrt(1 - metrics.minNormalY * metrics.minNormalY) / metrics.minNormalY;
  const float knee = std::min(std::max(metrics.climb, rise) + 0.1F * metrics.heightScale, metrics.height / 2);
  const float crown = metrics.height * 0.97F;
  if (auto hit = rays.intruder({feet + kUp * knee, metrics.radius, crown - knee})) return hit;
  auto hit = rays.surface({feet + kUp * (metrics.shin / 2), kUp, knee - metrics.shin / 2}, layer::solid);
  if (hit) hit->distance = 0;
  return hit;
}

}  // namespace coverbake::baker
