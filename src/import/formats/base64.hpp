// Decodes base64, in which glTF and text FBX files embed their data.
#pragma once

#include <string>
#include <string_view>

namespace coverbake::importer {

/// Stops at the first character that is not base64. tinygltf does the work, so gltf/tinygltf.cpp defines this.
std::string decodeBase64(std::string_view text);

}  // namespace coverbake::importer
