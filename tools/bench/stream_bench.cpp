// The worst update of a stream that is limited to 200 steps, in each file against the first.
//
//     build/tools/bench/bench_stream FILE.cover...
#include <fmt/core.h>

#include <cstdio>
#include <vector>

#include "core/geometry.hpp"
#include "core/stopwatch.hpp"
#include "coverbake/stream.hpp"

namespace coverbake {
namespace {

/// The seconds of each update, until the whole file is loaded.
std::vector<double> timeUpdates(const std::filesystem::path& file) {
  constexpr WorkLimit kLimit{.steps = 200};
  constexpr float kWholeLevel = 50'000;  // Metres.
  WorldStream stream;
  if (const auto opened = stream.open(file); !opened) throw Failure(Failure::Blame::input, opened.error());
  std::vector<double> seconds;
  for (std::size_t pending = 1; pending > 0;) {
    Stopwatch watch;
    const auto update = stream.update(std::array{Bounds{{}, {}}.grown(kWholeLevel)}, kLimit);
    seconds.push_back(watch.lap());
    if (!update) throw Failure(Failure::Blame::input, update.error());
    pending = update->pending;
  }
  return seconds;
}

/// Each update's time is the least of several runs, so that the system's own pauses do not count.
double worstUpdate(const std::filesystem::path& file) {
  constexpr int kRuns = 5;
  std::vector<double> least = timeUpdates(file);
  for (int run = 1; run < kRuns; ++run)
    std::ranges::transform(timeUpdates(file), least, least.begin(), [](double a, double b) { return std::min(a, b); });
  return std::ranges::max(least);
}

}  // namespace
}  // namespace coverbake

int main(int count, char** words) try {
  if (count < 2) {
    fmt::print(stderr, "usage: {} FILE.cover...\n", words[0]);
    return 2;
  }
  double first = 0;
  for (int i = 1; i < count; ++i) {
    const double seconds = coverbake::worstUpdate(words[i]);
    if (i == 1) first = seconds;
    fmt::print("{}: {:.2f} ms, {:.2f} times the first\n", words[i], seconds * 1000, seconds / first);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
