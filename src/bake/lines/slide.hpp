// One step of a body that slides along cover.
#pragma once

#include "cover/criteria.hpp"
#include "coverbake/line.hpp"
#include "rays/rays.hpp"

namespace coverbake::baker {

/// Where a step ended, or what stopped it.
struct Slide {
  Pose pose;
  CoverType type = CoverType::low;
  std::optional<LineEndKind> stop;
};

/// Whether a line may run along a surface.
bool canSlideAlong(const SurfaceHit& wall);

/// Steps back if the wall leans, and tests that a body there stands on ground, fits and is hidden.
Slide standInCover(Rays& rays, const Criteria& criteria, const Pose& square);

/// Squares a pose up to its wall, and then does the same.
Slide enterCover(Rays& rays, const Criteria& criteria, const Pose& near);

/// Moves `metres` to one side along cover of the same type, following the wall as it bends.
Slide slide(Rays& rays, const Criteria& criteria, const Slide& from, Side side, float metres);

}  // namespace coverbake::baker
