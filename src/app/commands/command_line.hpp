// Words in, a command that is ready to run out.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "command.hpp"

namespace coverbake::app {

/// `words` leaves out the program's name. Null if they asked for help or the version, which is then printed.
std::unique_ptr<Command> parseCommandLine(std::vector<std::string> words);

}  // namespace coverbake::app
