// Defers Ctrl-C until it can do no harm.
#pragma once

namespace coverbake::app::inline support {

/// While one of these lives, Ctrl-C and SIGTERM only set `interrupted`. They end the program when the last one dies.
/// A second Ctrl-C ends it at once. Make these on one thread at a time.
class DeferInterrupt {
 public:
  DeferInterrupt();
  ~DeferInterrupt();
  DeferInterrupt(const DeferInterrupt&) = delete;
  DeferInterrupt& operator=(const DeferInterrupt&) = delete;
};

/// Says whether a deferred interrupt is waiting. Any thread may ask.
bool interrupted();

}  // namespace coverbake::app::inline support
