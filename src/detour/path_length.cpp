#include <DetourNavMeshQuery.h>

#include <array>
#include <bit>

#include "core/geometry.hpp"
#include "coverbake/detour.hpp"

namespace coverbake {
namespace {

constexpr int kMaxPolygons = 512;  // In the way to one cover point.

using Floats = std::array<float, 3>;

std::optional<float> measure(const dtNavMeshQuery& query, const dtQueryFilter& filter, float reach, Vec3 from,
                             Vec3 to) {
  const Floats extent{reach, reach, reach};
  const std::array asked{std::bit_cast<Floats>(from), std::bit_cast<Floats>(to)};
  std::array<Floats, 2> ends{};
  std::array<dtPolyRef, 2> polygons{};
  for (std::size_t end = 0; end < ends.size(); ++end) {
    query.findNearestPoly(asked[end].data(), extent.data(), &filter, &polygons[end], ends[end].data());
    if (polygons[end] == 0) return std::nullopt;
  }

  // Detour calls a partial path a success too, with a detail bit set.
  std::array<dtPolyRef, kMaxPolygons> corridor;
  int count = 0;
  query.findPath(polygons[0], polygons[1], ends[0].data(), ends[1].data(), &filter, corridor.data(), &count,
                 kMaxPolygons);
  if (count == 0 || corridor[count - 1] != polygons[1]) return std::nullopt;
  std::array<float, 3 * (kMaxPolygons + 2)> corners;
  query.findStraightPath(ends[0].data(), ends[1].data(), corridor.data(), count, corners.data(), nullptr, nullptr,
                         &count, kMaxPolygons + 2);
  float metres = 0;
  Vec3 last = from;
  for (int i = 0; i < count; ++i) {
    const Vec3 corner{corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]};
    metres += i == 0 ? flatDistance(last, corner) : distance(last, corner);
    last = corner;
  }
  return metres + flatDistance(last, to);
}

}  // namespace

std::function<std::optional<float>(Vec3, const Point&)> detourPathLength(const dtNavMeshQuery& query,
                                                                         const dtQueryFilter& filter, float reach) {
  return
      [&query, &filter, reach](Vec3 from, const Point& to) { return measure(query, filter, reach, from, to.position); };
}

}  // namespace coverbake
