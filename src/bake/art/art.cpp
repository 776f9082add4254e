#include "art/art.hpp"

#include "art/simplify.hpp"
#include "core/body_metrics.hpp"
#include "core/halving.hpp"
#include "core/occluders.hpp"
#include "mesh/shape.hpp"
#include "support/hash.hpp"

namespace coverbake::baker {
namespace {

/// Metres by which a simplified surface may stray, for a human or anything larger.
constexpr float kHumanTolerance = 0.03F;

/// A ray is quicker among plain triangles, so an instance with fewer than this is not worth a model.
constexpr std::size_t kLeastModelTriangles = 256;

/// A placement makes its model no more than this many times as large. Most levels' copies then share one size of model.
constexpr float kMostStretch = 1.4F;

Vec3 middleOf(const Bounds& bounds) { return (bounds.min + bounds.max) / 2; }

/// The transform of a model that is its geometry, centred and scaled by two to the power of `size`.
Affine transformOf(const Instance& instance, int size) {
  const auto column = [&](std::size_t i) {
    const auto entry = [&](std::size_t row) {
      return static_cast<float>(std::ldexp(instance.transform[row][i], -size));
    };
    return Vec3{entry(0), entry(1), entry(2)};
  };
  return {column(0), column(1), column(2), instance.place(middleOf(instance.geometry->bounds))};
}

/// Gives nothing for a mesh that is better left as plain triangles.
std::optional<int> modelSizeOf(const TiledMesh& tiled) {
  const Instance* instance = tiled.mesh.instance.get();
  if (instance == nullptr || countTriangles(tiled.mesh) < kLeastModelTriangles) return std::nullopt;
  const Affine whole = transformOf(*instance, 0);
  const float stretch = std::max({length(whole.x), length(whole.y), length(whole.z)});
  if (!std::isnormal(stretch)) return std::nullopt;
  const int size = std::ilogb(stretch / kMostStretch) + 1;
  const Vec3 half = (instance->geometry->bounds.max - instance->geometry->bounds.min) / 2;
  const bool fits = std::ldexp(std::max({half.x, half.y, half.z}), size) <= kModelReach;
  const bool isFlattened = std::abs(transformOf(*instance, size).determinant()) < kLeastModelVolume;
  return fits && !isFlattened ? std::optional(size) : std::nullopt;
}

bool isScattered(const Geometry& geometry) {
  constexpr std::size_t kLeastScraps = 16;
  constexpr float kMostAlignment = 0.9F;
  const auto pieces = connectedPieces(geometry.vertices, geometry.indices, true);
  return std::ranges::all_of(
             pieces, [&](const auto& piece) { return piece.size() * kLeastScraps <= geometry.indices.size(); }) &&
         measureShape({.vertices = geometry.vertices, .indices = geometry.indices}).alignment < kMostAlignment;
}

Model makeModel(const Geometry& geometry, int size, float tolerance) {
  std::vector<Vec3> vertices = geometry.vertices;
  for (Vec3& vertex : vertices) vertex = (vertex - middleOf(geometry.bounds)) * std::ldexp(1.0F, size);
  const std::vector<std::uint32_t> indices =
      simplify(vertices, geometry.indices, tolerance / kMostStretch, forEachInTurn).value_or(geometry.indices);

  struct Entry {
    std::uint64_t hash;
    Triangle triangle;

    bool operator<(const Entry& other) const { return hash < other.hash; }
  };
  std::vector<Entry> entries;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const Triangle triangle = fromLeastCorner(vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]);
    const auto [a, b, c] = triangle.corners;
    if (triangle.normal() != Vec3{}) entries.push_back({Hash(a, b, c).value(), triangle});
  }

