#include "areas.hpp"

#include <DetourNavMeshQuery.h>

#include "coverbake/detour.hpp"

namespace coverbake {
namespace {

// The ids from 0 to 2 are those of `Area`.
constexpr unsigned char kOtherLink = 3, kFirstFoundLink = 4, kFirstCostly = 8;
constexpr std::array<std::string_view, 3> kFoundKinds{"drop", "mantle", "vault"};

/// A cost doubles over this many ids.
constexpr float kIdsPerDoubling = 8;

detour::DetourArea withOwnFlag(unsigned id) {
  return {static_cast<unsigned char>(id), static_cast<unsigned short>(1U << id)};
}

}  // namespace

detour::DetourArea detour::areaOf(const NavPolygon& polygon) {
  DetourArea area = withOwnFlag(static_cast<unsigned>(polygon.area));
  const long steps = std::lround(kIdsPerDoubling * std::log2(polygon.cost));
  if (polygon.area == Area::ground && steps > 0) area.id = static_cast<unsigned char>(kFirstCostly + steps - 1);
  return area;
}

detour::DetourArea detour::areaOf(const Link& link) {
  const auto index = static_cast<unsigned>(std::ranges::find(kFoundKinds, link.kind) - kFoundKinds.begin());
  return withOwnFlag(index < kFoundKinds.size() ? kFirstFoundLink + index : kOtherLink);
}

void setAreaCosts(dtQueryFilter& filter) {
  for (int id = kFirstCostly; id < DT_MAX_AREAS; ++id)
    filter.setAreaCost(id, std::exp2(static_cast<float>(id - kFirstCostly + 1) / kIdsPerDoubling));
}

}  // namespace coverbake
