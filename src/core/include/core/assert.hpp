// Checks of the invariants that the code relies on. Input is never checked this way: bad input gets an error.
#pragma once

#include <cassert>

/// The check is left out of builds that define NDEBUG. The sanitizer builds keep it.
#define COVERBAKE_ASSERT(condition) assert(condition)
