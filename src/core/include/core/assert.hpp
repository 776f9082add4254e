// Checks of the invariants that the code relies on. Input is never checked this way: bad input gets an error.
#pragma once

namespace coverbake::inline core {

/// Tells the game's assert handler, and aborts.
[[noreturn]] void assertFailed(const char* condition, const char* file, int line);

}  // namespace coverbake::inline core

/// The check is left out of builds that define NDEBUG. The sanitizer builds keep it.
#ifdef NDEBUG
#define COVERBAKE_ASSERT(condition) static_cast<void>(0)
#else
#define COVERBAKE_ASSERT(condition) \
  ((condition) ? static_cast<void>(0) : ::coverbake::assertFailed(#condition, __FILE__, __LINE__))
#endif
