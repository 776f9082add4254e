// A baked level: its cover points and navmeshes.
#pragma once

#include <array>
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
#include "coverbake/line.hpp"
#include "coverbake/point.hpp"

namespace coverbake {

/// A kind of character. Each has its own navmesh and points.
struct Body {
  std::string name = "human";
  float radius = 0.3F;  ///< Metres.
  float height = 1.8F;  ///< Metres, standing.
  float climb = 0.5F;   ///< Metres: the highest step.
  float slope = 45;     ///< Degrees: the steepest ground.

  // The game's own measures, in metres. One that is unset is the default human's, scaled to this body.
  std::optional<float> crouch;              ///< The top of the crouched body.
  std::optional<float> prone;               ///< The top of the prone body. If it is unset, there is no prone cover.
  std::optional<float> standoff;            ///< From the body's axis to the wall.
  std::optional<float> lean;                ///< From the axis sideways to the muzzle of a lean.
  std::optional<float> minWidth;            ///< The narrowest cover to keep.
  std::optional<std::array<float, 2>> low;  ///< The least and the greatest height of low cover.
  std::optional<float> high;                ///< The least height of high cover.
  std::optional<float> standingMuzzle, crouchedMuzzle, proneMuzzle;  ///< Heights above the feet.

  // How it gets about, in metres. Paths drop, mantle and vault only if it says so, since a game needs the animations.
  std::optional<float> wade;    ///< Deeper water is no ground. If it is unset, this is half the body's height.
  std::optional<float> drop;    ///< The highest ledge that it steps off.
  std::optional<float> mantle;  ///< The highest ledge that it climbs.
  bool vault = false;           ///< Whether it crosses low cover.

  friend bool operator==(const Body&, const Body&) = default;
};

/// A way between two places that takes more than walking: a ladder, a lift, a drop, a mantle or a vault.
struct Link {
  Vec3 from, to;
  float cost = 0;  ///< Metres of walking that using it is worth, on top of its length.
  bool oneWay = false;
  std::string kind = "link";  ///< It tells the game what to play. The bake finds "drop", "mantle" and "vault".
  /// A link that the bake found is a stretch of edge. It can be taken with both ends moved by up to this much, either
  /// way.
  Vec3 halfWidth;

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

  /// False if some of the level was left out, as by a region.
  bool isWhole() const;

  /// The bytes of a `.cover` file. A world that is not whole saves what it has, and is not whole when loaded again.
  std::vector<std::byte> save() const;

  std::span<const Body> bodies() const;

  /// The links that were placed by hand, which every body may take.
  std::span<const Link> links() const;

  /// The drops, mantles and vaults that the bake found for one body, in the tiles that are loaded.
  std::vector<const Link*> foundLinks(std::uint8_t body = 0) const;

  /// Every point, in the file's order.
  std::vector<const Point*> points() const;

  /// Every cover line, once, sorted by id. A file of version 1 has none.
  std::vector<const Line*> lines() const;

  /// Null if the world has no such point. This looks in every tile.
  const Point* point(PointId id) const;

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
