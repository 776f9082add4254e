// Checks that a simplified surface stays close to the one that it stands for.
#pragma once

#include <cstdint>
#include <span>

#include "coverbake/math.hpp"

namespace coverbake::baker {

/// Whether each sample lies within `tolerance` of some triangle. It is quickest if neighbours in the list lie close.
bool covers(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices, std::span<const Vec3> samples,
            float tolerance);

}  // namespace coverbake::baker
