// Polls files' times and sizes.
#include "files/watcher.hpp"

#include <chrono>
#include <thread>
#include <utility>
#include <vector>

#include "support/interrupt.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline files {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds kPollInterval{40};
constexpr int kQuietPolls = 3;

}  // namespace

Watcher::Stamp Watcher::stampOf(const fs::path& file) {
  std::error_code ignored;  // A missing file has a stamp of its own.
  return {fs::last_write_time(file, ignored), fs::file_size(file, ignored)};
}

void Watcher::add(std::span<const fs::path> files) {
  for (const fs::path& file : files) {
    // A file first heard of during a job may have been saved after the job read it.
    const Stamp stamp = stampOf(file);
    files_.try_emplace(file, stamp.time >= jobStart_ ? Stamp{} : stamp);
    if (extensionOf(file) != ".obj") continue;
    // A material library that is missing is not read, but matters once it is there.
    const fs::path library = fs::path(file).replace_extension(".mtl");
    files_.try_emplace(library, stampOf(library));
  }
}

void Watcher::run(const std::function<void()>& job) {
  while (!interrupted()) {
    jobStart_ = fs::file_time_type::clock::now();
    try {
      job();
    } catch (const Failure& failure) {
      if (interrupted()) return;
      printError(failure.diagnostic());
      addSideFiles();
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

/// A job that failed cannot say what it read, and the file at fault may be one that has never been read whole.
void Watcher::addSideFiles() {
  std::vector<fs::path> found;
  for (const auto& [file, stamp] : files_) {
    if (extensionOf(file) == ".gltf") found.push_back(fs::path(file).replace_extension(".bin"));
    std::error_code error;
    const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
    for (fs::directory_iterator it(folder, error), end; !error && it != end; it.increment(error))
      if (extensionOf(it->path()) == ".bin" || extensionOf(it->path()) == ".mtl") found.push_back(it->path());
  }
  add(found);
}

}  // namespace coverbake::app::inline files
