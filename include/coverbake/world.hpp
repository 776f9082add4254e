// A baked level: its cover points and navmeshes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coverbake/diagnostic.hpp"
#include "coverbake/point.hpp"

namespace coverbake {

/// A kind of character. Each has its own navmesh and points.
struct Body {
  std::string name = "human";
  float radius = 0.3F;  ///< Metres.
  float height = 1.8F;  ///< Metres, standing.
  float climb = 0.5F;   ///< Metres: the highest step.
  float slope = 45;     ///< Degrees: the steepest ground.

  friend bool operator==(const Body&, const Body&) = default;
};

/// A ladder, a lift or a jump.
struct Link {
  Vec3 from, to;
  float cost = 0;  ///< Metres of walking that using it is worth, on top of its length.
  bool oneWay = false;

  friend bool operator==(const Link&, const Link&) = default;
};

namespace detail {
struct WorldData;
}

/// Immutable, cheap to copy, and safe to share between threads. Pointers into it last as long as any copy does.
class World {
 public:
  /// An empty world.
  World();

  /// Reads a `.cover` file. With a `region`, only the tiles that it touches are read and checked.
  static Result<World> load(const std::filesystem::path& file, const std::optional<Bounds>& region = {});
  static Result<World> load(std::span<const std::byte> bytes, const std::optional<Bounds>& region = {});

  /// The bytes of a `.cover` file.
  std::vector<std::byte> save() const;

  std::span<const Body> bodies() const;

  /// Every point, in the file's order.
  std::vector<const Point*> points() const;

  /// Empty if the world has no such name.
  std::string_view name(NameId id) const;

  /// The bit of a built-in or custom tag, or 0; and the name of one bit, or nothing.
  std::uint64_t tag(std::string_view name) const;
  std::string_view tagName(std::uint64_t bit) const;

  /// These two are for coverbake's own libraries, and not part of the supported interface.
  explicit World(std::shared_ptr<const detail::WorldData> data);
  const detail::WorldData& data() const { return *data_; }

 private:
  std::shared_ptr<const detail::WorldData> data_;
};

}  // namespace coverbake
