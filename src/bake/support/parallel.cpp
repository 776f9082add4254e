#include "bake/parallel.hpp"

#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace coverbake::baker {

struct Workers::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

Workers::Workers(int threads) {
  const int cores = tbb::info::default_concurrency();
  arena_ = std::make_unique<Arena>(threads > 0 ? std::min(threads, cores) : cores);
}

Workers::~Workers() = default;

int Workers::threads() const { return arena_->max_concurrency(); }

void Workers::forEach(std::size_t count, const std::function<void(std::size_t)>& work) const {
  std::atomic<std::size_t> next = 0;
  const auto drain = [&] {
    for (std::size_t index = next++; index < count && !tbb::is_current_task_group_canceling(); index = next++)
      work(index);
  };
  const std::size_t hands = std::min<std::size_t>(count, threads());
#ifdef COVERBAKE_VISIBLE_THREADS
  // ThreadSanitizer cannot see how an uninstrumented oneTBB hands work over, so it would take every task for a race.
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < hands) helpers.push_back(std::async(std::launch::async, drain));
  drain();
  for (std::future<void>& helper : helpers) helper.get();
#else
  arena_->execute([&] {
    tbb::task_group group;
    for (std::size_t helper = 1; helper < hands; ++helper) group.run(drain);
    group.run_and_wait(drain);
  });
#endif
}

}  // namespace coverbake::baker
