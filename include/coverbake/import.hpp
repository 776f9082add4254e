// Level files and config files in, the baker's inputs out.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coverbake/level.hpp"
#include "coverbake/settings.hpp"

namespace coverbake {

enum class UpAxis { y, z };

struct ImportOptions {
  std::optional<float> scale;  ///< Metres per unit. Replaces the file's own.
  std::optional<UpAxis> up;    ///< Replaces the file's own.
  bool nameRules = true;       ///< Read collision meshes and markers from objects' names.
  bool flip = false;           ///< Reverse every triangle, for a level that is inside out.
};

struct ImportedLevel {
  Level level;
  std::vector<ManualPoint> points;           ///< From marker objects, to be added to the settings.
  std::vector<Zone> zones;                   ///< Likewise.
  std::map<std::string, Vec3> colours;       ///< By material, where it has one: linear red, green and blue, 0 to 1.
  std::vector<std::filesystem::path> files;  ///< Every file that was read.
  std::vector<std::string> notes;            ///< What was used and what was ignored, a line each.
  std::vector<Diagnostic> warnings;
};

/// Reads OBJ, glTF, GLB, FBX and Collada files as one world. Throws a `Failure` if one cannot be read whole.
ImportedLevel importLevel(std::span<const std::filesystem::path> files, const ImportOptions& options = {});

/// What a level must offer for its bake to pass.
struct Budget {
  std::string name;
  std::optional<Bounds> bounds;          ///< The whole level if unset.
  std::string body;                      ///< Empty for the first body.
  std::optional<std::size_t> minPoints;  ///< At least this many points.
  std::optional<float> maxGap;           ///< No walkable stretch longer than this many metres without cover.
  float yaw = 0;                         ///< Degrees by which `bounds` is turned about its middle.
};

struct Config {
  ImportOptions import;
  Settings settings;
  std::vector<Budget> budgets;
};

/// Reads JSON with comments. Throws a `Failure` that names the line or key at fault.
Config loadConfig(const std::filesystem::path& file);

}  // namespace coverbake
