// Tests many places against many meshes, without a ray scene.
#pragma once

#include <functional>
#include <span>

#include "coverbake/level.hpp"

namespace coverbake::inline classifier {

/// A place on a mesh, at which to look for another mesh.
struct SurfaceProbe {
  Vec3 place, normal;
  Mesh* from = nullptr;
  const Mesh* found = nullptr;
};

struct ProbeSearch {
  /// A probe can meet a triangle only if it lies within the triangle's bounds, with these added to them.
  Bounds margin;
  std::function<bool(const Mesh&)> counts;
  std::function<bool(const SurfaceProbe&, Vec3 a, Vec3 b, Vec3 c)> meets;
};

/// Sets `found` on each probe that meets a triangle of a mesh that counts, other than its own. It reorders the probes.
void runProbes(std::span<Mesh* const> meshes, std::span<SurfaceProbe> probes, const ProbeSearch& search);

/// Whether the line through `place` along `direction` crosses the triangle from its front.
bool isOverTriangle(Vec3 place, Vec3 direction, Vec3 a, Vec3 b, Vec3 c);

}  // namespace coverbake::inline classifier
