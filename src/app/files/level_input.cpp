// Reads a level with its configs, as the options say.
#include "files/level_input.hpp"

#include <fmt/core.h>

#include "classify/reach.hpp"
#include "files/corrections_file.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline files {
namespace {

/// Not a warning, since one config often serves many levels.
void noteIdleRules(std::span<const Rule> rules, const Level& level, std::vector<std::string>& notes) {
  for (const Rule& rule : rules)
    if (!reachesAny(rule, level)) notes.push_back(fmt::format("the rule for {} matches nothing", describeReach(rule)));
}

std::filesystem::path correctionsBeside(std::filesystem::path level) {
  return level.replace_extension(".corrections.json");
}

/// The viewer saves corrections beside the level. A bake reads only the configs that it is given, and would lose them.
void noteUnreadCorrections(const std::filesystem::path& level, ImportedLevel& imported) {
  const std::filesystem::path file = correctionsBeside(level);
  std::error_code error;
  const auto isIt = [&](const std::filesystem::path& read) { return std::filesystem::equivalent(read, file, error); };
  if (CorrectionsFile::holdsCorrections(file) && std::ranges::none_of(imported.files, isIt))
    imported.notes.push_back(fmt::format("the corrections in {0} are not used; add --config {0}", toText(file)));
}

}  // namespace

void LevelInput::declarePositional(Options& options) {
  options.positional("LEVEL", levels, "OBJ, glTF, GLB, FBX or Collada files, read as one world");
  declareShared(options);
}

Option& LevelInput::declareOption(Options& options, std::string help) {
  Option& option = options.value("--level", "LEVEL", levels, std::move(help));
  declareShared(options);
  return option;
}

void LevelInput::declareShared(Options& options) {
  options.value("--config", "FILE", configs,
                "Settings, as JSON with comments. Repeats, and later files win. Options override them");
  options.value("--scale", "METRES_PER_UNIT", scale, "Replaces the level's own unit").positive();
  options.choice<UpAxis>("--up", up, {{"y", UpAxis::y}, {"z", UpAxis::z}}, "Replaces the level's own up axis");
  options.choice<Axis>("--front", front,
                       {{"x", Axis::x},
                        {"-x", Axis::negativeX},
                        {"y", Axis::y},
                        {"-y", Axis::negativeY},
                        {"z", Axis::z},
                        {"-z", Axis::negativeZ}},
                       "The level's axis that becomes +Z. Replaces an FBX file's own");
  options.flag("--flip", flip, "Reverse every triangle, for a level that is inside out");
  options.flag("--no-name-rules", noNameRules, "Guess nothing from names or materials: every triangle is solid");
}

std::vector<std::filesystem::path> LevelInput::namedFiles() const {
  std::vector<std::filesystem::path> files = levels;
  files.insert(files.end(), configs.begin(), configs.end());
  if (!corrections.empty()) files.push_back(corrections);
  return files;
}

std::vector<std::filesystem::path> LevelInput::configsToRead() const {
  std::vector<std::filesystem::path> files = configs;
  std::error_code error;
  const bool hasContent =
      std::filesystem::is_regular_file(corrections, error) && !std::filesystem::is_empty(corrections, error);
  if (hasContent && std::ranges::count(files, corrections) == 0) files.push_back(corrections);
  return files;
}

std::filesystem::path LevelInput::usualCorrections() const {
  const auto given = std::find_if(configs.rbegin(), configs.rend(), CorrectionsFile::isForCorrections);
  return given != configs.rend() ? *given : correctionsBeside(levels.empty() ? "LEVEL" : levels.front());
}

LoadedLevel LevelInput::load() const {
  Config chosen = loadConfigs(configsToRead());
  chosen.import.shareMeshes = true;
  chosen.import.threads = threads;
  if (scale) chosen.import.scale = scale;
  if (up) chosen.import.up = up;
  if (front) chosen.import.front = front;
  if (flip) chosen.import.flip = true;
  if (noNameRules) chosen.import.nameRules = chosen.settings.nameRules = false;

  ImportedLevel imported = importLevel(levels, chosen.import, chosen.settings);
  printWarnings(imported.warnings);
  Settings& settings = chosen.settings;
  noteIdleRules(settings.rules, imported.level, imported.notes);
  imported.files.insert(imported.files.end(), chosen.files.begin(), chosen.files.end());
  if (!levels.empty()) noteUnreadCorrections(levels.front(), imported);
  return {std::move(imported.level),   std::move(settings),         std::move(chosen.budgets),
          std::move(imported.files),   std::move(imported.notes),   std::move(imported.warnings),
          std::move(imported.colours), std::move(imported.missing), imported.bounds};
}

void declareMethod(Options& options, std::optional<Method>& method) {
  options.choice<Method>("--method", method, {{"edges", Method::edges}, {"fast", Method::fast}, {"area", Method::area}},
                         "Where to look for cover (edges)");
}

}  // namespace coverbake::app::inline files
