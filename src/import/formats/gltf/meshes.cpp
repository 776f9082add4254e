#include "formats/gltf/meshes.hpp"

#include <numeric>

#include "formats/gltf/draco.hpp"
#include "geometry/convex_hull.hpp"

namespace coverbake::importer {
namespace {

int attributeOf(const tinygltf::Primitive& primitive, const std::string& name) {
  return primitive.attributes.contains(name) ? primitive.attributes.at(name) : -1;
}

std::vector<Vec3> toVertices(const std::vector<float>& values) {
  std::vector<Vec3> vertices(values.size() / 3);
  for (std::size_t i = 0; i < vertices.size(); ++i) vertices[i] = {values[3 * i], values[3 * i + 1], values[3 * i + 2]};
  return vertices;
}

std::vector<std::uint32_t> toTriangleList(std::vector<std::uint32_t> corners, int mode) {
  if (mode == TINYGLTF_MODE_TRIANGLES) {
    corners.resize(corners.size() / 3 * 3);
    return corners;
  }
  std::vector<std::uint32_t> list;
  for (std::size_t i = 0; i + 2 < corners.size(); ++i)
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN)
      list.insert(list.end(), {corners[0], corners[i + 1], corners[i + 2]});
    else
      list.insert(list.end(), {corners[i + i % 2], corners[i + 1 - i % 2], corners[i + 2]});
  return list;
}

}  // namespace

void GltfMeshes::addPrimitive(const tinygltf::Primitive& primitive) {
  const GltfMaterials::Use& use = materials_.use(primitive.material);
  const int positions = attributeOf(primitive, "POSITION");
  const int indices = attributeOf(primitive, kIndicesAttribute);
  const int uvAccessor = attributeOf(primitive, use.uvAttribute);
  int colourAccessor = use.usesVertexAlpha ? attributeOf(primitive, "COLOR_0") : -1;
  if (colourAccessor >= 0 && buffers_.accessor(colourAccessor).type != TINYGLTF_TYPE_VEC4) colourAccessor = -1;
  const std::size_t corners = buffers_.accessor(indices >= 0 ? indices : positions).count;
  checkLimit(source_.file, triangles_ += std::min(corners / 3, kMaxFileBytes), kMaxTriangles, "triangles");

  Source::Submesh submesh{use.index, source_.pools.size()};
  std::vector<float> uvs, colours;
  if (const Extension draco(primitive.extensions, "KHR_draco_mesh_compression"); draco) {
    std::optional<DracoMesh> mesh =
        decodeDraco(buffers_.view(draco["bufferView"].index()), draco["attributes"]["POSITION"].index(),
                    draco["attributes"][use.uvAttribute].index(),
                    colourAccessor >= 0 ? draco["attributes"]["COLOR_0"].index() : -1);
    if (!mesh) refuseDamaged(source_.file, "its Draco-compressed data does not unpack");
    normalise(mesh->positions, buffers_.accessor(positions));
    if (uvAccessor >= 0) normalise(mesh->uvs, buffers_.accessor(uvAccessor));
    if (colourAccessor >= 0) normalise(mesh->colours, buffers_.accessor(colourAccessor));
    source_.pools.push_back(toVertices(mesh->positions));
    submesh.indices = std::move(mesh->indices);
    uvs = std::move(mesh->uvs);
    colours = std::move(mesh->colours);
  } else {
    const auto [pool, isNew] = pools_.try_emplace(positions, submesh.pool);
    if (isNew) source_.pools.push_back(toVertices(buffers_.readFloats(positions, 3)));
    submesh.pool = pool->second;
    submesh.indices = indices >= 0 ? buffers_.readIndices(indices) : std::vector<std::uint32_t>(corners);
    if (indices < 0) std::iota(submesh.indices.begin(), submesh.indices.end(), 0U);
    submesh.indices = toTriangleList(std::move(submesh.indices), primitive.mode);
    if (uvAccessor >= 0) uvs = buffers_.readFloats(uvAccessor, 2);
    if (colourAccessor >= 0) colours = buffers_.readFloats(colourAccessor, 4);
  }

  const std::size_t vertices = source_.pools[submesh.pool].size();
  for (const std::size_t index : submesh.indices) {
    if (index >= vertices) refuseDamaged(source_.file, "a triangle names a vertex that does not exist");
    if (uvs.size() == 2 * vertices) submesh.uvs.emplace_back(uvs[2 * index], uvs[2 * index + 1]);
    if (colours.size() == 4 * vertices) submesh.alphas.push_back(colours[4 * index + 3]);
  }
  source_.submeshes.push_back(std::move(submesh));
}

const std::vector<std::size_t>& GltfMeshes::submeshesOf(int mesh) {
  const auto [known, isNew] = submeshes_.try_emplace(mesh);
  if (isNew)
    for (const tinygltf::Primitive& primitive : itemAt(source_.file, model_.meshes, mesh, "a mesh").primitives) {
      // The modes below triangles are points and lines, and those above are strips and fans.
      if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION")) continue;
      known->second.push_back(source_.submeshes.size());
      addPrimitive(primitive);
    }
  return known->second;
}

std::size_t GltfMeshes::addHull(std::vector<Vec3> points) {
  source_.submeshes.push_back({materials_.use(-1).index, source_.pools.size(), convexHull(points)});
  source_.pools.push_back(std::move(points));
  return source_.submeshes.size() - 1;
}

}  // namespace coverbake::importer
