// The page's data, as three JSON documents. page/types.d.ts describes them.
//
// An offline page holds them all. A served one asks for the last two only when their layers are switched on.
#pragma once

#include <string>

#include "analysis/exposure.hpp"
#include "bake/inspect.hpp"
#include "viewer/scene.hpp"

namespace coverbake::app::viewer {

/// The level, the navmeshes, the points and lines, and the designer's zones and links.
std::string scenePack(const Scene& scene);

/// Bakes the scene's level again, to learn what was rejected. Throws as `bake` does.
baker::Traced traceScene(const Scene& scene);
std::string rejectedPack(const baker::Traced& traced);

/// One body's ground, at the middle of each square of a grid.
struct SampledGround {
  float spacing = 0;  ///< Metres.
  std::vector<GroundSample> samples;
};

/// Samples each body's ground, as finely as the page can draw it.
std::vector<SampledGround> sampleGround(const World& world);

/// How far each body's ground is from cover.
std::string exposurePack(std::span<const SampledGround> bodies);

}  // namespace coverbake::app::viewer
