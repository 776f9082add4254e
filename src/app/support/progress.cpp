#include "support/progress.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/interrupt.hpp"
#include "support/platform.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline support {
namespace {

using namespace std::chrono_literals;

constexpr auto kRedrawEvery = 100ms;
constexpr auto kFirstLineAfter = 500ms;
constexpr auto kMaxTimeBetweenLines = 30s;
constexpr std::size_t kBarCells = 30;
constexpr std::string_view kEraseLine = "\r\x1b[K";

}  // namespace

Progress::Progress(bool forEditor) : forEditor_(forEditor), next_(start_) {
  if (forEditor) return;
  columns_ = terminalWidth();
  next_ += columns_ ? kRedrawEvery : kFirstLineAfter;
}

Progress::~Progress() {
  if (barShown_) printLines(kEraseLine);
}

void Progress::operator()(std::string_view stage, std::size_t done, std::size_t total) {
  if (interrupted()) throw Failure(Failure::Blame::input, {"interrupted", "stopped by Ctrl-C"});
  const Clock::time_point now = Clock::now();
  if (now < next_ || total == 0) return;
  const std::string count = fmt::format("{}% ({} of {}), {:.1f} s", 100 * done / total, withCommas(done),
                                        withCommas(total), std::chrono::duration<double>(now - start_).count());
  if (!columns_) {
    // The lines grow rarer, so that an hour's bake does not bury its log.
    next_ = now + (forEditor_ ? kRedrawEvery : std::min<Clock::duration>(now - start_, kMaxTimeBetweenLines));
    printNote(fmt::format("{}: {}", stage, count));
    return;
  }
  next_ = now + kRedrawEvery;
  const std::string filled(kBarCells * std::min(done, total) / total, '#');
  const std::string line = fmt::format("{:<8} [{:.<{}}] {}", stage, filled, kBarCells, count);
  printLines(fmt::format("{}{}", kEraseLine, line.substr(0, *columns_ - 1)));  // A wrapped line cannot be erased.
  barShown_ = true;
}

}  // namespace coverbake::app::inline support
