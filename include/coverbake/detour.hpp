// The optional adapter for games that use Detour. Link `coverbake::detour`; the runtime itself needs no Detour.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "coverbake/world.hpp"

class dtNavMeshQuery;
class dtQueryFilter;

namespace coverbake {

/// One body's navmesh, as the `MSET` file that RecastDemo and many game servers load. It fails if the navmesh is more
/// than one `dtNavMesh` can refer to.
Result<std::vector<std::byte>> navmeshSet(const World& world, std::uint8_t body = 0);

/// Makes a filter weigh that navmesh's areas as the runtime does: costly ground by its cost, to within 5%.
void setAreaCosts(dtQueryFilter& filter);

/// A `CoverQuery::pathLength` that asks the game's own navmesh. Each end may be `reach` metres off it. The query and
/// the filter must outlive the function, which only one thread may use at a time.
std::function<std::optional<float>(Vec3 from, const Point& to)> detourPathLength(const dtNavMeshQuery& query,
                                                                                 const dtQueryFilter& filter,
                                                                                 float reach = 1);

}  // namespace coverbake
