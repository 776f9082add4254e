// The one step, between reading a level and baking it, that decides what each mesh is.
#pragma once

#include <functional>
#include <span>

#include "coverbake/level.hpp"

namespace coverbake::inline classifier {

/// One object, with what its file states of it beyond the fields of its meshes.
struct ObjectFacts {
  enum class Collider {
    no,
    byName,  ///< Its name marks it as collision. Exporters write those even for what nothing collides with.
    byFact,  ///< It is the shape of a physics body, so it stops bodies whatever its owner is.
  };

  std::span<Mesh> meshes;
  std::size_t file = 0;
  Collider collider = Collider::no;
  std::optional<std::size_t> owner;  ///< The place in the list of the visible object that a collider stands for.
};

/// Calls `work` for each index below `count`, on any threads.
using ForEach = std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;

/// The `ForEach` that stays on the calling thread.
void forEachInTurn(std::size_t count, const std::function<void(std::size_t)>& work);

/// Sets `Mesh::guess` for every mesh, which must be well formed, and gives a warning for each doubtful guess. After
/// this, `classOf` says what a mesh stops. The result depends neither on the threads nor on the order of the objects.
std::vector<Diagnostic> classify(std::span<const ObjectFacts> objects, const Settings& settings,
                                 const ForEach& forEach = forEachInTurn);

}  // namespace coverbake::inline classifier
