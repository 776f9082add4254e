// What the command line asks of `coverbake bake`.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "coverbake/bake.hpp"
#include "files/level_input.hpp"
#include "viewer/server.hpp"

namespace coverbake::app {

struct BakeRequest {
  LevelInput input;
  std::vector<std::filesystem::path> outputs;
  std::filesystem::path report, navmesh, depfile;
  std::string navmeshBody;
  std::optional<Method> method;
  BakeOptions bake;
  viewer::ServeOptions serving;
  bool progress = false;
  bool watch = false;
  bool json = false;

  void declare(Options& options);

  /// Throws if the options do not fit together.
  void check() const;

  /// The index of the body whose navmesh is wanted. Throws if there is no such body.
  std::uint8_t navmeshBodyIn(std::span<const Body> bodies) const;

  /// Every file that the bake may write. Those not asked for are empty.
  std::vector<std::filesystem::path> allOutputs() const;
};

}  // namespace coverbake::app
