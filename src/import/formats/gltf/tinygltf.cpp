// Compiles tinygltf from its header. Debian 12's shared library lays out `Sampler` otherwise than its header does, so
// it corrupts memory on any file that has a texture.
#include <nlohmann/json.hpp>

#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NO_INCLUDE_JSON
#include <tiny_gltf.h>
