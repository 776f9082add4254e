// The table of subcommands.
#include "cli/command.hpp"

namespace coverbake::cli {

std::unique_ptr<Command> bakeCommand();

std::vector<CommandRow> commandTable() {
  return {
      // {"bake", "Bake cover points from level files", bakeCommand},
  };
}

}  // namespace coverbake::cli
