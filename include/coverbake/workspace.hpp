// The memory that queries and path searches work in.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

namespace coverbake {

namespace detail {
struct Scratch;
}

/// Bounds the time that one call takes. A call that meets its limit says so, and gives the best that it has.
///
/// Work is counted in steps, such as crossing a polygon or testing a line of sight in one tile. The count is the same
/// on every machine, so answers are too. A call may overrun its limit by the few steps that one test takes.
struct WorkLimit {
  std::uint32_t steps = 0;                    ///< Zero stands for the call's own default.
  const std::atomic<bool>* cancel = nullptr;  ///< If another thread sets this, the limit is met at once.
};

/// Give each thread its own. It grows to what its calls need and is then reused, so that they allocate nothing.
///
/// It remembers the navmesh tiles that it has prepared, and keeps those that did not change when it is given a
/// newer snapshot of the same level. No answer depends on what it was asked before. It keeps a copy of the last
/// `World` that it was given.
class Workspace {
 public:
  Workspace();
  ~Workspace();
  Workspace(Workspace&&) noexcept;
  Workspace& operator=(Workspace&&) noexcept;

  /// For coverbake's own libraries. Not part of the supported interface.
  detail::Scratch& scratch() { return *scratch_; }

 private:
  std::unique_ptr<detail::Scratch> scratch_;
};

}  // namespace coverbake
