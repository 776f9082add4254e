// The program: runs one command, and turns how it ended into an exit code.
#include <exception>
#include <new>

#include "command_line.hpp"
#include "support/platform.hpp"
#include "support/terminal.hpp"

int main(int argc, char** argv) {
  using namespace coverbake;
  using namespace coverbake::app;
  try {
    prepareProcess();
    const auto command = parseCommandLine(programArguments(argc, argv));
    if (!command) return static_cast<int>(Exit::done);
    const Exit exit = command->run();
    if (exit != Exit::done || !command->warningsAsErrors || warningsPrinted() == 0) return static_cast<int>(exit);
    printError(warningsAsError(warningsPrinted()));
    return static_cast<int>(Exit::no);
  } catch (const Failure& failure) {
    printError(failure.diagnostic());
    return static_cast<int>(failure.blame());
  } catch (const std::bad_alloc&) {
    printError({"out-of-memory", "the input needs more memory than this process may have",
                "use fewer --threads, or bake a part with --bounds or --shard"});
  } catch (const std::exception& error) {
    printError({"unexpected", error.what(), "please report this, with the input that caused it"});
  }
  return static_cast<int>(Failure::Blame::input);
}
