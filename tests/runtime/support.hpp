// Scenes and checks that the runtime's tests share.
#pragma once

#include <array>
#include <random>
#include <vector>

#include "core/geometry.hpp"
#include "coverbake/bake.hpp"
#include "coverbake/query.hpp"
#include "coverbake/stream.hpp"
#include "support/scene.hpp"

namespace coverbake::test {

/// Bakes a scene. Where there is no baker, it loads what the same call gave in a run that had one: see baked.cpp.
World baked(const Level& level, const Settings& settings = {});

/// Gives `bytes` back. Where there is no baker, it gives what the same call was passed in the run that had one.
std::vector<std::byte> recorded(std::vector<std::byte> bytes);

inline Settings withRule(Rule rule) { return {.rules = {std::move(rule)}}; }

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
  for (int i = 0; i < 24; ++i) {
    const Vec3 size{between(random, 1, 6), i % 2 == 0 ? 1.1F : 2.6F, between(random, 0.4F, 1.5F)};
    const Vec3 at{between(random, -12, 28), 0, between(random, -12, 28)};
    scene.box("Block" + std::to_string(i), size, at, "Plain", between(random, 0, 180));
  }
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

/// The bytes must outlast the reader.
inline Reader readerOf(std::span<const std::byte> bytes) {
  return {bytes.size(), [bytes](std::uint64_t offset, std::span<std::byte> into) {
            std::ranges::copy(bytes.subspan(offset, into.size()), into.begin());
            return true;
          }};
}

/// A character who stands at `feet`.
inline Capsule bodyAt(Vec3 feet) { return {feet + kUp * 0.3F, feet + kUp * 1.5F, 0.3F}; }

inline constexpr std::size_t kAll = 10'000;

}  // namespace coverbake::test
