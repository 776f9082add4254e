#include "support/terminal.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "support/platform.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline support {
namespace {

constexpr std::string_view kBoldRed = "\x1b[1;31m";
constexpr std::string_view kBoldYellow = "\x1b[1;33m";
constexpr std::string_view kPlain = "\x1b[0m";

std::atomic<std::size_t> warningCount{0};

bool write(std::FILE* stream, std::string_view text) { return text.empty() || writeText(stream, text); }

void printDiagnostic(std::string_view severity, std::string_view colour, const Diagnostic& diagnostic) {
  std::string label = fmt::format("{}[{}]", severity, diagnostic.code);
  if (terminalWidth() && std::getenv("NO_COLOR") == nullptr) label = fmt::format("{}{}{}", colour, label, kPlain);
  std::string text = fmt::format("{}: {}\n", label, printable(diagnostic.message));
  if (!diagnostic.help.empty()) text += fmt::format("  help: {}\n", printable(diagnostic.help));
  printLines(text);
}

}  // namespace

void printResult(std::string_view text) {
  if (write(stdout, text)) return;
  throw Failure(Failure::Blame::output,
                {"cannot-write", "cannot write to standard output: " + std::generic_category().message(errno)});
}

void printLines(std::string_view text) { write(stderr, text); }

void printNote(std::string_view line) { printLines(printable(line) + '\n'); }

void printError(const Diagnostic& error) { printDiagnostic("error", kBoldRed, error); }

void printWarning(const Diagnostic& warning) {
  ++warningCount;
  printDiagnostic("warning", kBoldYellow, warning);
}

void printWarnings(std::span<const Diagnostic> warnings) {
  for (const Diagnostic& warning : warnings) printWarning(warning);
}

std::size_t warningsPrinted() { return warningCount; }

Diagnostic warningsAsError(std::size_t count) {
  return {"warnings-as-errors", fmt::format("stopped by {}", counted(count, "warning")),
          "fix the cause, or leave out --warnings-as-errors"};
}

}  // namespace coverbake::app::inline support
