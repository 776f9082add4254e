// A ray scene that remembers where it was asked about, so that a live edit can spare the tiles whose rays never came
// near it.
#pragma once

#include "core/world_data.hpp"
#include "rays/rays.hpp"

namespace coverbake::baker {

/// For one thread, and in a tile's own coordinates.
class WatchedScene final : public RayScene {
 public:
  explicit WatchedScene(const RayScene& scene) : scene_(scene) {}

  bool blocked(const Ray& ray, unsigned layers) const override {
    note(ray.origin, ray.at(ray.length));
    return scene_.blocked(ray, layers);
  }
  void cast(std::span<const Ray> rays, unsigned layers, std::span<RayHit> hits) const override {
    for (const Ray& ray : rays) note(ray.origin, ray.at(ray.length));
    scene_.cast(rays, layers, hits);
  }
  std::optional<SurfaceHit> surface(const Ray& ray, unsigned layers) const override {
    note(ray.origin, ray.at(ray.length));
    return scene_.surface(ray, layers);
  }
  std::optional<SurfaceHit> intruder(const Cylinder& cylinder) const override {
    const Vec3 spread{cylinder.radius, 0, cylinder.radius};
    note(cylinder.base - spread, cylinder.base + spread + kUp * cylinder.height);
    return scene_.intruder(cylinder);
  }

  /// Adds boxes round all that was asked about outside the tile.
  void addFootprint(std::vector<Bounds>& boxes) const {
    std::ranges::copy_if(squares_, std::back_inserter(boxes), [](const Bounds& box) { return !box.empty(); });
  }

 private:
  static constexpr std::size_t kSquares = 12;  // Along a side.

  void note(Vec3 from, Vec3 to) const {
    if (std::min({from.x, from.z, to.x, to.z}) > 0 && std::max({from.x, from.z, to.x, to.z}) < kTileSize) return;
    const auto square = [](float at) {
      return static_cast<std::size_t>(std::clamp(at / kTileSize, 0.0F, 0.999F) * kSquares);
    };
    Bounds& box = squares_[square(from.x) * kSquares + square(from.z)];
    box.add(from);
    box.add(to);
  }

  const RayScene& scene_;
  mutable std::array<Bounds, kSquares * kSquares> squares_;
};

}  // namespace coverbake::baker
