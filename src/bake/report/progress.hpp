// Tells the caller of a bake how many tiles of a stage are done.
#pragma once

#include <mutex>

#include "coverbake/bake.hpp"

namespace coverbake::baker {

class Progress {
 public:
  Progress(const BakeOptions& options, std::string_view stage, std::size_t total)
      : options_(options), stage_(stage), total_(total) {}

  /// Counts one more tile as done. Any thread may call it.
  void advance() {
    if (!options_.progress) return;
    const std::scoped_lock lock(mutex_);
    options_.progress(stage_, ++done_, total_);
  }

 private:
  const BakeOptions& options_;
  std::string_view stage_;
  std::size_t total_;
  std::size_t done_ = 0;
  std::mutex mutex_;
};

}  // namespace coverbake::baker
