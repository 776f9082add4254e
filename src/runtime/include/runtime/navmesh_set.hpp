// The `MSET` file that RecastDemo and many game servers load.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "coverbake/world.hpp"

namespace coverbake::runtime {

/// One body's navmesh. Fails if it is more than one `dtNavMesh` can refer to.
Result<std::vector<std::byte>> navmeshSet(const World& world, std::uint8_t body = 0);

}  // namespace coverbake::runtime
