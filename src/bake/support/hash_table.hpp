// A map for keys that are hashes already. The search for cover looks one up for nearly every ray that it casts, and
// the standard library's nodes cost as much as the ray.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace coverbake::baker {

class HashTable {
 public:
  /// Gives 0 for a key that has no value.
  std::uint32_t find(std::uint64_t key) const { return slots_[slotOf(key)].value; }

  /// Sets a value, which must not be 0, and gives the one before it.
  std::uint32_t exchange(std::uint64_t key, std::uint32_t value) {
    if (2 * count_ > slots_.size()) grow();
    const std::uint32_t before = std::exchange(slots_[slotOf(key)], {key, value}).value;
    count_ += before == 0 ? 1 : 0;
    return before;
  }

 private:
  struct Slot {
    std::uint64_t key = 0;
    std::uint32_t value = 0;
  };

  std::size_t slotOf(std::uint64_t key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = key & mask;
    while (slots_[slot].value != 0 && slots_[slot].key != key) slot = (slot + 1) & mask;
    return slot;
  }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size())))
      if (slot.value != 0) slots_[slotOf(slot.key)] = slot;
  }

  static constexpr std::size_t kFirstSlots = 64;  ///< The number of slots is always a power of two.

  std::vector<Slot> slots_ = std::vector<Slot>(kFirstSlots);
  std::size_t count_ = 0;
};

}  // namespace coverbake::baker
