// What stops sight in a tile, as bytes. docs/format.md gives the layout. Coordinates are measured from the tile's
// corner.
#pragma once

#include <optional>

#include "core/affine.hpp"
#include "core/bytes.hpp"
#include "core/memory.hpp"
#include "coverbake/point.hpp"

namespace coverbake::inline core {

struct Occluder {
  std::array<Vec3, 3> corners;
  NameId object = NameId::none;  ///< Set only if the object can be destroyed, dug or opened.
};

/// A model is a mesh that is placed many times, and stored once. It is known by the checksum of its packed triangles.
using ModelId = std::uint64_t;

struct ModelPlacement {
  ModelId model = 0;
  Affine transform;
  NameId object = NameId::none;  ///< As in `Occluder`.
};

/// Metres that a triangle may reach past its tile's column. The baker clips a larger one.
inline constexpr float kOccluderOverhang = 20;
/// Metres that a model may reach from its own origin.
inline constexpr float kModelReach = 80;
/// A placement changes a model's volume by no less than this factor, so that it can be undone.
inline constexpr float kLeastModelVolume = 1e-3F;

/// Rounds the corners to a fine grid, and drops repeated triangles and those without area. The bytes depend neither on
/// the order of the triangles or the placements, nor on winding. They are empty if nothing is left.
Vector<std::byte> packOccluders(std::span<const Occluder> triangles, std::span<const ModelPlacement> placements = {});

/// The bytes start with the models and their placements. These two read them, in this order.
Vector<ModelId> readModelIds(ByteReader& in);
Vector<ModelPlacement> readPlacements(ByteReader& in, std::span<const ModelId> models);

/// Triangles that share their vertices. A batch is small enough to unpack within a frame.
struct OccluderBatch {
  struct Triangle {
    std::array<std::uint32_t, 3> corners;
    std::uint32_t object;  ///< Index into `objects`.
  };

  Vector<Vec3> vertices;
  Vector<Triangle> triangles;
  Vector<NameId> objects;

  std::array<Vec3, 3> cornersOf(const Triangle& triangle) const {
    return {vertices[triangle.corners[0]], vertices[triangle.corners[1]], vertices[triangle.corners[2]]};
  }
};

/// Batches follow the placements, to the end of the bytes.
OccluderBatch readBatch(ByteReader& in);

}  // namespace coverbake::inline core
