// This uses Qhull's C interface. Its C++ one crashes on a flat hull unless its two libraries are linked in one order.
#include "geometry/convex_hull.hpp"

#include <libqhull_r/libqhull_r.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>
#include <string>

namespace coverbake::importer {
namespace {

/// Qhull explains at length why flat points have no hull, and must have a file to do so in.
std::FILE* nowhere() {
#ifdef _WIN32
  static std::FILE* const file = std::fopen("NUL", "w");
#else
  static std::FILE* const file = std::fopen("/dev/null", "w");
#endif
  return file;
}

struct FreeHull {
  void operator()(qhT* hull) const {
    int blocks = 0, bytes = 0;
    qh_freeqhull(hull, False);
    qh_memfreeshort(hull, &blocks, &bytes);
    delete hull;
  }
};

}  // namespace

std::vector<std::uint32_t> convexHull(std::span<const Vec3> points) {
  if (points.size() < 4 || !std::ranges::all_of(points, isFinite)) return {};
  std::vector<double> coordinates;
  for (const Vec3 point : points) coordinates.insert(coordinates.end(), {point.x, point.y, point.z});

  const std::unique_ptr<qhT, FreeHull> hull(new qhT);
  qh_zero(hull.get(), nowhere());
  std::string options = "qhull Qt Pp";  // "Qt" cuts each facet into triangles, and "Pp" accepts a thin hull.
  if (qh_new_qhull(hull.get(), 3, static_cast<int>(points.size()), coordinates.data(), False, options.data(), nullptr,
                   nowhere()) != 0)
    return {};

  std::vector<std::uint32_t> indices;
  // The last facet of the list only marks its end.
  for (const facetT* facet = hull->facet_list; facet->next != nullptr; facet = facet->next) {
    std::array<std::uint32_t, 3> corners{};
    for (int i = 0; i < 3; ++i)
      corners[i] = static_cast<std::uint32_t>(qh_pointid(hull.get(), SETelemt_(facet->vertices, i, vertexT)->point));
    const Vec3 normal = cross(points[corners[1]] - points[corners[0]], points[corners[2]] - points[corners[0]]);
    const double* outward = facet->normal;
    if (normal.x * outward[0] + normal.y * outward[1] + normal.z * outward[2] < 0) std::swap(corners[1], corners[2]);
    indices.insert(indices.end(), corners.begin(), corners.end());
  }
  return indices;
}

}  // namespace coverbake::importer
