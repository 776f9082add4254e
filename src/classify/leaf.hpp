// The shape of a door's leaf, and of the doorway that it shuts.
#pragma once

#include <array>
#include <span>

#include "coverbake/level.hpp"

namespace coverbake::inline classifier {

using Corners = std::array<Vec3, 3>;

/// The triangles near a leaf that stop a body.
struct Doorway {
  std::vector<Corners> fixed;
  std::vector<Corners> otherLeaves;  ///< The other half of a double door serves as a jamb, and is never in the way.
};

/// A thin upright slab of a door's size, with no gap in it that a body would pass.
class Leaf {
 public:
  /// Gives nothing for any other shape, such as a frame.
  static std::optional<Leaf> of(std::span<const Mesh> meshes);

  /// The box that holds all that `fills` looks at.
  const Bounds& reach() const { return reach_; }

  /// Whether these meshes lie within the leaf or stand just proud of it, as a handle does.
  bool carries(std::span<const Mesh> meshes) const;

  /// Whether it has a jamb at each edge, and ground and a clear way on both sides.
  bool fills(const Doorway& doorway) const;

 private:
  Leaf(std::span<const Vec3> vertices, Vec3 normal);

  Vec3 at(float along, float up, float out) const;
  bool hasGap(std::span<const Corners> own) const;
  bool hasJamb(const Doorway& doorway, float side) const;

  Vec3 foot_;  ///< The middle of its bottom edge.
  Vec3 normal_;
  Vec3 size_;  ///< Its width, height and thickness.
  Bounds reach_;
};

}  // namespace coverbake::inline classifier
