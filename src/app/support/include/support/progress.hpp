// Shows that long work is moving: a bar on a terminal, and a plain line now and then in a log.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string_view>

namespace coverbake::app::inline support {

/// Quick work shows nothing. The destructor erases the bar.
class Progress {
 public:
  /// With `forEditor`, it prints plain lines from the start, as often as it would redraw a bar.
  explicit Progress(bool forEditor = false);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// This serves as `BakeOptions::progress`, through `std::ref`. It ends the work by throwing after a Ctrl-C.
  void operator()(std::string_view stage, std::size_t done, std::size_t total);

 private:
  using Clock = std::chrono::steady_clock;

  bool forEditor_;
  std::optional<std::size_t> columns_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_;
  bool barShown_ = false;
};

}  // namespace coverbake::app::inline support
