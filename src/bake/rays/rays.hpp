// How the bake casts rays. Embree is behind `RayDevice`; nothing else knows of it.
#pragma once

#include <bit>
#include <bitset>
#include <memory>
#include <optional>

#include "art/model.hpp"

namespace coverbake::baker {

/// Each triangle is in one layer, and each ray names the layers that stop it. Doors are in none, as they may be open.
namespace layer {
enum : unsigned {
  wall = 1,                     ///< Stops both bodies and sight.
  seeThrough = 2,               ///< Stops only bodies: glass, chain-link, a collision hull or a player clip.
  walkThrough = 4,              ///< Stops only sight: reeds, or the visible mesh inside a hull.
  opaque = wall | walkThrough,  ///< What stops sight and fire.
  solid = wall | seeThrough,    ///< What stops a body.
};
}  // namespace layer

inline unsigned layerOf(const ClassedPart& part) {
  if (part.door || (!part.blocks && !part.hides)) return 0;
  if (!part.hides) return layer::seeThrough;
  if (!part.blocks) return layer::walkThrough;
  return layer::wall;
}

struct Ray {
  Vec3 origin, direction;
  float length = 0;  ///< In lengths of `direction`, as are the distances that come back.

  static Ray between(Vec3 from, Vec3 to) { return {from, normalized(to - from), distance(from, to)}; }
  Vec3 at(float along) const { return origin + direction * along; }
};

/// Where a ray ended.
struct RayHit {
  float distance = kInfinity;
  bool back = false;  ///< Whether it met the back of a triangle. Where two coincide, it may be either's.

  explicit operator bool() const { return distance < kInfinity; }
};

struct SurfaceHit {
  float distance = kInfinity;
  Vec3 normal;  ///< A unit vector, on the side that the winding makes the front.
  const ClassedPart* part = nullptr;
  std::array<Vec3, 3> triangle;  ///< An intruder has none.
};

/// Metres across a triangle, as seen from above.
inline float breadthOf(const std::array<Vec3, 3>& corners) {
  const Bounds bounds = Triangle{corners}.bounds();
  return length(flat(bounds.max - bounds.min));
}

/// An upright cylinder.
struct Cylinder {
  Vec3 base;
  float radius = 0, height = 0;

  Bounds bounds() const { return {base - Vec3{radius, 0, radius}, base + Vec3{radius, height, radius}}; }
};

/// The space that an upright rectangle sweeps as it moves straight ahead, on the level.
struct Sweep {
  Vec3 start;   ///< The middle of the rectangle's lower side.
  Vec3 facing;  ///< A level unit vector.
  float length = 0, halfWidth = 0, height = 0;

  Bounds bounds() const {
    Bounds box;
    for (const Vec3 end : {start, start + facing * length + kUp * height})
      for (const float leftward : {-halfWidth, halfWidth}) box.add(end + leftOf(facing) * leftward);
    return box;
  }
};

/// Surfaces this close along a ray are at one place.
inline constexpr float kCoincident = 0.001F;

/// The most rays that are traced together.
inline constexpr std::size_t kPacket = 16;

/// Its members are safe to call from many threads.
class RayScene {
 public:
  virtual ~RayScene() = default;

