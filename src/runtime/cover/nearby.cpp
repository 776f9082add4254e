// The searches for points by straight distance alone.
#include "core/tiles.hpp"
#include "coverbake/query.hpp"

namespace coverbake {

const Point* nearestCover(const World& world, Vec3 place, float radius, std::uint8_t body) {
  const Point* nearest = nullptr;
  if (!inRange(place) || !(radius >= 0)) return nearest;
  forEachPoint(world.data(), body, place, radius, [&](TileIndex tile, std::uint32_t index) {
    const Point& point = world.data().tiles[tile]->points[index];
    if (nearest == nullptr || distance(place, point.position) < distance(place, nearest->position)) nearest = &point;
  });
  return nearest;
}

void pointsWithin(const World& world, Vec3 place, float radius, std::uint8_t body, std::vector<const Point*>& points) {
  points.clear();
  if (!inRange(place) || !(radius >= 0)) return;
  forEachPoint(world.data(), body, place, radius, [&](TileIndex tile, std::uint32_t index) {
    points.push_back(&world.data().tiles[tile]->points[index]);
  });
}

}  // namespace coverbake
