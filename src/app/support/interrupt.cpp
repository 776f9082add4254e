// The signal handler only records the signal, which is raised again when it is safe.
#include "support/interrupt.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <cstddef>

#include "support/platform.hpp"

namespace coverbake::app::inline support {
namespace {

const std::array kSignals = interruptSignals();

std::atomic<int> pending{0};
int depth = 0;
std::array<void (*)(int), kSignals.size()> previous{};

void note(int signal) {
  pending = signal;
  if (signal == SIGINT) std::signal(signal, SIG_DFL);
}

}  // namespace

DeferInterrupt::DeferInterrupt() {
  if (depth++ > 0) return;
  for (std::size_t i = 0; i < kSignals.size(); ++i) previous[i] = std::signal(kSignals[i], note);
}

DeferInterrupt::~DeferInterrupt() {
  if (--depth > 0) return;
  for (std::size_t i = 0; i < kSignals.size(); ++i) std::signal(kSignals[i], previous[i]);
  // Dying by the signal, not by an exit code, is what tells a calling script to stop too.
  if (const int signal = pending.exchange(0)) passOnSignal(signal);
}

bool interrupted() { return pending != 0; }

}  // namespace coverbake::app::inline support
