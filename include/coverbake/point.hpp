// A cover point, and the words that describe it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "coverbake/math.hpp"

namespace coverbake {

/// Made from a point's body, place and facing, so it stays the same while the point does.
enum class PointId : std::uint64_t { none = 0 };

/// Sixteen hexadecimal digits, as in the JSON file.
std::string toString(PointId id);
std::optional<PointId> parsePointId(std::string_view text);

/// Names a `Line`: see line.hpp.
enum class LineId : std::uint64_t { none = 0 };

/// Stands for the name of an object, a material or a surface class. `World::name` gives the text back.
enum class NameId : std::uint64_t { none = 0 };

/// The same in every file and release. The empty name is `NameId::none`.
NameId nameId(std::string_view name);

enum class CoverType : std::uint8_t {
  low,    ///< Hides a crouched body.
  high,   ///< Hides a standing one.
  prone,  ///< Hides one that lies down. Only a body that sets `Body::prone` has such points.
};

/// A way past the cover.
enum class Side : std::uint8_t { left, right, over };
inline constexpr std::array<Side, 3> kSides{Side::left, Side::right, Side::over};

/// Bits of `Point::actions`.
namespace action {
enum : std::uint32_t {
  leanLeft = 1U << 0,  ///< Set with either stance, or both.
  leanRight = 1U << 1,
  leanLeftStanding = 1U << 2,
  leanRightStanding = 1U << 3,
  leanLeftCrouched = 1U << 4,
  leanRightCrouched = 1U << 5,
  popUp = 1U << 6,
  blindLeft = 1U << 7,
  blindRight = 1U << 8,
  blindOver = 1U << 9,
  throwOver = 1U << 10,
  vault = 1U << 11,
  slideLeft = 1U << 12,  ///< To `Point::neighbours`, along the same cover.
  slideRight = 1U << 13,
  dashLeft = 1U << 14,  ///< To `Point::neighbours`, across a gap such as a doorway.
  dashRight = 1U << 15,
};
}  // namespace action

/// Bits of `Point::tags`. A level's own tags take the bits from `firstCustom` up: see `World::tag`.
namespace tag {
enum : std::uint64_t {
  corner = 1U << 0,
  window = 1U << 1,
  ledge = 1U << 2,    ///< A muzzle overlooks lower ground: see `Point::drop`.
  balcony = 1U << 3,  ///< A ledge that fires over a parapet.
  manual = 1U << 4,
  pinned = 1U << 5,
  hiding = 1U << 6,    ///< There is no way to fire.
  doorway = 1U << 7,   ///< A body here stands in a doorway, in the way of others.
  terrain = 1U << 8,   ///< The cover is the ground itself, such as the rim of a crater.
  isolated = 1U << 9,  ///< No way leads here from the island that holds the most points.
  firstCustom = 1U << 16,
};
}  // namespace tag

/// The words of the JSON file. `actionName` takes one bit, and is empty for a bit that means nothing.
std::string_view toString(CoverType type);
std::string_view toString(Side side);
std::string_view actionName(std::uint32_t bit);

/// How clear the view ahead is from each pose: 0 shut, 1 open.
struct Openness {
  float left = 0, right = 0, standing = 0, crouched = 0;

  friend bool operator==(const Openness&, const Openness&) = default;
};

/// An object in front of a point.
struct Shield {
  NameId object = NameId::none;
  float share = 0;  ///< Of the crouched body that it hides. 0 marks an unused entry.

  friend bool operator==(const Shield&, const Shield&) = default;
};

struct Point {
  PointId id = PointId::none;
  Vec3 position;  ///< The feet, on the real surface.
  Vec3 facing;    ///< A level unit vector toward the obstacle.
  CoverType type = CoverType::low;
  std::uint8_t body = 0;     ///< Index into `World::bodies`.
  std::uint32_t island = 0;  ///< Shared by the points of one connected stretch of ground.
  std::uint32_t actions = 0;
  std::uint64_t tags = 0;

  NameId object = NameId::none;  ///< What shields most of the body, and its material and class.
  NameId material = NameId::none;
  NameId surface = NameId::none;
  std::array<Shield, 3> shields{};  ///< Largest share first.

  float height = 0;          ///< Of the cover above the feet, capped a little above the body's head.
  float thickness = 0;       ///< Metres, capped.
  float protection = 0;      ///< 0 only hides, 1 stops everything.
  float health = kInfinity;  ///< Of `object` when whole. Infinite if it cannot be destroyed.
  float drop = 0;            ///< Metres down to the ground that a ledge or balcony overlooks.
  float favour = 0;          ///< What designers' zones add to the point's score.
  Openness openness;

  std::array<std::optional<Vec3>, 3> muzzles{};  ///< By `Side`: where the gun is, for each way to fire.
  std::array<PointId, 2> neighbours{};           ///< Left and right: where a slide or a dash ends.

  float shelter = 0;  ///< The share of the body that is hidden from straight ahead.
  /// Metres of the unbroken cover that it stands at, up to a cap. It is 0 in a file of version 1.
  float width = 0;
  /// Degrees to the right (-) and to the left (+) of `facing` from which the body is hidden. Both are 0 in a file of
  /// version 1.
  std::array<float, 2> arc{};
  LineId line = LineId::none;  ///< The line that it stands on, if there is one.

  friend bool operator==(const Point&, const Point&) = default;

  const std::optional<Vec3>& muzzle(Side side) const { return muzzles[static_cast<std::size_t>(side)]; }
  bool canFire() const { return muzzles[0] || muzzles[1] || muzzles[2]; }
};

}  // namespace coverbake
