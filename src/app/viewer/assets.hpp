// Files that the build embeds in the program. See embed.cmake.
#pragma once

#include <string_view>

namespace coverbake::app::viewer::assets {

std::string_view markup();
std::string_view style();
std::string_view script();  ///< All of the page's own, in order.
std::string_view three();

}  // namespace coverbake::app::viewer::assets
