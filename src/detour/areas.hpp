// What Detour's area ids and flags stand for. Its file holds no costs, so an id says what its ground costs.
#pragma once

#include "core/world_data.hpp"

namespace coverbake::detour {

struct DetourArea {
  unsigned char id = 0;
  unsigned short flags = 0;
};

DetourArea areaOf(const NavPolygon& polygon);
DetourArea areaOf(const Link& link);

}  // namespace coverbake::detour
