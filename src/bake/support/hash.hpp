// The hash behind ids and cache keys.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "coverbake/point.hpp"

namespace coverbake::baker {

/// Folds values into 64 bits. The order matters; the machine does not.
class Hash {
 public:
  template <class... Values>
  explicit Hash(const Values&... values) {
    add(values...);
  }

  template <class... Values>
  Hash& add(const Values&... values) {
    (fold(values), ...);
    return *this;
  }

  std::uint64_t value() const { return state_; }

 private:
  template <class Integer>
  requires std::is_integral_v<Integer> || std::is_enum_v<Integer>
  void fold(Integer value) {
    // The finaliser of SplitMix64, after which every bit of the input has touched every bit of the state.
    std::uint64_t bits = state_ + 0x9e3779b97f4a7c15U + static_cast<std::uint64_t>(value) * 0xd1342543de82ef95U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    state_ = bits ^ (bits >> 31U);
  }
  // Adding zero turns -0 into 0.
  static std::uint64_t bitsOf(float value) { return std::bit_cast<std::uint32_t>(value + 0.0F); }
  void fold(float value) { fold(bitsOf(value)); }
  void fold(Vec3 v) { add(bitsOf(v.x) << 32U | bitsOf(v.z), v.y); }
  void fold(std::string_view text) { fold(nameId(text)); }
  void fold(const Hash& other) { fold(other.state_); }

  std::uint64_t state_ = 0;
};

}  // namespace coverbake::baker
