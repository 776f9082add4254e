#include "bake/parallel.hpp"

#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <future>
#include <vector>

namespace coverbake::baker {
namespace {

/// oneTBB has no more threads than there are cores, but a game's job system may.
int countThreads(const BakeOptions& options) {
  const int cores = tbb::info::default_concurrency();
  if (options.threads <= 0) return cores;
  return options.jobs ? options.threads : std::min(options.threads, cores);
}

}  // namespace

struct Workers::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

Workers::Workers(const BakeOptions& options)
    : jobs_(options.jobs),
      cancel_(options.cancel),
      threads_(countThreads(options)),
      arena_(jobs_ ? nullptr : std::make_unique<Arena>(threads_)) {}

Workers::~Workers() = default;

void Workers::forEach(std::size_t count, const std::function<void(std::size_t)>& work) const {
  if (count == 0) return;
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  runJobs(std::min<std::size_t>(count, threads_), [&] {
    try {
      for (std::size_t index = next++; index < count && !failed; index = next++) {
        if (cancel_ != nullptr && *cancel_)
          throw Failure(Failure::Blame::settings, {"cancelled", "the bake was cancelled", ""});
        work(index);
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
  if (next < count)
    throw Failure(Failure::Blame::settings, {"bad-option", "the job system returned without running the bake's jobs",
                                             "make BakeOptions::jobs wait for them"});
}

void Workers::runJobs(std::size_t count, const std::function<void()>& job) const {
  if (jobs_) return jobs_(count, job);
#ifdef COVERBAKE_VISIBLE_THREADS
  // ThreadSanitizer cannot see how an uninstrumented oneTBB hands work over, so it would take every task for a race.
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < count) helpers.push_back(std::async(std::launch::async, job));
  job();
  for (std::future<void>& helper : helpers) helper.get();
#else
  arena_->execute([&] {
    tbb::task_group group;
    for (std::size_t helper = 1; helper < count; ++helper) group.run(job);
    group.run_and_wait(job);
  });
#endif
}

void onAtMost(int threads, const std::function<void()>& work) {
#ifdef COVERBAKE_VISIBLE_THREADS
  threads = 1;  // ThreadSanitizer cannot see Embree hand work to oneTBB's threads.
#endif
  if (threads <= 0 || tbb::this_task_arena::max_concurrency() <= threads) return work();
  tbb::task_arena(threads).execute(work);
}

}  // namespace coverbake::baker
