// Lines of sight, from the baked file alone.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "coverbake/workspace.hpp"
#include "coverbake/world.hpp"

namespace coverbake {

class Damage;

struct SightQuery {
  Vec3 from, to;
  const Damage* damage = nullptr;     ///< Destroyed objects stop nothing.
  std::span<const Box> boxes;         ///< Solid things that the bake did not know of. One that holds an end is ignored.
  WorkLimit limit;                    ///< By default there is none.
  std::span<const NameId> openDoors;  ///< The `nameId` of each door that stands open. Every other stops sight.
};

enum class Visibility : std::uint8_t {
  clear,
  blocked,
  /// Nothing that is loaded blocks the line, but it crosses a tile that is not loaded. A file of version 1 has nothing
  /// to test a line against, and gives this too.
  unknown,
  searchLimit,
  invalid,  ///< A number is NaN, infinite or out of range.
};

/// A stable word, such as "clear".
std::string_view toString(Visibility visibility);

/// Tests a line of any length. It needs no workspace, and any thread may call it. Glass stops no sight.
Visibility testSight(const World& world, const SightQuery& query);

}  // namespace coverbake
