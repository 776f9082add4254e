#include "geometry/convex_hull.hpp"

#include <libqhullcpp/Qhull.h>
#include <libqhullcpp/QhullFacetList.h>
#include <libqhullcpp/QhullVertexSet.h>

#include <array>
#include <sstream>

namespace coverbake::importer {

std::vector<std::uint32_t> convexHull(std::span<const Vec3> points) {
  if (points.size() < 4 || !std::ranges::all_of(points, isFinite)) return {};
  std::vector<double> coordinates;
  for (const Vec3 point : points) coordinates.insert(coordinates.end(), {point.x, point.y, point.z});

  std::ostringstream unheard;
  orgQhull::Qhull hull;
  hull.setErrorStream(&unheard);
  hull.setOutputStream(&unheard);
  try {
    // "Qt" cuts each facet into triangles, and "Pp" keeps quiet about a hull that is thin.
    hull.runQhull("", 3, static_cast<int>(points.size()), coordinates.data(), "Qt Pp");
  } catch (const orgQhull::QhullError&) {
    hull.clearQhullMessage();
    return {};
  }

  std::vector<std::uint32_t> indices;
  for (const orgQhull::QhullFacet& facet : hull.facetList()) {
    std::array<std::uint32_t, 3> corners{};
    for (int i = 0; std::uint32_t & corner : corners)
      corner = static_cast<std::uint32_t>(facet.vertices()[i++].point().id());
    const Vec3 normal = cross(points[corners[1]] - points[corners[0]], points[corners[2]] - points[corners[0]]);
    const double* outward = facet.hyperplane().coordinates();
    if (normal.x * outward[0] + normal.y * outward[1] + normal.z * outward[2] < 0) std::swap(corners[1], corners[2]);
    indices.insert(indices.end(), corners.begin(), corners.end());
  }
  return indices;
}

}  // namespace coverbake::importer
