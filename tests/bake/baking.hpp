// What the baker's tests share: baking a scene, picking points out of it, and scenes made at random.
#pragma once

#include <catch2/catch.hpp>
#include <random>

#include "classify/rules.hpp"
#include "coverbake/bake.hpp"
#include "intake.hpp"
#include "support/scene.hpp"

namespace coverbake::test {

inline constexpr Vec3 kNorth{0, 0, -1};
inline constexpr Vec3 kSouth{0, 0, 1};
inline constexpr Vec3 kEast{1, 0, 0};
inline constexpr Vec3 kWest{-1, 0, 0};

using Points = std::vector<Point>;

inline Points pointsOf(const World& world) {
  Points points;
  for (const Point* point : world.points()) points.push_back(*point);
  return points;
}

inline Mesh withGuess(Mesh mesh, const Settings& settings = {}) {
  baker::classifyNewMesh(mesh, settings);
  return mesh;
}

/// What a mesh is taken for when it stands by itself.
inline MeshClass classified(const Mesh& mesh, const Settings& settings = {}) {
  return classOf(withGuess(mesh, settings), settings);
}

inline Points coverOf(const Level& level, const Settings& settings = {}) {
  return pointsOf(bake(level, settings).world);
}

template <class Keep>
Points where(Points points, const Keep& keep) {
  std::erase_if(points, [&](const Point& point) { return !keep(point); });
  return points;
}

/// Those that face a way, from their left to their right.
inline Points facing(const Points& all, Vec3 way) {
  Points points = where(all, [&](const Point& point) { return dot(point.facing, way) > 0.99F; });
  std::ranges::sort(points, {}, [&](const Point& point) { return -dot(point.position, leftOf(way)); });
  return points;
}

inline Points behind(const Points& all, std::string_view object) {
  return where(all, [&](const Point& point) { return point.object == nameId(object); });
}

inline Point nearest(const Points& points, Vec3 place) {
  REQUIRE_FALSE(points.empty());
  return *std::ranges::min_element(points, {}, [&](const Point& point) { return distance(point.position, place); });
}

inline bool can(const Point& point, std::uint32_t actions) { return (point.actions & actions) == actions; }
inline bool tagged(const Point& point, std::uint64_t tags) { return (point.tags & tags) == tags; }

inline std::vector<std::string> warningsOf(const Baked& baked) {
  std::vector<std::string> codes;
  for (const Diagnostic& warning : baked.report.warnings) codes.push_back(warning.code);
  return codes;
}

/// An upright prism round the origin, with no top.
inline Mesh column(float radius, int sides, float height = 3) {
  Mesh mesh{"Column", "Plain"};
  for (int i = 0; i < sides; ++i) {
    const Vec3 foot = turn({radius, 0, 0}, 360.0F * static_cast<float>(i) / static_cast<float>(sides));
    mesh.vertices.insert(mesh.vertices.end(), {foot, foot + kUp * height});
    const auto here = static_cast<std::uint32_t>(2 * i);
    const auto next = static_cast<std::uint32_t>(2 * ((i + 1) % sides));
    mesh.indices.insert(mesh.indices.end(), {here, next, next + 1, here, next + 1, here + 1});
  }
  return mesh;
}

/// Catch would print every byte of two files that differ.
inline bool sameBytes(const World& a, const World& b) { return a.save() == b.save(); }

/// The same numbers with every standard library.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() >> 8U) / (1U << 24U);
  }
  std::size_t below(std::size_t count) { return engine_() % count; }
  Vec3 place(float spread) { return {between(-spread, spread), 0, between(-spread, spread)}; }

  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

  /// A barrier, a wall or a crate, at any angle.
  Mesh obstacle(std::string name, Vec3 at) {
    const Vec3 size{between(1.6F, 6), below(2) == 0 ? between(0.9F, 1.2F) : between(2.2F, 3),
                    below(3) == 0 ? between(1.6F, 2) : 0.3F};
    const char* material = std::array{"Brick", "Wood", "Plain"}[below(3)];
    return boxMesh(std::move(name), material, {at + kUp * (size.y / 2), size, between(0, 360)});
  }

  /// Obstacles named Thing0, Thing1 and so on, which may overlap, on a floor that spans several tiles.
  Level clutter(int count, float spread = 25) {
    Scene scene = Scene().floor(2 * spread + 10, 2 * spread + 10);
    for (int i = 0; i < count; ++i) {
      const Vec3 at = place(spread);
      scene.add(obstacle("Thing" + std::to_string(i), at));
    }
    return scene;
  }

 private:
  std::mt19937 engine_;
};

}  // namespace coverbake::test
