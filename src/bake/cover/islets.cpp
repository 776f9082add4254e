#include "cover/islets.hpp"

namespace coverbake::baker {

Islets::Islets(const Navmesh& navmesh, float leastArea) : navmesh_(navmesh), components_(navmesh.polygons) {
  for (const float area : components_.areas) isIslet_.push_back(area < leastArea);
  for (const auto& border : components_.portals)
    for (const Components::Portal& portal : border) isIslet_[portal.component] = false;
}

std::optional<float> Islets::areaAt(std::uint16_t polygon) const {
  const std::uint16_t component = polygon != NavPolygon::kNone ? components_.ofPolygon[polygon] : Components::kNone;
  if (component == Components::kNone || !isIslet_[component]) return std::nullopt;
  return components_.areas[component];
}

bool Islets::holds(std::size_t band, int floor) const {
  const std::vector<std::uint16_t>& polygons = navmesh_.polygonsOfRegions[band];
  const std::size_t region = navmesh_.bands[band]->field().spans[floor].reg;
  return region < polygons.size() && areaAt(polygons[region]).has_value();
}

}  // namespace coverbake::baker
