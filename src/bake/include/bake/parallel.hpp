// The one way in which a bake uses threads.
#pragma once

#include <memory>

#include "coverbake/bake.hpp"

namespace coverbake::baker {

class Workers {
 public:
  /// It follows the options' `threads`, `jobs` and `cancel`.
  explicit Workers(const BakeOptions& options);
  /// 0 is every core.
  explicit Workers(int threads) : Workers(BakeOptions{.threads = threads}) {}
  ~Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  int threads() const { return threads_; }

  /// How many of oneTBB's threads a library may use for this bake. It is 1 when the game runs the jobs.
  int threadsForLibraries() const { return jobs_ ? 1 : threads_; }

  /// Calls `work` for each index below `count`, starting them in order. Rethrows the first exception.
  void forEach(std::size_t count, const std::function<void(std::size_t)>& work) const;

  /// From now on, nothing can be cancelled.
  void ignoreCancel() { cancel_ = nullptr; }

 private:
  struct Arena;

  void runJobs(std::size_t count, const std::function<void()>& job) const;

  decltype(BakeOptions::jobs) jobs_;
  const std::atomic<bool>* cancel_;
  int threads_;
  std::unique_ptr<Arena> arena_;
};

/// Runs `work` so that what it asks of oneTBB gets at most this many threads, or all of them for 0. This limits nothing
/// else in the process.
void onAtMost(int threads, const std::function<void()>& work);

}  // namespace coverbake::baker
