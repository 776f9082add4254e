// Spells a `LevelInput` as a command line again, for the commands that the viewer offers to copy.
#include <fmt/core.h>

#include <array>

#include "files/level_input.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline files {

std::string commandPath(const std::filesystem::path& file) {
  std::error_code error;
  const std::filesystem::path near =
      file.has_root_directory() ? absolutePath(file).lexically_proximate(std::filesystem::current_path(error)) : file;
  return toText(near).starts_with('-') ? toText("." / near) : toText(near);
}

std::vector<std::string> LevelInput::arguments(std::optional<Method> method) const {
  constexpr std::array<const char*, 3> kMethods{"edges", "fast", "area"};
  constexpr std::array<const char*, 6> kAxes{"x", "-x", "y", "-y", "z", "-z"};
  std::vector<std::string> words;
  for (const std::filesystem::path& level : levels) words.push_back(commandPath(level));
  if (levels.empty()) words.emplace_back("LEVEL");
  for (const std::filesystem::path& file : configsToRead()) words.insert(words.end(), {"--config", commandPath(file)});
  if (scale) words.insert(words.end(), {"--scale", fmt::format("{}", *scale)});
  if (up) words.insert(words.end(), {"--up", *up == UpAxis::z ? "z" : "y"});
  if (front) words.push_back(fmt::format("--front={}", kAxes[static_cast<std::size_t>(*front)]));
  if (flip) words.emplace_back("--flip");
  if (noNameRules) words.emplace_back("--no-name-rules");
  if (method) words.insert(words.end(), {"--method", kMethods[static_cast<std::size_t>(*method)]});
  return words;
}

}  // namespace coverbake::app::inline files
