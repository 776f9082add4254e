// Reads an OBJ file's material libraries, with tinyobjloader.
#pragma once

#include "formats/source.hpp"

namespace coverbake::importer {

/// Adds the materials of the library that the level calls `name` to `source`. Returns false if there is no such file.
bool readMaterialLibrary(std::string_view name, Source& source);

}  // namespace coverbake::importer
