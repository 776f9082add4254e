// All that the program asks of the operating system beyond standard C++.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace coverbake::app::inline support {

/// Makes the standard streams carry UTF-8 unchanged, and a file size limit an error rather than a signal.
void prepareProcess();

/// In UTF-8, without the program's name.
std::vector<std::string> programArguments(int argc, char** argv);

/// The columns of standard error, if it is a terminal that understands escape sequences.
std::optional<std::size_t> terminalWidth();

/// The file of the running program. Empty if the system does not say.
std::filesystem::path programPath();

/// A function of a shared library, which then stays loaded. Null if either cannot be found.
void* loadFunction(const std::filesystem::path& library, const char* name);

}  // namespace coverbake::app::inline support
