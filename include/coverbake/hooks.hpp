// Where the runtime gets its memory, and what it does when one of its own invariants fails.
#pragma once

#include <cstddef>
#include <vector>

namespace coverbake {

/// The game's allocator. Both functions may be called from any thread that calls the runtime.
struct Allocator {
  /// Gives `size` bytes that are aligned to 16. It must not return null.
  void* (*allocate)(std::size_t size, void* user) = nullptr;
  void (*release)(void* memory, std::size_t size, void* user) = nullptr;
  void* user = nullptr;
};

/// Sets the allocator for worlds, workspaces, claims and damage. An empty one restores `operator new`. Each block goes
/// back to the allocator that gave it. No other thread may be inside the runtime during this call.
void setAllocator(const Allocator& allocator);

/// The program aborts when the handler returns. Builds that define NDEBUG make no checks.
using AssertHandler = void (*)(const char* condition, const char* file, int line);

/// Null restores the default, which prints to standard error.
void setAssertHandler(AssertHandler handler);

// The rest is for coverbake's own libraries, and is not part of the supported interface.
namespace detail {

void* allocate(std::size_t size);
void release(void* memory, std::size_t size) noexcept;

template <class T>
struct HookedAllocator {
  using value_type = T;

  HookedAllocator() = default;
  template <class Other>
  HookedAllocator(const HookedAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(detail::allocate(count * sizeof(T[1]))); }
  void deallocate(T* items, std::size_t count) noexcept { release(items, count * sizeof(T[1])); }

  friend bool operator==(const HookedAllocator&, const HookedAllocator&) = default;
};

template <class T>
using Vector = std::vector<T, HookedAllocator<T>>;

/// A class that derives from this gets its memory from the game's allocator when it is made with `new`.
struct Hooked {
  static void* operator new(std::size_t size) { return allocate(size); }
  static void operator delete(void* memory, std::size_t size) noexcept { release(memory, size); }
};

}  // namespace detail
}  // namespace coverbake
