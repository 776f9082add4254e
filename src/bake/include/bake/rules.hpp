// What a mesh is, by the guess from its file and its names, and by the rules that overrule that.
#pragma once

#include <string_view>

#include "bake/guess.hpp"
#include "coverbake/settings.hpp"

namespace coverbake::baker {

inline constexpr float kMostFavour = 1000;

/// All that a bake knows of a triangle, besides its corners.
struct ClassedPart {
  NameId object = NameId::none, material = NameId::none, surfaceName = NameId::none;
  Surface surface;
  float health = kInfinity;
  bool diggable = false, door = false, ignored = false;
  bool blocks = true;      ///< Whether it stops bodies.
  bool hides = true;       ///< Whether it stops sight. How well it stops fire is for its surface to say.
  bool givesCover = true;  ///< Whether points may stand behind it.
  std::uint64_t hash = 0;  ///< It covers all of the above, which is all that a tile's build depends on.

  Kind kind = Kind::solid;  ///< What it was guessed to be, unless a rule overruled that.
  bool ignoredByRule = false;
  std::vector<std::string> tags;  ///< These two go to the points behind it.
  float favour = 0;

  bool destructible() const { return diggable || health < kInfinity; }
};

/// Whether the rule matches the mesh's material, and its object or one of its groups.
bool appliesTo(const Rule& rule, const Mesh& mesh);

/// The result depends on this mesh alone, so a live edit never changes what another mesh is.
ClassedPart classify(const Mesh& mesh, const Settings& settings);

/// Says why `classify` gives what it does, in clauses such as "its texture is mostly holes; rules[2] applies".
std::string explainClass(const Mesh& mesh, const Settings& settings);

/// The settings' own class of that name, or else the built-in one, or null. Letter case does not matter.
const Surface* findSurface(std::string_view name, const Settings& settings);

/// Every class's name, with commas between.
std::string surfaceNames(const Settings& settings);

/// What a surface gives at a thickness. A sheet, of thickness 0, stands for a wall that is thick enough.
float protectionOf(const Surface& surface, float thickness);

/// `*` matches any run of characters and `?` any one. The case of ASCII letters does not matter.
bool matchesGlob(std::string_view glob, std::string_view text);

}  // namespace coverbake::baker
