// The parts of KHR_meshopt_compression that are newer than Debian 12's meshoptimizer.
#pragma once

#include <cstddef>
#include <string>

namespace coverbake::importer {

/// Works as `meshopt_decodeVertexBuffer` does, and also reads version 1 of the codec. `stride` is a multiple of 4, up
/// to 256. Returns 0 if the stream is whole.
int decodeMeshoptVertices(void* destination, std::size_t count, std::size_t stride, const unsigned char* packed,
                          std::size_t size);

/// Undoes the filter "COLOR" for alpha, which is all that a bake reads of a colour. `stride` is 4 or 8.
void decodeMeshoptAlphas(std::string& colours, std::size_t stride);

}  // namespace coverbake::importer
