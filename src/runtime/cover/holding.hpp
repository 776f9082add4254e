// Staying put: whether an NPC whose point hides it, but has lost its shot, should wait there or look elsewhere.
#pragma once

#include "cover/judge.hpp"

namespace coverbake::runtime {

struct Holding {
  bool lacksShot = false;   ///< The held point hides, and has no shot.
  bool holdsOut = false;    ///< It is to be left only for a shot that will last.
  bool awaitsShot = false;  ///< It is to be scored as if it had a shot.
};

Holding judgeHeldPoint(const Judge& judge);

/// Whether a figure would still hide, and have a shot, if the threats took a few steps to either side.
bool keepsShot(const Judge& judge, const Figure& figure);

}  // namespace coverbake::runtime
