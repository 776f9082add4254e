// The page's data, as three JSON documents. page/types.d.ts describes them.
//
// An offline page holds them all. A served one asks for the last two only when their layers are switched on.
#pragma once

#include <string>

#include "bake/inspect.hpp"
#include "viewer/scene.hpp"

namespace coverbake::app::viewer {

/// The level, the navmeshes, the points, and the designer's zones and links.
std::string scenePack(const Scene& scene);

/// Bakes the scene's level again, to learn what was rejected. Throws as `bake` does.
baker::Traced traceScene(const Scene& scene);
std::string rejectedPack(const baker::Traced& traced);

/// How far each body's ground is from cover.
std::string exposurePack(const World& world);

}  // namespace coverbake::app::viewer
