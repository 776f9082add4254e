// Places as the messages write them.
#pragma once

#include <fmt/core.h>

#include "core/body_metrics.hpp"

namespace coverbake::baker {

/// As the command line takes it.
inline std::string placeText(Vec3 p) {
  const Vec3 near = rounded(p, kHundredths);
  return fmt::format("{},{},{}", near.x, near.y, near.z);
}

}  // namespace coverbake::baker
