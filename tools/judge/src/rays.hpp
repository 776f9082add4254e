// Single rays against a level, on one thread.
#pragma once

#include <optional>

#include "level.hpp"

struct RTCDeviceTy;
struct RTCSceneTy;

namespace judge {

struct Hit {
  float distance;
  vec3 normal;  ///< It follows the triangle's winding, so it may point away from the ray's origin.
  int material;
};

class Rays {
 public:
  /// The level must outlive the object.
  explicit Rays(const Level& level);
  Rays(const Rays&) = delete;
  Rays& operator=(const Rays&) = delete;
  ~Rays();

  std::optional<Hit> cast(vec3 from, vec3 direction, float length) const;
  /// The same as `cast`, but of two triangles back to back it gives the one that faces the ray.
  std::optional<Hit> castAtFace(vec3 from, vec3 direction, float length) const;
  bool blocked(vec3 from, vec3 direction, float length) const { return cast(from, direction, length).has_value(); }
  bool blockedBetween(vec3 from, vec3 to) const;
  /// The highest surface that is at most `within` metres above or below a place.
  std::optional<vec3> ground(vec3 place, float within) const;

 private:
  std::optional<Hit> intersect(vec3 from, vec3 direction, float length, bool frontsOnly) const;

  const Level& level_;
  RTCDeviceTy* device_;
  RTCSceneTy* scene_;
};

}  // namespace judge