  virtual bool blocked(const Ray& ray, unsigned layers) const = 0;
  /// Gives a bit for each ray of a packet that is blocked. It is fastest when the rays are alike.
  virtual std::bitset<kPacket> blocked(std::span<const Ray> rays, unsigned layers) const = 0;
  /// Gives where a ray ends, which is cheaper than asking what it meets there.
  virtual RayHit cast(const Ray& ray, unsigned layers) const = 0;
  /// The nearest surface. Of coincident ones, one that faces the ray wins, and then the one with the least hash.
  virtual std::optional<SurfaceHit> surface(const Ray& ray, unsigned layers) const = 0;
  /// The nearest solid thing that reaches into the cylinder, with its distance from the axis. Its `normal` is the level
  /// direction from it to the axis. The search ends at the first thing that it finds nearer than `nearEnough`.
  virtual std::optional<SurfaceHit> intruder(const Cylinder& cylinder, float nearEnough) const = 0;
  /// Whether nothing solid reaches into a sweep, however thin it is.
  virtual bool isClear(const Sweep& sweep) const = 0;
};

/// Whether a ray goes through a triangle, well clear of its sides and of the ray's own ends, so that rounding has no
/// say.
inline bool surelyMeets(const Ray& ray, const std::array<Vec3, 3>& triangle) {
  constexpr float kMargin = 0.002F;  // A fraction of the triangle, and of the ray.
  const Vec3 ab = triangle[1] - triangle[0];
  const Vec3 ac = triangle[2] - triangle[0];
  const Vec3 offset = ray.origin - triangle[0];
  const Vec3 normal = cross(ab, ac);
  const Vec3 sweep = cross(offset, ray.direction);
  const float scale = -1 / dot(ray.direction, normal);
  const float along = dot(offset, normal) * scale / ray.length;
  const float u = dot(ac, sweep) * scale;
  const float v = -dot(ab, sweep) * scale;
  return std::min({u, v, 1 - u - v, along, 1 - along}) > kMargin && std::isfinite(scale);
}

/// One thread's use of a scene. It counts the rays. Most short rays end on the wall or the ground that the last ones
/// found, so it tries those before it asks the scene.
class Rays {
 public:
  explicit Rays(const RayScene& scene) : scene_(scene) {}

  bool blocked(const Ray& ray, unsigned layers = layer::opaque) {
    ++count_;
    const Known& known = knownFor(ray.direction);
    return ((known.layer & layers) != 0 && surelyMeets(ray, known.triangle)) || scene_.blocked(ray, layers);
  }
  template <std::size_t Count>
  std::bitset<Count> blocked(const std::array<Ray, Count>& rays) {
    count_ += Count;
    const auto meetsWall = [&](const Ray& ray) { return surelyMeets(ray, wall_.triangle); };
    if ((wall_.layer & layer::opaque) != 0 && std::all_of(rays.rbegin(), rays.rend(), meetsWall))
      return ~std::bitset<Count>();
    std::uint64_t bits = 0;
    for (std::size_t first = 0; first < Count; first += kPacket)
      bits |=
          scene_.blocked(std::span(rays).subspan(first, std::min(kPacket, Count - first)), layer::opaque).to_ullong()
          << first;
    return bits;
  }
  RayHit cast(const Ray& ray, unsigned layers = layer::opaque) {
    ++count_;
    return scene_.cast(ray, layers);
  }
  std::optional<SurfaceHit> surface(const Ray& ray, unsigned layers = layer::opaque) {
    ++count_;
    const auto hit = scene_.surface(ray, layers);
    if (hit) knownFor(ray.direction) = {hit->triangle, layerOf(*hit->part)};
    return hit;
  }
  /// Says that the next rays are at a wall that was found earlier.
  void expect(const SurfaceHit& wall) { wall_ = {wall.triangle, layerOf(*wall.part)}; }
  std::optional<SurfaceHit> intruder(const Cylinder& cylinder, float nearEnough = 0) const {
    return scene_.intruder(cylinder, nearEnough);
  }
  bool isClear(const Cylinder& cylinder) const { return !intruder(cylinder, cylinder.radius); }
  bool isClear(const Sweep& sweep) const { return scene_.isClear(sweep); }

  std::uint64_t count() const { return count_; }

 private:
  struct Known {
    std::array<Vec3, 3> triangle;
    unsigned layer = 0;
  };

  Known& knownFor(Vec3 direction) { return direction == -kUp ? ground_ : wall_; }

  const RayScene& scene_;
  Known wall_, ground_;
  std::uint64_t count_ = 0;
};

/// The index of the first bit that has a value, or the number of bits if none does.
template <std::size_t Count>
int firstOf(std::bitset<Count> bits, bool value) {
  return std::min<int>(std::countr_zero((value ? bits : ~bits).to_ullong()), Count);
}

/// Builds scenes. They share the tree of each model, which is built when the first of them needs it.
class RayDevice {
 public:
  explicit RayDevice(int threads);
  std::unique_ptr<RayScene> makeScene(Scenery scenery) const;

  class Embree;

 private:
  std::shared_ptr<Embree> embree_;
  int threads_;
};

}  // namespace coverbake::baker
