// Lays configs over one another, as `extends` and a repeated `--config` ask.
#pragma once

#include <filesystem>
#include <set>

#include "text/json_tree.hpp"

namespace coverbake::importer {

class ConfigLayers {
 public:
  /// Lays a config over the earlier ones, after those that it extends. A file that has been laid already is skipped.
  void addFile(const std::filesystem::path& file);

  /// Does the same for a config whose bytes are at hand.
  void addText(const std::filesystem::path& file, std::string bytes);

  /// All layers as one. Lists add up, objects merge key by key, and any other value replaces the earlier one.
  const JsonTree& merged() const { return merged_; }

  /// The files, as `JsonTree::file` numbers them.
  const std::vector<std::filesystem::path>& files() const { return files_; }

 private:
  void addBase(const std::filesystem::path& file, const JsonTree& name);

  JsonTree merged_{JsonTree::Kind::object};
  std::vector<std::filesystem::path> files_;
  std::vector<std::pair<std::filesystem::path, std::filesystem::path>> open_;  // Each has its real path and its name.
  std::set<std::filesystem::path> laid_;
};

/// A path that a config gives starts from that config's folder.
std::filesystem::path besideConfig(const std::filesystem::path& config, std::string path);

}  // namespace coverbake::importer
