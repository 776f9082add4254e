// Finds the visible object that a collision mesh stands for.
#pragma once

#include <unordered_map>

#include "scene/conventions.hpp"
#include "scene/scene.hpp"

namespace coverbake::importer {

class Owners {
 public:
  /// `isVisible` says for each object whether it may be an owner. `scene` must outlive this.
  Owners(Scene& scene, std::vector<bool> isVisible);

  /// The owner of a collider that is known by its name. If the collider was exported without the transform of its
  /// owner's parent, as Unreal 4 does, this also moves it to where it belongs.
  std::optional<std::size_t> ofNamed(std::size_t collider, const ColliderName& name);

  /// The owner of a physics shape: the near relative that it fits best, if it lies mostly within one.
  std::optional<std::size_t> ofShape(std::size_t collider) const;

 private:
  Scene& scene_;
  std::vector<bool> isVisible_, isOwner_;
  std::vector<Bounds> bounds_;
  std::unordered_map<std::string, std::vector<std::size_t>> byName_, byUnnumberedName_;
  std::unordered_map<std::size_t, std::vector<std::size_t>> byParent_;
};

/// Whether `cover` reaches over most of `covered` along each axis.
bool coversMostOf(const Bounds& cover, const Bounds& covered);

}  // namespace coverbake::importer
