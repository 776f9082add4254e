// Words in, a command that is ready to run out.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/command.hpp"

namespace coverbake::cli {

/// `words` leaves out the program's name. Null if they asked for help or the version, which is then printed.
std::unique_ptr<Command> parseCommandLine(std::vector<std::string> words);

}  // namespace coverbake::cli
