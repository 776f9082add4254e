// The level formats. To add one, write a reader that fills a `Source` in a folder of its own, declare it here, and give
// it a row in the table in formats.cpp. Everything after that is the same for all formats.
#pragma once

#include "coverbake/import.hpp"
#include "formats/source.hpp"

namespace coverbake::importer {

/// Reads a level with the reader that its extension names. Throws a `Failure` if it cannot be read whole.
Source readSource(const std::filesystem::path& file);

// Each reader takes the bytes of `source.file`, and fills in the rest of `source`. They throw a `Failure`.
void readObj(std::string bytes, Source& source);
void readGltf(std::string bytes, Source& source);
void readFbx(std::string bytes, Source& source);
void readCollada(std::string bytes, Source& source);

/// The result is in metres with Y up, since the settings place a heightmap.
Source readHeightmap(const Heightmap& heightmap);

}  // namespace coverbake::importer
