// The scene that one tile's build casts its rays in.
#pragma once

#include "core/world_data.hpp"
#include "rays/solid_grid.hpp"

namespace coverbake::baker {

/// It builds its tree at the first ray, since most tiles of a large level never cast one. It can also remember where it
/// was asked about, so that a live edit can skip the tiles whose rays never came near. It serves one thread, and works
/// in the tile's own coordinates.
class TileScene final : public RayScene {
 public:
  TileScene(const RayDevice& device, Scenery scenery, bool keepsFootprint)
      : device_(device), scenery_(std::move(scenery)), squares_(keepsFootprint ? kSquares * kSquares : 0) {}

  const Scenery& scenery() const { return scenery_; }

  bool blocked(const Ray& ray, unsigned layers) const override {
    note(ray.origin, ray.at(ray.length));
    return tree().blocked(ray, layers);
  }
  std::bitset<kPacket> blocked(std::span<const Ray> rays, unsigned layers) const override {
    for (const Ray& ray : squares_.empty() ? rays.first(0) : rays) note(ray.origin, ray.at(ray.length));
    return tree().blocked(rays, layers);
  }
  RayHit cast(const Ray& ray, unsigned layers) const override {
    note(ray.origin, ray.at(ray.length));
    return tree().cast(ray, layers);
  }
  std::optional<SurfaceHit> surface(const Ray& ray, unsigned layers) const override {
    note(ray.origin, ray.at(ray.length));
    return tree().surface(ray, layers);
  }
  std::optional<SurfaceHit> intruder(const Cylinder& cylinder, float nearEnough) const override {
    const Bounds box = cylinder.bounds();
    note(box.min, box.max);
    return solids().intruder(cylinder, nearEnough);
  }
  bool isClear(const Sweep& sweep) const override {
    const Bounds box = sweep.bounds();
    note(box.min, box.max);
    return solids().isClear(sweep);
  }

  /// Gives the tile's column, and boxes round all that was asked about outside it. Gives nothing unless the footprint
  /// is kept.
  std::vector<Bounds> footprint(const Bounds& column) const {
    if (squares_.empty()) return {};
    std::vector<Bounds> boxes{column};
    std::ranges::copy_if(squares_, std::back_inserter(boxes), [](const Bounds& box) { return !box.empty(); });
    return boxes;
  }

 private:
  static constexpr std::size_t kSquares = 12;  // Along a side of the tile.

  const RayScene& tree() const {
    if (!tree_) tree_ = device_.makeScene(scenery_);
    return *tree_;
  }

  const SolidGrid& solids() const {
    if (!solids_) solids_.emplace(scenery_, Bounds{{}, {kTileSize, 0, kTileSize}}.grown(kPointOverhang));
    return *solids_;
  }

  void note(Vec3 from, Vec3 to) const {
    if (squares_.empty()) return;
    if (std::min({from.x, from.z, to.x, to.z}) > 0 && std::max({from.x, from.z, to.x, to.z}) < kTileSize) return;
    const auto square = [](float at) {
      return std::min(static_cast<std::size_t>(std::max(at / kTileSize, 0.0F) * kSquares), kSquares - 1);
    };
    Bounds& box = squares_[square(from.x) * kSquares + square(from.z)];
    box.add(from);
    box.add(to);
  }

  const RayDevice& device_;
  Scenery scenery_;
  mutable std::unique_ptr<RayScene> tree_;
  mutable std::optional<SolidGrid> solids_;
  mutable std::vector<Bounds> squares_;  ///< For each square of the tile, a box round the rays that started there.
};

}  // namespace coverbake::baker
