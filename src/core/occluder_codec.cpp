#include "core/occluder_codec.hpp"

#include <tuple>

#include "core/assert.hpp"
#include "core/codec.hpp"
#include "core/halving.hpp"

namespace coverbake::inline core {
namespace {

constexpr double kMetresPerMillimetre = 0.001;

// A tile with more triangles than this is rounded to the coarse grid, on which its finest detail falls together.
constexpr std::size_t kDenseTriangles = 100'000;
constexpr std::uint32_t kCoarseGrid = 25;  // Millimetres. It divides a tile's side.

constexpr std::size_t kBatchTriangles = 1024;

/// A batch starts with its grid, which is never 0. So a first byte of 0 says that placements come first.
constexpr std::uint8_t kPlacementsMark = 0;

constexpr auto kMaxMillimetres = static_cast<std::uint32_t>(kMaxStoredCoordinate * 1000);
constexpr std::size_t kTriangleBytes = 3, kGroupBytes = 9, kPlacementBytes = 50;  // The fewest that each can take.

using GridPoint = std::array<std::int32_t, 3>;

/// A vertex in one word, which sorts and compares quickly. X and Z take 16 bits each.
using VertexKey = std::uint64_t;
constexpr std::int32_t kKeyBias = 22'000;  // Grid steps that make X and Z positive.
static_assert(kOccluderOverhang * 1000 < kKeyBias && (kTileSize + kOccluderOverhang) * 1000 + kKeyBias < 0xffff);
static_assert(kModelReach * 1000 / kCoarseGrid < kKeyBias);

/// The finest grid, in millimetres, on which every vertex has a key. Only a large model needs more than 1.
std::uint32_t gridFor(std::span<const Occluder> triangles) {
  if (triangles.size() > kDenseTriangles) return kCoarseGrid;
  float furthest = 0;
  for (const Occluder& triangle : triangles)
    for (const Vec3 corner : triangle.corners)
      furthest = std::max({furthest, -corner.x, -corner.z, corner.x - kTileSize, corner.z - kTileSize});
  // A coarser grid brings the far side of the tile within the overhang too.
  return furthest <= kOccluderOverhang ? 1 : 1 + static_cast<std::uint32_t>((furthest + kTileSize) / kOccluderOverhang);
}

VertexKey keyOf(Vec3 corner, double stepsPerMetre) {
  const auto steps = [stepsPerMetre](float metres) {
    return static_cast<std::int32_t>(std::llrint(metres * stepsPerMetre));
  };
  const auto x = static_cast<std::uint32_t>(steps(corner.x) + kKeyBias);
  const auto z = static_cast<std::uint32_t>(steps(corner.z) + kKeyBias);
  COVERBAKE_ASSERT(x <= 0xffff && z <= 0xffff);
  return VertexKey{static_cast<std::uint32_t>(steps(corner.y))} << 32U | x << 16U | z;
}

GridPoint pointOf(VertexKey key) {
  return {static_cast<std::uint16_t>(key >> 16U) - kKeyBias, static_cast<std::int32_t>(key >> 32U),
          static_cast<std::uint16_t>(key) - kKeyBias};
}

/// Spreads the low 16 bits out to every third bit.
std::uint64_t spread(std::uint64_t bits) {
  bits = (bits & 0xffffU) * 0x10001U & 0xff0000ffU;
  bits = (bits | bits << 8U) & 0xf00f00f00fU;
  bits = (bits | bits << 4U) & 0xc30c30c30c3U;
  return (bits | bits << 2U) & 0x249249249249U;
}

struct GridTriangle {
  NameId object;
  std::uint64_t place;  ///< Along a Morton curve, so that neighbours in the file are neighbours in space.
  std::array<VertexKey, 3> corners;
  Vec3 center;

