#include "formats/gltf/draco.hpp"

#include <draco/compression/decode.h>

namespace coverbake::importer {
namespace {

/// Integers stay whole here, since it is the glTF accessor that says whether they are normalised.
std::vector<float> readAttribute(draco::Mesh& mesh, int id, std::size_t width) {
  const int index = id < 0 ? -1 : mesh.GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id));
  if (index < 0) return {};
  draco::PointAttribute& attribute = *mesh.attribute(index);
  attribute.set_normalized(false);
  std::vector<float> values(width * mesh.num_points());
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point)
    if (!attribute.ConvertValue(attribute.mapped_index(point), static_cast<std::int8_t>(width),
                                &values[width * point.value()]))
      return {};
  return values;
}

}  // namespace

std::optional<DracoMesh> decodeDraco(std::string_view bytes, int positions, int uvs, int colours) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) return std::nullopt;

  draco::Mesh& packed = *decoded.value();
  DracoMesh mesh{readAttribute(packed, positions, 3), readAttribute(packed, uvs, 2), readAttribute(packed, colours, 4)};
  if (mesh.positions.empty()) return std::nullopt;
  for (draco::FaceIndex face(0); face < packed.num_faces(); ++face)
    for (const draco::PointIndex& corner : packed.face(face)) mesh.indices.push_back(corner.value());
  return mesh;
}

}  // namespace coverbake::importer
