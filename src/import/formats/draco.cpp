#include "formats/draco.hpp"

#include <draco/compression/decode.h>

#include <array>

namespace coverbake::importer {

std::optional<Mesh> decodeDraco(std::string_view bytes, std::uint32_t positions) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  const draco::PointAttribute* attribute = decoded.ok() ? decoded.value()->GetAttributeByUniqueId(positions) : nullptr;
  if (attribute == nullptr) return std::nullopt;

  const draco::Mesh& packed = *decoded.value();
  Mesh mesh;
  for (draco::PointIndex point(0); point < packed.num_points(); ++point) {
    std::array<float, 3> xyz{};
    if (!attribute->ConvertValue<float, 3>(attribute->mapped_index(point), xyz.data())) return std::nullopt;
    mesh.vertices.push_back({xyz[0], xyz[1], xyz[2]});
  }
  for (draco::FaceIndex face(0); face < packed.num_faces(); ++face)
    for (const draco::PointIndex& corner : packed.face(face)) mesh.indices.push_back(corner.value());
  return mesh;
}

}  // namespace coverbake::importer
