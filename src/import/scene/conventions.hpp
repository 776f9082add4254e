// What Unreal, Unity and Godot mean by an object's name.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace coverbake::importer {

struct ColliderName {
  enum class Style {
    unreal,       ///< Each of its pieces is a convex hull, and it always replaces its owner's collision.
    godot,        ///< It is its own triangles, and it belongs to its parent if that has a mesh.
    godotConvex,  ///< It is the same, but one convex hull.
  };

  Style style = Style::unreal;
  std::vector<std::string> owners;  ///< The names that its visible object may have, in lower case and best first.
};

/// Reads "UCX_Wall_01", "Wall-colonly" or "Wall_Collider". Gives nothing for any other name.
std::optional<ColliderName> asCollider(std::string_view name);

/// Whether the name is like "Wall-col", which is visible and its own collision.
bool isOwnCollision(std::string_view name);

/// Whether Godot would leave out the object with its children, or make something of it that is not solid.
bool isNotImported(std::string_view name);
bool isNotSolid(std::string_view name);

struct LodName {
  std::string stem;  ///< It is in lower case.
  /// These digits are the level, and may go on with the number of a copy: Godot calls the second "Wall_LOD1"
  /// "Wall_LOD12". So they are compared as text.
  std::string digits;
};

/// "Wall_LOD2.001" and "Wall_LOD2_1" give "wall" and "2". Gives nothing for a name without a level of detail.
std::optional<LodName> asLod(std::string_view name);

/// "Wall.001" gives "Wall". Blender numbers its duplicates so.
std::string_view withoutCopyNumber(std::string_view name);

/// "Wall2", "Wall_1", "Wall (1)", "Wall__1_" and "Wall.001" all give "Wall". Each editor numbers its copies in one of
/// these ways. A number that an artist meant goes too.
std::string_view withoutAnyNumber(std::string_view name);

/// Whether the name is one that Godot made from a node's type, such as "MeshInstance3D17".
bool isNodeTypeName(std::string_view name);

}  // namespace coverbake::importer
