// Scenes and checks that the runtime's tests share.
#pragma once

#include <array>
#include <random>
#include <vector>

#include "core/geometry.hpp"
#include "coverbake/bake.hpp"
#include "coverbake/query.hpp"
#include "support/scene.hpp"

namespace coverbake::test {

inline World baked(const Level& level, const Settings& settings = {}) { return bake(level, settings).world; }

/// The same on every standard library, which `std::uniform_real_distribution` is not.
inline float between(std::mt19937& random, float low, float high) {
  return low + (high - low) * static_cast<float>(random() % 10'000) / 10'000;
}

/// A threat to the north, at eye height.
inline constexpr std::array<Vec3, 1> kNorth{{{0, 1.6F, -15}}};

/// Three barriers across the line from the origin to `kNorth`: far, near and behind.
inline Scene range() {
  return Scene()
      .floor(44, 44)
      .box("Far", {4, 1.1F, 0.5F}, {0, 0, -9}, "Concrete")
      .box("Near", {4, 1.1F, 0.5F}, {3, 0, -2}, "Concrete")
      .box("Behind", {4, 1.1F, 0.5F}, {-3, 0, 8}, "Hay");
}

/// Barriers and tall blocks at random, over nine tiles.
inline Scene clutter(unsigned seed) {
  std::mt19937 random(seed);
  Scene scene = Scene().floor(50, 50, {8, 0, 8});
  for (int i = 0; i < 24; ++i)
    scene.box("Block" + std::to_string(i),
              {between(random, 1, 6), i % 2 == 0 ? 1.1F : 2.6F, between(random, 0.4F, 1.5F)},
              {between(random, -12, 28), 0, between(random, -12, 28)}, "Plain", between(random, 0, 180));
  return scene;
}

inline std::vector<PointId> idsOf(const Answer& answer) {
  std::vector<PointId> ids;
  ids.reserve(answer.choices.size());
  for (const Choice& choice : answer.choices) ids.push_back(choice.point->id);
  return ids;
}

inline std::uint32_t rejected(const Answer& answer, Rejection why) {
  return answer.rejected[static_cast<std::size_t>(why)];
}

inline constexpr std::size_t kAll = 10'000;

}  // namespace coverbake::test
