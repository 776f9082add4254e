// Counts the work of one call against its limit.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "coverbake/workspace.hpp"

namespace coverbake::runtime {

inline constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();

class Effort {
 public:
  Effort() = default;
  Effort(const WorkLimit& limit, std::uint64_t byDefault)
      : most_(limit.steps != 0 ? limit.steps : byDefault), cancel_(limit.cancel) {}

  void spend(std::uint64_t steps = 1) { spent_ += steps; }

  bool exhausted() const { return spent_ >= most_ || (cancel_ != nullptr && cancel_->load(std::memory_order_relaxed)); }
  std::uint64_t most() const { return most_; }
  std::uint64_t left() const { return exhausted() ? 0 : most_ - spent_; }
  std::uint32_t spent() const {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(spent_, std::numeric_limits<std::uint32_t>::max()));
  }

  /// Lowers the limit to `steps`, unless it is lower already.
  void cap(std::uint64_t steps) { most_ = std::min(most_, steps); }

 private:
  std::uint64_t spent_ = 0, most_ = kUnlimited;
  const std::atomic<bool>* cancel_ = nullptr;
};

}  // namespace coverbake::runtime
