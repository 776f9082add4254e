// Finds how an object has moved since a correction was anchored to it. It uses the triangles alone, so it works for
// every format, even those that keep no transforms. docs/designers.md gives the rules.
#pragma once

#include <span>

#include "bake/turned_box.hpp"
#include "coverbake/level.hpp"
#include "coverbake/settings.hpp"

namespace coverbake::baker {

/// A turn about the vertical through `pivot`, and then a shift.
struct Motion {
  Vec3 pivot;
  float degrees = 0;
  Vec3 shift;

  /// Moves a pose. A motion of nothing leaves every bit as it was.
  void apply(Vec3& position, Vec3& facing) const;
};

/// An object's shape and place, as far as an anchor needs them.
class ObjectShape {
 public:
  /// `meshes` are all of one object. Returns nothing if they have no triangles.
  static std::optional<ObjectShape> of(std::span<const Mesh* const> meshes);

  /// Records where the object is now.
  Anchor anchor() const;

  /// The motion that has brought the object here from where the anchor has it.
  Motion motionSince(const Anchor& anchor) const;

 private:
  ObjectShape(std::string object, PlanHull hull, Vec3 landmark);

  std::optional<float> rigidTurn(const Anchor& anchor) const;
  float turnOfEdited(const Anchor& anchor) const;

  std::string object_;
  PlanHull hull_;
  std::vector<Box> boxes_;  ///< The hull's tightest boxes, each in all four of its quarter turns.
  Vec3 landmark_;
};

}  // namespace coverbake::baker
