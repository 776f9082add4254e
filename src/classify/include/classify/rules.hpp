// What a mesh is, by the guess from its file and its names, and by the rules that overrule that.
#pragma once

#include <string_view>

#include "classify/guess.hpp"
#include "coverbake/settings.hpp"

namespace coverbake::inline classifier {

inline constexpr float kMostFavour = 1000;

enum class Liquid : std::uint8_t {
  none,
  water,   ///< The ground under it is closed where it is deeper than the body wades.
  deadly,  ///< Lava or its kin. It is no ground, and nor is what lies under it.
};

/// What a mesh stops, and what becomes of the points behind it.
struct MeshClass {
  MeshKind kind = MeshKind::solid;  ///< It is what the mesh was guessed to be, unless a rule overruled that.
  Surface surface;
  float health = kInfinity;
  bool diggable = false, door = false;
  bool blocks = true;      ///< Whether it stops bodies.
  bool hides = true;       ///< Whether it stops sight. How well it stops fire is for its surface to say.
  bool givesCover = true;  ///< Whether points may stand behind it.
  bool ignored = false;    ///< It stops nothing, so the bake leaves it out.
  bool ignoredByRule = false;
  std::vector<std::string> tags;  ///< These two go to the points behind it.
  float favour = 0;

  // These three say what it does to the ground on it or in it.
  Liquid liquid = Liquid::none;
  bool walkable = true;
  float cost = 1;

  bool affectsGround() const { return liquid != Liquid::none || !walkable || cost != 1; }
  /// Whether it can stop hiding at run time.
  bool mayGiveWay() const { return door || destructible(); }
  bool destructible() const { return diggable || health < kInfinity; }
};

/// Whether the rule matches the mesh's material, and its object or one of its groups.
bool appliesTo(const Rule& rule, const Mesh& mesh);

/// Lays the mesh's own properties and the settings' rules over its guess, which `classify` must have set.
MeshClass classOf(const Mesh& mesh, const Settings& settings);

/// Says why `classOf` gives what it does, in clauses such as "its texture is mostly holes; rules[2] applies".
std::string explainClass(const Mesh& mesh, const Settings& settings);

/// The settings' own class of that name, or else the built-in one, or null. Letter case does not matter.
const Surface* findSurface(std::string_view name, const Settings& settings);

/// Every class's name, with commas between.
std::string surfaceNames(const Settings& settings);

/// What a surface gives at a thickness. A sheet, of thickness 0, stands for a wall that is thick enough.
float protectionOf(const Surface& surface, float thickness);

/// `*` matches any run of characters and `?` any one. The case of ASCII letters does not matter.
bool matchesGlob(std::string_view glob, std::string_view text);

}  // namespace coverbake::inline classifier
