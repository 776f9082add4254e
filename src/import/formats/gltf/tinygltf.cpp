// Compiles tinygltf from its header. Debian 12's shared library lays out `Sampler` otherwise than its header does, so
// it corrupts memory on any file that has a texture.
#include <nlohmann/json.hpp>

#include <fstream>  // tinygltf uses this even when it is told to open no file, but does not include it then.

#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NO_INCLUDE_JSON
#include <tiny_gltf.h>

#include "formats/base64.hpp"

std::string coverbake::importer::decodeBase64(std::string_view text) {
  return tinygltf::base64_decode(std::string(text));
}
