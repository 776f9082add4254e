// What stops sight in one tile: its opaque triangles and the models that are placed in it, packed as the file holds
// them, and the trees that lines are tested against. Coordinates here are measured from the tile's corner.
#pragma once

#include <atomic>
#include <mutex>

#include "core/box_tree.hpp"
#include "core/occluder_codec.hpp"

namespace coverbake::inline core {

/// The objects that stop no sight for now.
struct Absentees {
  std::span<const NameId> destroyed;  ///< Sorted.
  std::span<const NameId> openDoors;

  bool holds(NameId object) const {
    return object != NameId::none &&
           (std::ranges::binary_search(destroyed, object) || std::ranges::find(openDoors, object) != openDoors.end());
  }
};

/// One of these holds a tile's column, and one holds each model. It is immutable as far as its users can tell, and may
/// be shared between threads.
class Occluders {
 public:
  using Models = Map<ModelId, std::shared_ptr<const Occluders>>;
  using Corners = std::array<Vec3, 3>;

  /// `models` are those that the bytes name.
  explicit Occluders(Vector<std::byte> packed, Models models = {})
      : packed_(std::move(packed)), models_(std::move(models)) {}

  std::span<const std::byte> packed() const { return packed_; }
  const Models& models() const { return models_; }

  /// Builds the tree of one more batch, its own or a model's, and gives the number of bytes that it unpacked.
  std::size_t prepareSome() const;
  bool isPrepared() const { return prepared_.load(std::memory_order_acquire); }
  /// Builds all that is left. Gives false if the bytes are malformed, and nothing then stops sight. The two calls below
  /// call it, so a bake that only writes a file builds no tree.
  bool prepare() const;

  /// Some triangle that blocks the line, if one does.
  std::optional<Corners> findBlocker(const SightLine& line, const Absentees& absent) const;

  template <class Visit>
  void forEachTriangle(const Visit& visit) const {
    prepare();
    visitBatches({}, visit);
    for (const Placed& placed : trees_.placed) placed.model->visitBatches(placed.transform, visit);
  }

 private:
  struct Batch {
    OccluderBatch mesh;
    BoxTree tree;
  };
  struct Placed {
    const Occluders* model;
    Affine transform, inverse;
    NameId object;
  };
  struct Trees {
    Vector<Batch> batches;
    Vector<Placed> placed;
    BoxTree ofBatches, ofPlaced;
  };

  template <class Visit>
  void visitBatches(const Affine& transform, const Visit& visit) const {
    for (const Batch& batch : trees_.batches)
      for (const OccluderBatch::Triangle& triangle : batch.mesh.triangles)
        visit(transform.ofTriangle(batch.mesh.cornersOf(triangle)));
  }
  void placeModels(ByteReader& in) const;
  void addBatch(ByteReader& in) const;
  void finish(bool wellFormed) const;
  std::optional<Corners> findInBatches(const SightLine& line, const Absentees& absent) const;

  Vector<std::byte> packed_;
  Models models_;
  mutable std::mutex mutex_;
  mutable std::size_t unpacked_ = 0;  ///< How many of the bytes are in the trees so far.
  mutable std::atomic<bool> prepared_ = false;
  mutable bool wellFormed_ = false;
  mutable Trees trees_;
};

}  // namespace coverbake::inline core
