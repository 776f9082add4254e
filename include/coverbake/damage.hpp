// What has been shot away since the bake.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "coverbake/hooks.hpp"
#include "coverbake/world.hpp"

namespace coverbake {

/// A point, after damage.
struct Condition {
  bool usable = true;
  float health = kInfinity;
  float protection = 0;
};

/// A plain value. Any number of queries may read one at once, but none while it changes: change it between frames,
/// or change a copy.
class Damage {
 public:
  enum class Outcome : std::uint8_t {
    unharmed,  ///< The object has no health, is unknown or is already destroyed, or the amount is not above zero.
    damaged,
    destroyed,  ///< By this call. `Claims::releaseVoid` says who lost their cover.
  };

  /// `object` is the `nameId` of its name. An infinite amount also destroys a diggable object that has no health.
  Outcome apply(const World& world, NameId object, float amount);

  /// Makes an object whole again.
  void repair(NameId object);

  /// What is left. Infinite for an object that cannot be destroyed.
  float health(const World& world, NameId object) const;

  /// Protection falls with the health of each of the point's shields, by its share. The point is disabled once its
  /// main object is destroyed, or others that hid a quarter of the body.
  Condition condition(const Point& point) const;

  /// The destroyed objects in the order of their ids, and their bounds in the same order. They no longer stop sight.
  std::span<const NameId> destroyed() const { return destroyed_; }
  std::span<const Bounds> ruins() const { return ruins_; }

  /// For a saved game. The same state gives the same bytes.
  std::vector<std::byte> save() const;
  static Result<Damage> load(std::span<const std::byte> bytes);

 private:
  struct Wound {
    NameId object = NameId::none;
    float health = 0;
    float lost = 0;  ///< 0 to 1.
    Bounds bounds;
  };

  const Wound* find(NameId object) const;
  void listRuins();

  detail::Vector<Wound> wounds_;  ///< Sorted by object.
  detail::Vector<NameId> destroyed_;
  detail::Vector<Bounds> ruins_;
};

}  // namespace coverbake