  constexpr std::size_t kClusterTriangles = 32;
  Model model{.isScattered = isScattered(geometry)};
  const auto placeOf = [](const Entry& entry) { return entry.triangle.corners[0]; };
  forEachNeighbourhood(std::span(entries), kClusterTriangles, placeOf, [&](std::span<Entry> some) {
    std::sort(some.begin(), some.end());
    Model::Cluster cluster{.first = model.triangles.size(), .end = model.triangles.size() + some.size()};
    for (const auto& [hash, triangle] : some) {
      model.triangles.push_back(triangle.corners);
      model.hash += hash;
      addBounds(cluster.bounds, triangle.bounds());
    }
    if (!some.empty()) model.clusters.push_back(cluster);
  });
  return model;
}

Vector<std::byte> pack(const Model& model) {
  std::vector<Occluder> occluders;
  occluders.reserve(model.triangles.size());
  for (const auto& corners : model.triangles) occluders.push_back({corners});
  return packOccluders(occluders);
}

}  // namespace

Art::Art(const Settings& settings) : tolerance_(kHumanTolerance) {
  for (const Body& body : settings.bodies) {
    const BodyMetrics metrics(body);
    tolerance_ = std::min(tolerance_, kHumanTolerance * std::min(metrics.widthScale, metrics.heightScale));
  }
}

void Art::placeModels(std::span<TiledMesh* const> meshes, const ForEach& forEach) {
  std::vector<std::pair<const ModelKey, Model>*> added;
  for (TiledMesh* tiled : meshes) {
    const std::optional<int> size = tiled->bounds.empty() ? std::nullopt : modelSizeOf(*tiled);
    if (!size) continue;
    const Instance& instance = *tiled->mesh.instance;
    const auto [entry, isNew] = models_.try_emplace({instance.geometry, *size});
    if (isNew) added.push_back(&*entry);
    tiled->placed = std::make_unique<PlacedModel>(
        PlacedModel{&entry->second, transformOf(instance, *size), &tiled->part, tiled->bounds});
  }

  std::vector<Vector<std::byte>> packed(added.size());
  forEach(added.size(), [&](std::size_t i) {
    auto& [key, model] = *added[i];
    model = makeModel(*key.first, key.second, tolerance_);
    packed[i] = pack(model);
  });
  for (std::size_t i = 0; i < added.size(); ++i) {
    if (packed[i].empty()) continue;
    const ModelId id = ids_[&added[i]->second] = checksum(packed[i]);
    occluders_.try_emplace(id, std::make_shared<Occluders>(std::move(packed[i])));
  }
}

void Art::lighten(std::span<TiledMesh* const> meshes, const ForEach& forEach) {
  placeModels(meshes, forEach);

  const auto simplifyOne = [&](TiledMesh& tiled, const ForEach& threads) {
    const PlacedMesh placed(tiled.mesh);
    tiled.simplified = simplify(placed.vertices(), placed.indices(), tolerance_, threads);
  };
  // A mesh with this many triangles has all the threads to itself.
  constexpr std::size_t kHugeTriangles = 100'000;
  std::vector<TiledMesh*> others;
  for (TiledMesh* tiled : meshes) {
    const std::size_t triangles = tiled->bounds.empty() || tiled->placed ? 0 : countTriangles(tiled->mesh);
    if (triangles >= kHugeTriangles)
      simplifyOne(*tiled, forEach);
    else if (triangles >= kDenseTriangles)
      others.push_back(tiled);
  }
  forEach(others.size(), [&](std::size_t i) { simplifyOne(*others[i], forEachInTurn); });
}

std::optional<ModelId> Art::idOf(const Model& model) const {
  const auto found = ids_.find(&model);
  return found != ids_.end() ? std::optional(found->second) : std::nullopt;
}

std::shared_ptr<const Occluders> Art::withModels(Vector<std::byte> packed) const {
  ByteReader in(packed);
  Occluders::Models models;
  for (const ModelId id : readModelIds(in))
    if (const auto found = occluders_.find(id); found != occluders_.end()) models.insert(*found);
  return std::make_shared<Occluders>(std::move(packed), std::move(models));
}

}  // namespace coverbake::baker
