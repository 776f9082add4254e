// The macros that windows.h and Unreal define, whose names are ordinary words. An engine includes them before our
// code. Each is defined here so that any use of it fails to compile.
#pragma once

// libstdc++ removes `min` and `max` the first time that it is included, which MSVC's library does not. And it uses
// them itself, so all of it that we use comes first.
#include <bits/stdc++.h>

#define min(a, b) @
#define max(a, b) @
#define near @
#define far @
#define small @
#define hyper @
#define interface @
#define pascal @
#define IN @
#define OUT @
#define ERROR @

#define check(...) @
#define checkf(...) @
#define verify(...) @
#define ensure(...) @
#define TEXT(...) @
#define PI @
#define INDEX_NONE @
#define LIKELY(...) @
#define UNLIKELY(...) @