  friend bool operator==(const GridTriangle&, const GridTriangle&) = default;
  friend bool operator<(const GridTriangle& a, const GridTriangle& b) {
    return std::tie(a.object, a.place, a.corners) < std::tie(b.object, b.place, b.corners);
  }
};

/// Three times a triangle's centre, in steps of the grid.
Vec3 centerOf(const std::array<VertexKey, 3>& corners) {
  Vec3 sum;
  for (const VertexKey corner : corners) {
    const auto [x, y, z] = pointOf(corner);
    sum = sum + Vec3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
  }
  return sum;
}

bool hasArea(const std::array<VertexKey, 3>& corners) {
  const std::array points{pointOf(corners[0]), pointOf(corners[1]), pointOf(corners[2])};
  const auto side = [&](std::size_t corner, std::size_t axis) {
    return std::int64_t{points[corner][axis % 3]} - points[0][axis % 3];
  };
  for (std::size_t axis = 0; axis < 3; ++axis)
    if (side(1, axis) * side(2, axis + 1) != side(2, axis) * side(1, axis + 1)) return true;
  return false;
}

std::vector<GridTriangle> snapAndSort(std::span<const Occluder> triangles, std::uint32_t grid) {
  std::vector<GridTriangle> snapped;
  snapped.reserve(triangles.size());
  const double stepsPerMetre = 1 / (kMetresPerMillimetre * grid);
  for (const auto& [corners, object] : triangles) {
    std::array keys{keyOf(corners[0], stepsPerMetre), keyOf(corners[1], stepsPerMetre),
                    keyOf(corners[2], stepsPerMetre)};
    if (!hasArea(keys)) continue;
    for (const std::size_t i : {0U, 1U, 0U})
      if (keys[i] > keys[i + 1]) std::swap(keys[i], keys[i + 1]);
    snapped.push_back(
        {object, spread(keys[0]) | spread(keys[0] >> 16U) << 1U | spread(keys[0] >> 32U) << 2U, keys, centerOf(keys)});
  }
  std::sort(snapped.begin(), snapped.end());
  snapped.erase(std::unique(snapped.begin(), snapped.end()), snapped.end());
  return snapped;
}

/// Writes a corner as a reference back to a vertex that it remembers, or else as the step from the last new vertex.
class CornerWriter {
 public:
  void write(ByteWriter& out, VertexKey key) {
    constexpr std::uint64_t kScramble = 0x9e3779b97f4a7c15;
    Recent& recent = recent_[key * kScramble >> (64 - kSlotBits)];
    if (recent.number != 0 && recent.key == key) return out.putVarint(count_ - recent.number + 1);
    recent = {key, ++count_};
    out.putVarint(0);
    const GridPoint point = pointOf(key);
    for (std::size_t axis = 0; axis < 3; ++axis) out.putSigned(point[axis] - last_[axis]);
    last_ = point;
  }

 private:
  static constexpr unsigned kSlotBits = 10;

  struct Recent {
    VertexKey key = 0;
    std::uint32_t number = 0;  ///< Counted from 1.
  };

  std::array<Recent, std::size_t{1} << kSlotBits> recent_;
  std::uint32_t count_ = 0;
  GridPoint last_{};
};

class CornerReader {
 public:
  CornerReader(ByteReader& in, std::uint32_t grid, Vector<Vec3>& vertices)
      : in_(in), grid_(grid), vertices_(vertices) {}

  std::uint32_t read() {
    const std::uint64_t back = in_.getVarint(vertices_.size());
    if (back == 0) vertices_.push_back({readAxis(0), readAxis(1), readAxis(2)});
    return static_cast<std::uint32_t>(vertices_.size() - std::max<std::uint64_t>(back, 1));
  }

 private:
  float readAxis(std::size_t axis) {
    millimetres_[axis] += in_.getSigned(2 * kMaxMillimetres) * grid_;
    in_.require(std::abs(millimetres_[axis]) <= kMaxMillimetres);
    return static_cast<float>(static_cast<double>(millimetres_[axis]) * kMetresPerMillimetre);
  }

