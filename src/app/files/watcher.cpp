// Polls files' times and sizes.
#include "files/watcher.hpp"

#include <chrono>
#include <thread>
#include <utility>

#include "support/interrupt.hpp"
#include "support/platform.hpp"
#include "support/terminal.hpp"
#include "text/read_log.hpp"

namespace coverbake::app::inline files {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds kPollInterval{40};
constexpr int kQuietPolls = 3;

}  // namespace

Watcher::Stamp Watcher::stampOf(const fs::path& file) {
  std::error_code ignored;  // A missing file has a stamp of its own.
  return {lastSaved(file), fs::file_size(file, ignored)};
}

void Watcher::add(std::span<const fs::path> files) {
  for (const fs::path& file : files) {
    // A file first heard of during a job may have been saved after the job read it.
    const Stamp stamp = stampOf(file);
    files_.try_emplace(file, stamp.time >= jobStart_ ? Stamp{} : stamp);
  }
}

void Watcher::run(const std::function<void()>& job) {
  while (!interrupted()) {
    jobStart_ = std::chrono::system_clock::now();
    const ReadLog log;
    try {
      job();
    } catch (const Failure& failure) {
      if (interrupted()) return;
      printError(failure.diagnostic());
      add(log.files());  // A job that failed cannot say what it read, and one of those files may be at fault.
    }
    printNote("watching for changes; Ctrl-C stops");
    waitForSave();
  }
}

bool Watcher::restamp() {
  bool changed = false;
  for (auto& [file, stamp] : files_) {
    const Stamp now = stampOf(file);
    changed |= std::exchange(stamp, now) != now;
  }
  return changed;
}

void Watcher::waitForSave() {
  while (!interrupted() && !restamp()) std::this_thread::sleep_for(kPollInterval);
  for (int quiet = 0; !interrupted() && quiet < kQuietPolls; quiet = restamp() ? 0 : quiet + 1)
    std::this_thread::sleep_for(kPollInterval);
}

}  // namespace coverbake::app::inline files
