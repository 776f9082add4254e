// Does a job again whenever its inputs are saved.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <span>

namespace coverbake::app::inline files {

/// Polls files by name a few times a second. Unlike the system's notifications, that works the same for an editor
/// that saves by renaming, on a network drive, and on every system.
class Watcher {
 public:
  /// Also watches these files, which need not exist. A job calls this with what it has read.
  void add(std::span<const std::filesystem::path> files);

  /// Runs `job` now, and after each save once the files have stopped changing. A `Failure` that it throws, as for a
  /// half-written file, is printed and waited out. Returns on Ctrl-C, if the caller holds a `DeferInterrupt`.
  void run(const std::function<void()>& job);

 private:
  using Time = std::chrono::system_clock::time_point;

  struct Stamp {
    Time time;
    std::uintmax_t size = 0;

    friend bool operator==(const Stamp&, const Stamp&) = default;
  };

  static Stamp stampOf(const std::filesystem::path& file);
  bool restamp();
  void waitForSave();

  std::map<std::filesystem::path, Stamp> files_;
  Time jobStart_ = Time::max();
};

}  // namespace coverbake::app::inline files
