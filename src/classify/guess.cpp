#include "classify/guess.hpp"

#include "steps.hpp"

namespace coverbake::inline classifier {

std::string_view toString(MeshKind kind) {
  constexpr std::string_view kWords[] = {"solid", "collision", "clip", "see_through", "plant",      "water", "effect",
                                         "decal", "trigger",   "sky",  "hidden",      "coarse_lod", "moving"};
  return kWords[static_cast<std::size_t>(kind)];
}

Guess guessByRole(const Mesh& mesh) {
  if (mesh.role == Role::collision) return {.kind = MeshKind::collision, .reason = "it is a collision mesh"};
  if (mesh.role == Role::hidden) return {.kind = MeshKind::hidden, .reason = "the file hides it"};
  if (mesh.role == Role::coarseLod)
    return {.kind = MeshKind::coarseLod, .reason = "a finer level of detail stands for it"};
  if (mesh.role == Role::decal)
    return {.kind = MeshKind::decal, .reason = "it is a sheet that lies on another surface"};
  if (mesh.role == Role::moving) return {.kind = MeshKind::moving, .reason = "it belongs to a body that moves"};
  if (mesh.role == Role::trigger) return {.kind = MeshKind::trigger, .reason = "it belongs to a trigger"};
  return {.reason = "name rules are off, so every triangle is solid"};
}

}  // namespace coverbake::inline classifier
