// Unpacks Draco-compressed meshes.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace coverbake::importer {

struct DracoMesh {
  std::vector<float> positions, uvs,
      colours;  ///< They have three, two and four numbers to a vertex, as they are stored.
  std::vector<std::uint32_t> indices;
};

/// Takes the attributes with these ids. An id below 0 asks for none. Gives nothing if the bytes are damaged.
std::optional<DracoMesh> decodeDraco(std::string_view bytes, int positions, int uvs, int colours);

}  // namespace coverbake::importer
