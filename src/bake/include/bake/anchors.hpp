// Finds how an object has moved since a correction was anchored to it. It uses the triangles alone, so it works for
// every format, even those that keep no transforms. docs/corrections.md gives the rules.
#pragma once

#include <span>

#include "bake/turned_box.hpp"
#include "coverbake/level.hpp"
#include "coverbake/settings.hpp"

namespace coverbake::baker {

/// Perhaps a mirroring, then a turn about the vertical through `pivot`, and then a shift.
struct Motion {
  Vec3 pivot;
  float degrees = 0;
  Vec3 shift;
  std::optional<Vec3> mirror;  ///< The normal of the upright plane through `pivot` that mirrors the object.
  bool isSure = true;          ///< It is false if the object has changed too much to tell which way round it is.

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

  /// Whether the object fits a box equally well at several angles, as a barrel does.
  bool isRound() const;

 private:
  /// How a surface's area is spread, as seen from above. No order of vertices and no cut into triangles changes it.
  struct Spread {
    Vec3 mean;
    float xx = 0, xz = 0, zz = 0;  ///< The covariances about the mean.
  };

  /// One way in which the anchor's box could lie on the object now.
  struct Fit {
    Box box;
    bool isMirrored = false;
    float degrees = 0;
    float sizeError = 0;    ///< Metres.
    float cornerError = 0;  ///< Metres from the anchor's landmark to the one that the first corners give.
    float middleError = 0;  ///< How far it is from the middle of the surface, in halves of the box.
  };

  ObjectShape(const Mesh& largest, PlanHull hull, const Spread& spread);

  static Spread spreadOf(std::span<const Vec3> corners);
  Vec3 balanceIn(const Box& box) const;
  bool isToldByItsMiddle(const Box& box) const;
  Fit fit(const Anchor& anchor, const Box& box, bool isMirrored) const;
  std::pair<Fit, bool> bestFit(const Anchor& anchor) const;

  std::string object_;
  PlanHull hull_;
  std::vector<Box> boxes_;  ///< The hull's tightest boxes, each in all four of its quarter turns.
  Spread spread_;
  Vec3 landmark_, reversedLandmark_;  ///< The second is for a mirrored mesh, whose triangles were reversed.
};

}  // namespace coverbake::baker
