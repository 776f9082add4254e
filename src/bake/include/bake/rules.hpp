// What a mesh is, going by its names and the settings' rules.
#pragma once

#include <string_view>

#include "coverbake/level.hpp"
#include "coverbake/settings.hpp"

namespace coverbake::baker {

/// All that a bake knows of a triangle, besides its corners.
struct Part {
  NameId object = NameId::none, material = NameId::none, surfaceName = NameId::none;
  Surface surface;
  float health = kInfinity;
  bool diggable = false, door = false, ignored = false;
  bool blocks = true;      ///< Whether it stops bodies.
  bool hides = true;       ///< Whether it stops sight. How well it stops fire is for its surface to say.
  bool givesCover = true;  ///< Whether points may stand behind it.
  std::uint64_t hash = 0;  ///< Of all the above.

  bool destructible() const { return diggable || health < kInfinity; }
};

bool appliesTo(const Rule& rule, const Mesh& mesh);

Part classify(const Mesh& mesh, const Settings& settings);

/// The settings' own class of that name, or else the built-in one, or null. Letter case does not matter.
const Surface* findSurface(std::string_view name, const Settings& settings);

/// Every class's name, with commas between.
std::string surfaceNames(const Settings& settings);

/// What a surface gives at a thickness. A sheet, of thickness 0, stands for a wall that is thick enough.
float protectionOf(const Surface& surface, float thickness);

/// `*` matches any run of characters and `?` any one. The case of ASCII letters does not matter.
bool matchesGlob(std::string_view glob, std::string_view text);

}  // namespace coverbake::baker
