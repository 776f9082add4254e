#include "core/occluders.hpp"

namespace coverbake::inline core {

// This is Moller and Trumbore's test without its division. The triangle counts as a little larger than it is, so that a
// line through a shared edge cannot miss both of its triangles.
bool SightLine::crosses(const std::array<Vec3, 3>& triangle) const {
  constexpr float kEdgeSlack = 2e-5F;  // A fraction of the triangle's size.
  const Vec3 ab = triangle[1] - triangle[0];
  const Vec3 ac = triangle[2] - triangle[0];
  const Vec3 offset = origin - triangle[0];
  const Vec3 normal = cross(ab, ac);
  const float approach = -dot(step, normal);
  const float sign = std::copysign(1.0F, approach);
  const float scale = std::abs(approach);
  const float t = dot(offset, normal) * sign;
  if (!(t > first * scale && t < last * scale)) return false;
  const Vec3 sweep = cross(offset, step) * sign;
  const float u = dot(ac, sweep);
  const float v = -dot(ab, sweep);
  return std::min({u, v, scale - u - v}) >= -kEdgeSlack * scale;
}

void Occluders::placeModels(ByteReader& in) const {
  const Vector<ModelId> ids = readModelIds(in);
  for (const auto& [id, transform, object] : readPlacements(in, ids)) {
    const auto model = models_.find(id);
    // The file gives a model no models of its own, so one that places any is malformed.
    if (!in.require(model != models_.end() && model->second->wellFormed_ && !model->second->trees_.batches.empty()))
      return;
    trees_.placed.push_back({model->second.get(), transform, transform.inverse(), object});
  }
}

void Occluders::addBatch(ByteReader& in) const {
  OccluderBatch mesh = readBatch(in);
  if (!in.ok() || mesh.triangles.empty()) return;
  BoxTree tree(mesh.triangles, [&](const OccluderBatch::Triangle& triangle) {
    Bounds box;
    for (const Vec3 corner : mesh.cornersOf(triangle)) box.add(corner);
    return box;
  });
  trees_.batches.push_back({std::move(mesh), std::move(tree)});
}

void Occluders::finish(bool wellFormed) const {
  if (!wellFormed) trees_ = {};
  trees_.ofBatches = BoxTree(trees_.batches, [](const Batch& batch) { return batch.tree.bounds(); });
  if (!trees_.placed.empty())
    trees_.ofPlaced = BoxTree(trees_.placed, [](const Placed& placed) {
      return placed.transform.ofBox(placed.model->trees_.ofBatches.bounds());
    });
  wellFormed_ = wellFormed;
  prepared_.store(true, std::memory_order_release);
}

std::size_t Occluders::prepareSome() const {
  for (const auto& [id, model] : models_)
    if (!model->isPrepared()) return model->prepareSome();

  const std::scoped_lock lock(mutex_);
  if (isPrepared()) return 0;
  ByteReader in(packed().subspan(unpacked_));
  if (unpacked_ == 0) placeModels(in);
  if (!in.done()) addBatch(in);
  const std::size_t before = std::exchange(unpacked_, packed_.size() - in.left());
  if (in.left() == 0) finish(in.ok());
  return unpacked_ - before;
}

bool Occluders::prepare() const {
  while (!isPrepared()) prepareSome();
  return wellFormed_;
}

std::optional<Occluders::Corners> Occluders::findInBatches(const SightLine& line, const Absentees& absent) const {
  std::optional<Corners> blocker;
  const auto batchBlocks = [&](std::uint32_t index) {
    const Batch& batch = trees_.batches[index];
    return batch.tree.anyAlong(line, [&, &mesh = batch.mesh](std::uint32_t triangle) {
      const Corners corners = mesh.cornersOf(mesh.triangles[triangle]);
      if (!line.crosses(corners) || absent.holds(mesh.objects[mesh.triangles[triangle].object])) return false;
      blocker = corners;
      return true;
    });
  };
  // Most tiles have just one batch.
  if (trees_.batches.size() == 1)
    batchBlocks(0);
  else
    trees_.ofBatches.anyAlong(line, batchBlocks);
  return blocker;
}

std::optional<Occluders::Corners> Occluders::findBlocker(const SightLine& line, const Absentees& absent) const {
  if (!isPrepared()) prepare();
  std::optional<Corners> blocker = findInBatches(line, absent);
  if (blocker || trees_.placed.empty()) return blocker;
  trees_.ofPlaced.anyAlong(line, [&](std::uint32_t index) {
    const auto& [model, transform, inverse, object] = trees_.placed[index];
    if (absent.holds(object)) return false;
    const auto found =
        model->findInBatches({inverse.ofPlace(line.origin), inverse.ofDirection(line.step), line.first, line.last}, {});
    if (found) blocker = transform.ofTriangle(*found);
    return found.has_value();
  });
  return blocker;
}

}  // namespace coverbake::inline core
