// Debug drawing, through the game's own line renderer.
#pragma once

#include <cstdint>
#include <functional>

#include "coverbake/path.hpp"

namespace coverbake {

/// What a drawn line shows. Each is a bit, so that several can be asked for at once.
enum class DrawLayer : std::uint32_t {
  wall = 1U << 0,     ///< An edge of the navmesh.
  polygon = 1U << 1,  ///< A side between two polygons.
  link = 1U << 2,
  point = 1U << 3,   ///< A point's height, and its facing.
  muzzle = 1U << 4,  ///< From a point to each of its muzzles.
  line = 1U << 5,    ///< A cover line.
  occluder = 1U << 6,
  path = 1U << 7,
};

/// The colour is a suggestion, as 0xRRGGBB.
using DrawLine = std::function<void(Vec3 from, Vec3 to, DrawLayer layer, std::uint32_t color)>;

struct DrawQuery {
  Vec3 center;
  float radius = 30;  ///< Metres. A line is drawn if any part of it is this near.
  std::uint8_t body = 0;
  std::uint32_t layers = ~static_cast<std::uint32_t>(DrawLayer::occluder);  ///< Bits of `DrawLayer`.
};

void draw(const World& world, const DrawQuery& query, const DrawLine& drawLine);
void draw(const Path& path, const DrawLine& drawLine);

}  // namespace coverbake
