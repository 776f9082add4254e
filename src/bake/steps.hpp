// The names of the pipeline's stages, and of the steps within them.
#pragma once

#include <cstddef>
#include <string_view>

namespace coverbake::baker {

/// Each stage is a folder of the baker, and a timer in the report.
namespace stage {
inline constexpr std::string_view tiles = "tiles";
inline constexpr std::string_view navmesh = "navmesh";
inline constexpr std::string_view cover = "cover";
inline constexpr std::string_view merge = "merge";
inline constexpr std::string_view lines = "lines";
inline constexpr std::string_view sight = "sight";
}  // namespace stage

/// Each step gives one member of `TileResults`. They run in this order.
enum class Step { build, components, stitch, land, islands, space, filter, seal, isolate, trim, link, join, assemble };
inline constexpr std::size_t kSteps = static_cast<std::size_t>(Step::assemble) + 1;

/// The stage whose timer a step counts toward.
constexpr std::string_view stageOf(Step step) {
  if (step == Step::build) return stage::cover;
  return step >= Step::trim && step <= Step::join ? stage::lines : stage::merge;
}

}  // namespace coverbake::baker
