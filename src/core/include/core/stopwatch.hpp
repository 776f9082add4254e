// Times the stages of a bake.
#pragma once

#include <chrono>
#include <utility>

namespace coverbake::inline core {

class Stopwatch {
 public:
  /// Seconds since the last lap, or the start.
  double lap() {
    const auto now = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(now - std::exchange(last_, now)).count();
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace coverbake::inline core
