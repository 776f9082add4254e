// The options of every command that reads a level, and the reading.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "coverbake/import.hpp"
#include "support/options.hpp"

namespace coverbake::app::inline files {

struct LoadedLevel {
  Level level;
  Settings settings;
  std::vector<Budget> budgets;
  std::vector<std::filesystem::path> files;    ///< Every file that was read, the config too.
  std::vector<std::string> notes;              ///< What was used and what was ignored.
  std::vector<Diagnostic> warnings;            ///< Printed already.
  std::map<std::string, Vec3> colours;         ///< By material.
  std::vector<std::filesystem::path> missing;  ///< Side files that would have been read if they were there.
  Bounds bounds;                               ///< They hold all that stops bodies.
};

struct LevelInput {
  std::vector<std::filesystem::path> levels;
  std::vector<std::filesystem::path> configs;
  std::optional<float> scale;
  std::optional<UpAxis> up;
  std::optional<Axis> front;
  bool flip = false;
  bool noNameRules = false;
  /// The file that a command saves corrections in, if it does. Once it exists, it is read as the last config.
  std::filesystem::path corrections;
  int threads = 0;  ///< A command that has `--threads` passes it on here.

  /// Declares the levels as `LEVEL...`, and the options on how to read them.
  void declarePositional(Options& options);

  /// Declares them as `--level LEVEL`, which repeats and is returned so that it can be made `required`.
  Option& declareOption(Options& options, std::string help);

  /// The files that the command line names.
  std::vector<std::filesystem::path> namedFiles() const;

  /// The file for corrections if none is named: the last config that holds only corrections, or else one beside the
  /// first level.
  std::filesystem::path usualCorrections() const;

  /// The words of a command line that reads the level in the same way.
  std::vector<std::string> arguments(std::optional<Method> method) const;

  /// Options override the config. Prints the importer's warnings, as they often explain a failure that follows.
  LoadedLevel load() const;

 private:
  void declareShared(Options& options);
  std::vector<std::filesystem::path> configsToRead() const;
};

/// Spells a path from the working folder, so that a page is the same wherever its project is checked out.
std::string commandPath(const std::filesystem::path& file);

/// `--method`, for the commands that bake.
void declareMethod(Options& options, std::optional<Method>& method);

}  // namespace coverbake::app::inline files
