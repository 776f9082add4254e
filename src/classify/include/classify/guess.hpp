// What a mesh is taken for before any rule has its say.
#pragma once

#include <string_view>

#include "coverbake/level.hpp"

namespace coverbake::inline classifier {

/// A threat sees a body through anything that stops a smaller share of the light.
inline constexpr float kHidingOpacity = 0.75F;

enum class MeshKind : std::uint8_t {
  solid,      ///< Its class of surface says all.
  collision,  ///< It stops bodies alone, as do the next two.
  clip,
  seeThrough,
  plant,  ///< It is not there at all, and nor is any kind after it.
  water,
  effect,
  decal,
  trigger,
  sky,
  hidden,
  coarseLod,
  moving,
};

constexpr bool isAbsent(MeshKind kind) { return kind >= MeshKind::plant; }

/// The word for a kind in summaries and in JSON, such as "see_through".
std::string_view toString(MeshKind kind);

}  // namespace coverbake::inline classifier

struct coverbake::Guess {
  MeshKind kind = MeshKind::solid;
  std::string_view surface = "solid";  ///< The built-in class that it has if it is there.
  std::string_view reason;             ///< A clause that says why. A "{}" in it stands for `word`.
  std::string_view word;
  bool door = false;    ///< It is the leaf of a door, or a part of one.
  bool deadly = false;  ///< It is a pool of lava or its kin.
};
