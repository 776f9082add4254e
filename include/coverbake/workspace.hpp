// The memory that queries and path searches work in.
#pragma once

#include <memory>

namespace coverbake {

namespace detail {
struct Scratch;
}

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
