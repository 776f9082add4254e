// Whether a level looks like a place for people, or was read in the wrong unit, on its side or inside out.
#pragma once

#include <string>
#include <vector>

#include "coverbake/import.hpp"
#include "scene/footing.hpp"

namespace coverbake::importer {

/// How the level was read. The advice starts from this.
struct Reading {
  std::string name;
  double unit = 1;
  bool zUp = false;
  bool flipped = false;
  float shortestBody = 0, tallestBody = 0;  ///< Metres.
};

/// Each warning names the option that fixes it.
void checkPlausible(std::span<const BoundedMesh> level, const Reading& reading, std::vector<Diagnostic>& warnings);

}  // namespace coverbake::importer
