// What stops sight in one tile: its opaque triangles, packed as the file holds them, and the tree that lines are
// tested against. Coordinates here are measured from the tile's corner.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>

#include "core/memory.hpp"
#include "coverbake/point.hpp"

namespace coverbake::inline core {

struct Occluder {
  std::array<Vec3, 3> corners;
  NameId object = NameId::none;  ///< Set only if the object can be destroyed, dug or opened.
};

/// Metres that a triangle may reach past its tile's column. The baker clips a larger one.
inline constexpr float kOccluderOverhang = 20;

/// Rounds the corners to a fine grid, and drops repeated triangles and those without area. The bytes depend neither on
/// the order of the triangles nor on their winding. They are empty if no triangle is left.
Vector<std::byte> packOccluders(std::span<const Occluder> triangles);

/// Triangles that share their vertices.
struct OccluderMesh {
  struct Triangle {
    std::array<std::uint32_t, 3> corners;
    std::uint32_t object;  ///< Index into `objects`.
  };

  Vector<Vec3> vertices;
  Vector<Triangle> triangles;
  Vector<NameId> objects;
};

/// Gives nothing if the bytes are malformed.
std::optional<OccluderMesh> unpackOccluders(std::span<const std::byte> packed);

/// A line of sight. Only the part from `first` to `last`, as fractions of `step`, can be blocked.
struct SightLine {
  Vec3 origin, step;
  float first = 0, last = 1;

  /// Either side of the triangle blocks it.
  bool crosses(const std::array<Vec3, 3>& triangle) const;
};

/// The objects that stop no sight for now.
struct Absentees {
  std::span<const NameId> destroyed;  ///< Sorted.
  std::span<const NameId> openDoors;

  bool holds(NameId object) const {
    return object != NameId::none &&
           (std::ranges::binary_search(destroyed, object) || std::ranges::find(openDoors, object) != openDoors.end());
  }
};

/// A bounding volume hierarchy with four children to a node.
class OccluderTree {
 public:
  OccluderTree() = default;
  explicit OccluderTree(OccluderMesh mesh);

  /// Some triangle that blocks the line, if one does.
  std::optional<std::array<Vec3, 3>> findBlocker(const SightLine& line, const Absentees& absent) const;

  const OccluderMesh& mesh() const { return mesh_; }

 private:
  static constexpr std::size_t kWidth = 4;

  struct Node {
    /// By the low or high face, then by axis, then by child. An unused child has an empty box.
    std::array<std::array<std::array<float, kWidth>, 3>, 2> faces;
    std::array<std::uint32_t, kWidth> first;      ///< The child's node, or a leaf's first triangle.
    std::array<std::uint32_t, kWidth> triangles;  ///< How many a leaf has. It is 0 for a node.
  };
  class Builder;

  OccluderMesh mesh_;
  Vector<Node> nodes_;
};

/// It is immutable as far as its users can tell, and may be shared between threads.
class Occluders {
 public:
  explicit Occluders(Vector<std::byte> packed) : packed_(std::move(packed)) {}

  std::span<const std::byte> packed() const { return packed_; }

  /// Builds the tree unless that has been done. Gives false, and an empty tree, if the bytes are malformed.
  bool prepare() const;

  /// A bake that only writes a file never asks for the tree, and so never builds it.
  const OccluderTree& tree() const {
    if (!prepared_.load(std::memory_order_acquire)) prepare();
    return tree_;
  }

 private:
  Vector<std::byte> packed_;
  mutable std::mutex mutex_;
  mutable std::atomic<bool> prepared_ = false;
  mutable bool wellFormed_ = false;
  mutable OccluderTree tree_;
};

}  // namespace coverbake::inline core