  ByteReader& in_;
  std::uint32_t grid_;
  Vector<Vec3>& vertices_;
  std::array<std::int64_t, 3> millimetres_{};
};

void writeBatch(ByteWriter& out, std::span<const GridTriangle> sorted, std::uint32_t grid) {
  std::vector<std::pair<NameId, std::size_t>> groups;
  for (const GridTriangle& triangle : sorted) {
    if (groups.empty() || groups.back().first != triangle.object) groups.emplace_back(triangle.object, 0);
    ++groups.back().second;
  }

  out.putVarint(grid);
  out.putVarint(groups.size());
  CornerWriter corners;
  auto next = sorted.begin();
  for (const auto& [object, count] : groups) {
    out.put(object);
    out.putVarint(count);
    for (std::size_t i = 0; i < count; ++i, ++next)
      for (const VertexKey corner : next->corners) corners.write(out, corner);
  }
}

void writePlacements(ByteWriter& out, std::span<const ModelPlacement> placements) {
  std::vector<ModelId> models;
  for (const ModelPlacement& placement : placements) models.push_back(placement.model);
  std::ranges::sort(models);
  models.erase(std::unique(models.begin(), models.end()), models.end());

  std::vector<ModelPlacement> sorted(placements.begin(), placements.end());
  std::ranges::sort(sorted, {}, [](const ModelPlacement& each) {
    return std::tuple(each.model, each.object, std::bit_cast<std::array<std::uint32_t, 12>>(each.transform));
  });

  out.put(kPlacementsMark);
  out.putVarint(models.size());
  for (const ModelId model : models) out.put(model);
  out.putVarint(sorted.size());
  for (const auto& [model, transform, object] : sorted) {
    out.putVarint(static_cast<std::uint64_t>(std::ranges::lower_bound(models, model) - models.begin()));
    out.putVarint(static_cast<std::uint64_t>(object));
    for (const Vec3 column : {transform.x, transform.y, transform.z, transform.origin}) out.put(column);
  }
}

}  // namespace

Vector<std::byte> packOccluders(std::span<const Occluder> triangles, std::span<const ModelPlacement> placements) {
  ByteWriter out;
  if (!placements.empty()) writePlacements(out, placements);

  const std::uint32_t grid = gridFor(triangles);
  std::vector<GridTriangle> all = snapAndSort(triangles, grid);
  const auto placeOf = [](const GridTriangle& triangle) { return triangle.center; };
  forEachNeighbourhood(std::span(all), kBatchTriangles, placeOf, [&](std::span<GridTriangle> batch) {
    if (batch.size() < all.size()) std::sort(batch.begin(), batch.end());
    if (!batch.empty()) writeBatch(out, batch, grid);
  });
  return {out.bytes().begin(), out.bytes().end()};
}

Vector<ModelId> readModelIds(ByteReader& in) {
  if (ByteReader(in).get<std::uint8_t>() != kPlacementsMark || in.done()) return {};
  in.get<std::uint8_t>();
  Vector<ModelId> models(in.getCount(sizeof(ModelId)));
  for (ModelId& model : models) model = in.get<ModelId>();
  in.require(!models.empty() && std::ranges::is_sorted(models));
  return models;
}

Vector<ModelPlacement> readPlacements(ByteReader& in, std::span<const ModelId> models) {
  constexpr float kMostStretch = 100;
  Vector<ModelPlacement> placements(models.empty() ? 0 : in.getCount(kPlacementBytes));
  for (auto& [model, transform, object] : placements) {
    model = models[in.getVarint(models.size() - 1)];
    object = NameId{in.getVarint()};
    transform = {in.getVec3(kMostStretch), in.getVec3(kMostStretch), in.getVec3(kMostStretch),
                 in.getVec3(kMaxStoredCoordinate)};
    in.require(std::abs(transform.determinant()) >= kLeastModelVolume);
  }
  return placements;
}

OccluderBatch readBatch(ByteReader& in) {
  constexpr std::uint64_t kCoarsestGrid = 1000;  // Millimetres.
  OccluderBatch batch;
  CornerReader corners(in, static_cast<std::uint32_t>(in.getVarint(kCoarsestGrid)), batch.vertices);
  batch.objects.resize(in.getCount(kGroupBytes));
  for (std::uint32_t group = 0; group < batch.objects.size(); ++group) {
    batch.objects[group] = in.get<NameId>();
    for (std::size_t left = in.getCount(kTriangleBytes); left > 0 && in.ok(); --left)
      batch.triangles.push_back({{corners.read(), corners.read(), corners.read()}, group});
  }
  batch.vertices.shrink_to_fit();
  return batch;
}

}  // namespace coverbake::inline core
