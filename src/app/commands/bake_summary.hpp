// What a bake says about itself, to people and to programs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "coverbake/bake.hpp"

namespace coverbake::app {

struct BakeSummary {
  struct Output {
    std::filesystem::path file;
    bool written = false;  ///< It is false if the file would not have changed.
  };

  /// How many points differ from those of the previous output.
  struct Changes {
    std::size_t added = 0, removed = 0, moved = 0, altered = 0;
  };

  Baked baked;  ///< Its report's stages and warnings include the importer's.
  std::size_t triangles = 0;
  Vec3 size;  ///< Metres across all that stops bodies.
  std::optional<Shard> shard;
  std::vector<std::string> notes;
  std::vector<Diagnostic> errors;  ///< Why the bake fails, although it ran to its end.
  std::optional<Changes> changes;
  std::vector<Output> outputs;
  double seconds = 0;

  std::string text() const;
  std::string json() const;
};

}  // namespace coverbake::app
