#include "config/import_options.hpp"

#include <fmt/core.h>

namespace coverbake::importer {
namespace {

void require(bool holds, std::string message, std::string help) {
  if (!holds) throw Failure(Failure::Blame::settings, {"bad-setting", std::move(message), std::move(help)});
}

bool isPositive(Vec3 size) { return isFinite(size) && size.x > 0 && size.y > 0 && size.z > 0; }

}  // namespace

void validateOptions(const ImportOptions& options) {
  const float scale = options.scale.value_or(1);
  require(scale > 0 && std::isfinite(scale), fmt::format("scale must be more than 0, not {}", scale),
          "it is the metres in one of the level's units: 0.01 for centimetres");
  for (std::size_t i = 0; i < options.heightmaps.size(); ++i) {
    const Heightmap& heightmap = options.heightmaps[i];
    if (heightmap.engine == Heightmap::Engine::unreal)
      require(!heightmap.size && isPositive(heightmap.scale.value_or(Vec3{1, 1, 1})),
              fmt::format(R"(heightmaps[{}] is from Unreal, so it takes a "scale" above 0, and no "size")", i),
              "copy the Scale of the Landscape actor");
    else
      require(!heightmap.scale && isPositive(heightmap.size.value_or(Vec3{})),
              fmt::format(R"(heightmaps[{}] is from Unity, so it needs a "size" above 0, and no "scale")", i),
              "copy the Terrain Width, Height and Length from the terrain's settings");
  }
}

}  // namespace coverbake::importer
