// Turns the program's arguments into a command that is ready to run.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "command.hpp"

namespace coverbake::app {

/// `words` leaves out the program's name. If they ask for help or the version, this prints it and returns null.
std::unique_ptr<Command> parseCommandLine(std::vector<std::string> words);

}  // namespace coverbake::app
