// Results go to standard output. Progress and diagnostics go to standard error.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "coverbake/diagnostic.hpp"

namespace coverbake::app::inline support {

/// Writes `text` to standard output as it is, so names in it must be `printable` or in JSON. Throws if it cannot.
void printResult(std::string_view text);

/// Writes `text` to standard error as it is, and ignores a failure to write.
void printLines(std::string_view text);

/// These write to standard error, and make their text `printable` themselves.
void printNote(std::string_view line);
void printError(const Diagnostic& error);
void printWarning(const Diagnostic& warning);
void printWarnings(std::span<const Diagnostic> warnings);

/// How many warnings the program has printed.
std::size_t warningsPrinted();

/// Makes the error that `count` warnings become under `--warnings-as-errors`.
Diagnostic warningsAsError(std::size_t count);

}  // namespace coverbake::app::inline support
