// What a subcommand is. Each has its own file, and a row in commands.cpp.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "support/options.hpp"

namespace coverbake::app {

/// The exit codes of a command that ran to its end. The others come from the `Failure` that it throws.
enum class Exit { done = 0, no = 1 };

class Command {
 public:
  virtual ~Command() = default;

  /// Binds options to members, which hold their values by the time of `run`.
  virtual void declare(Options& options) = 0;
  virtual Exit run() = 0;

  /// Every command takes this option. One that need only fail at its end can leave it to `main`.
  bool warningsAsErrors = false;
};

struct CommandRow {
  std::string_view name;
  std::string_view summary;
  std::unique_ptr<Command> (*make)();
};

/// Lists the commands in the order of `--help`.
std::vector<CommandRow> commandTable();

// Each of these is in the file of its name.
std::unique_ptr<Command> bakeCommand();
std::unique_ptr<Command> correctCommand();
std::unique_ptr<Command> diffCommand();
std::unique_ptr<Command> explainCommand();
std::unique_ptr<Command> exportCommand();
std::unique_ptr<Command> infoCommand();
std::unique_ptr<Command> materialsCommand();
std::unique_ptr<Command> pathCommand();
std::unique_ptr<Command> queryCommand();
std::unique_ptr<Command> sightCommand();
std::unique_ptr<Command> simulateCommand();
std::unique_ptr<Command> verifyCommand();
std::unique_ptr<Command> viewCommand();

}  // namespace coverbake::app
