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

enum class Axis { x, negativeX, y, negativeY, z, negativeZ };

/// Terrain from an image of 16-bit heights. It is placed by the numbers that its engine's editor shows.
struct Heightmap {
  enum class Engine { unreal, unity };

  std::filesystem::path file;  ///< A 16-bit PNG, or raw little-endian samples.
  Engine engine = Engine::unreal;
  Vec3 position;                       ///< Unreal's Location or Unity's Position, in that engine's axes and unit.
  std::optional<Vec3> scale;           ///< Unreal's Scale. It is 100 along each axis if unset.
  std::optional<Vec3> size;            ///< Unity's Terrain Width, Height and Length, which Unity's terrain needs.
  std::optional<std::size_t> columns;  ///< A raw file is square if this is unset.
  std::string object = "Terrain";
  std::string material = "Earth";
};

struct ImportOptions {
  std::optional<float> scale;  ///< Metres per unit. Replaces the file's own.
  std::optional<UpAxis> up;    ///< Replaces the file's own.
  bool nameRules = true;       ///< False makes every triangle solid, whatever its name or its file says.
  bool flip = false;           ///< Reverse every triangle, for a level that is inside out.
  std::optional<Axis> front;   ///< The level's axis that becomes +Z. Replaces the file's own.
  std::vector<Heightmap> heightmaps;
  bool shareMeshes = false;  ///< Keep a repeated mesh once, as `Mesh::instance`, which only a bake can read.
  int threads = 0;           ///< 0 is every core. The result does not depend on it.
};

struct ImportedLevel {
  Level level;
  Bounds bounds;                             ///< They hold all that stops bodies, and so leave out the sky.
  std::map<std::string, Vec3> colours;       ///< By material, where it has one: linear red, green and blue, 0 to 1.
  std::vector<std::filesystem::path> files;  ///< Every file that was read.
  std::vector<std::string> notes;            ///< What was used and what was ignored, a line each.
  std::vector<Diagnostic> warnings;
  std::vector<std::filesystem::path> missing;  ///< Side files that would have been read if they were there.
};

/// Reads OBJ, glTF, GLB, FBX and Collada files as one world, and decides what each mesh is. Throws a `Failure` if a
/// file cannot be read whole. Pass the settings of the bake: what their rules ignore counts toward no limit and causes
/// no warning, and an object's properties may name their surfaces.
ImportedLevel importLevel(std::span<const std::filesystem::path> files, const ImportOptions& options = {},
                          const Settings& settings = {});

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
  std::vector<std::filesystem::path> files;  ///< Every config that was read, those that it extends included.
};

/// Reads configs, which are JSON with comments, each as if it extended those before it. Throws a `Failure` that names
/// the line or key at fault.
Config loadConfigs(std::span<const std::filesystem::path> files);

}  // namespace coverbake
