// Places as the messages write them.
#pragma once

#include <fmt/core.h>

#include "bake/figure.hpp"

namespace coverbake::detail {

/// As the command line takes it.
inline std::string placeText(Vec3 p) {
  const Vec3 near = rounded(p, kHundredths);
  return fmt::format("{},{},{}", near.x, near.y, near.z);
}

}  // namespace coverbake::detail
