// The only file that knows CLI11, which is slow to compile.
#include "command_line.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "support/terminal.hpp"
#include "support/text.hpp"

namespace coverbake::app {
namespace {

constexpr std::size_t kHelpColumn = 34;

/// Shows an option as `--scale METRES_PER_UNIT`, without CLI11's notes on types and counts.
class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() { column_width(kHelpColumn); }

  std::string make_option_opts(const CLI::Option* option) const override {
    if (option->get_positional() || option->get_type_name().empty()) return {};
    return " " + option->get_type_name() + (option->get_required() ? " (required)" : "");
  }
};

/// CLI11's own message would give the limits of "a number above 0" as 0.000000 and inf.
CLI::Validator validatorOf(const Option::Range& range) {
  return {[&range](std::string& text) {
            const bool fits = CLI::Range(range.least, range.most)(text).empty();
            return fits ? std::string() : fmt::format("needs {}, not `{}`", range.inWords, text);
          },
          ""};
}

void add(CLI::App& app, const Option& option) {
  if (option.isFlag()) {
    app.add_flag_callback(
        option.names, [&option] { option.take({}); }, option.help);
    return;
  }
  const auto takeAll = [&option](const CLI::results_t& values) {
    for (const std::string& value : values) option.take(value);
    return true;
  };
  CLI::Option* added = app.add_option(option.names, takeAll, option.help);
  added->type_name(option.placeholder)->required(option.isRequired);
  if (option.range) added->check(validatorOf(*option.range));
  if (!option.choices.empty()) added->transform(CLI::IsMember(option.choices, CLI::ignore_case).description(""));
  if (option.repeats == Option::Repeats::lastWins) added->take_last();
  if (option.repeats == Option::Repeats::collect) added->take_all();
  if (option.repeats == Option::Repeats::collect && option.isPositional()) added->expected(1, -1)->allow_extra_args();
}

std::string helpFor(std::string_view word, const std::vector<std::string>& known, std::string_view program) {
  const std::string_view guess = nearestWord(word, known);
  return guess.empty() ? fmt::format("run `{} --help`", program) : fmt::format("did you mean `{}`?", guess);
}

/// This runs before any other check, since a misspelt option is the likely cause of a missing one.
void refuseLeftovers(const CLI::App& app) {
  for (const std::string& word : app.remaining()) {
    if (word == "--") continue;
    std::vector<std::string> known;
    for (const CLI::Option* option : app.get_options())
      for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
    throw wrongOption(
        fmt::format("{} `{}`", word.starts_with('-') ? "there is no option" : "unexpected argument", word),
        helpFor(word.substr(0, word.find('=')), known, app.get_name()));
  }
}

std::unique_ptr<Command> parseCommand(const CommandRow& row, std::vector<std::string> words) {
  std::unique_ptr<Command> command = row.make();
  Options options;
  command->declare(options);
  options.flag("--warnings-as-errors", command->warningsAsErrors, "Fail, with exit code 1, if there is a warning");

  CLI::App app(std::string(row.summary), fmt::format("coverbake {}", row.name));
  app.formatter(std::make_shared<HelpFormatter>())->allow_extras()->allow_windows_style_options(false);
  app.set_help_flag("-h,--help", "Print this help");
  for (const Option& option : options.all()) add(app, option);
  try {
    std::reverse(words.begin(), words.end());  // CLI11 takes words from the back.
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    printResult(app.help());
    return nullptr;
  } catch (const CLI::Error& error) {
    refuseLeftovers(app);
    throw wrongOption(error.what(), fmt::format("run `{} --help`", app.get_name()));
  }
  refuseLeftovers(app);
  return command;
}

std::string overview() {
  std::string text = "Bakes cover points for game AI\nUsage: coverbake COMMAND [OPTIONS]\n\nCommands:\n";
  for (const CommandRow& row : commandTable()) text += fmt::format("  {:<10}{}\n", row.name, row.summary);
  return text +
         "\n`coverbake COMMAND --help` lists a command's options, and `coverbake --version` gives the version.\n"
         "Coordinates are metres, right-handed, with Y up. A vector is x,y,z.\n";
}

}  // namespace

std::unique_ptr<Command> parseCommandLine(std::vector<std::string> words) {
  if (words.empty()) {
    printLines(overview());
    throw wrongOption("no command is given", "try `coverbake bake LEVEL -o OUT.cover`");
  }
  if (words.size() == 2 && words[0] == "help") words = {words[1], "--help"};
  const std::string& name = words.front();
  if (name == "--help" || name == "-h" || name == "help") {
    printResult(overview());
    return nullptr;
  }
  if (name == "--version") {
    printResult("coverbake " COVERBAKE_VERSION "\n");
    return nullptr;
  }
  std::vector<std::string> known;
  for (const CommandRow& row : commandTable()) {
    if (row.name == name) return parseCommand(row, {words.begin() + 1, words.end()});
    known.emplace_back(row.name);
  }
  throw wrongOption(fmt::format("there is no command `{}`", name), helpFor(name, known, "coverbake"));
}

}  // namespace coverbake::app
