// The viewer's one HTML file.
#pragma once

#include <string>

#include "viewer/scene.hpp"

namespace coverbake::app::viewer {

/// Makes a page that holds everything, and needs no network. It warns if the scene asks for rejected candidates and
/// its level does not bake, or bakes to other points than its world has.
std::string offlinePage(const Scene& scene);

/// Makes a page that holds the scene's pack, and asks its server for the rest. `version` is what the server calls
/// that scene.
std::string servedPage(std::string_view scenePack, std::string_view version);

}  // namespace coverbake::app::viewer
