#include "formats/fbx/meshes.hpp"

#include "formats/fbx/records.hpp"
#include "limits.hpp"

namespace coverbake::importer {
namespace {

/// `values[index]`, or `otherwise` if that is out of range. Indices come as the same doubles as all other numbers.
template <class Value>
Value valueAt(const std::vector<Value>& values, double index, Value otherwise) {
  return index >= 0 && index < static_cast<double>(values.size()) ? values[static_cast<std::size_t>(index)] : otherwise;
}

/// One of a geometry's sets of texture coordinates.
class UvLayer {
 public:
  UvLayer(const std::filesystem::path& file, const FbxRecord& layer)
      : values_(layer["UV"].numbers(file)),
        indices_(layer["UVIndex"].numbers(file)),
        isByCorner_(layer["MappingInformationType"].value().bytes == "ByPolygonVertex") {}

  bool empty() const { return values_.empty(); }

  glm::vec2 at(std::size_t corner, std::uint32_t vertex) const {
    const auto entry = static_cast<double>(isByCorner_ ? corner : vertex);
    const double index = valueAt(indices_, entry, entry);
    return {valueAt(values_, 2 * index, 0.0), 1 - valueAt(values_, 2 * index + 1, 0.0)};
  }

 private:
  std::vector<double> values_, indices_;
  bool isByCorner_ = true;
};

/// The set of that name, or else the first.
const FbxRecord& uvSetOf(const FbxRecord& geometry, std::string_view name) {
  for (const FbxRecord& layer : geometry.children)
    if (layer.name == "LayerElementUV" && layer["Name"].value().bytes == name) return layer;
  return geometry["LayerElementUV"];
}

}  // namespace

std::size_t FbxMeshes::pool(const FbxObject& geometry) {
  const auto [known, isNew] = pools_.try_emplace(&geometry, source_.pools.size());
  if (!isNew) return known->second;
  const std::vector<double> values = (*geometry.record)["Vertices"].numbers(source_.file);
  std::vector<Vec3>& vertices = source_.pools.emplace_back(values.size() / 3);
  for (std::size_t i = 0; i < vertices.size(); ++i)
    vertices[i] = {static_cast<float>(values[3 * i]), static_cast<float>(values[3 * i + 1]),
                   static_cast<float>(values[3 * i + 2])};
  return known->second;
}

std::vector<std::size_t> FbxMeshes::addSubmeshes(const FbxObject& geometry, const Materials& materials) {
  const FbxRecord& record = *geometry.record;
  const std::size_t poolIndex = pool(geometry);
  const std::vector<Vec3>& vertices = source_.pools[poolIndex];
  const std::vector<double> indices = record["PolygonVertexIndex"].numbers(source_.file);
  // There is a slot for each polygon, or one for them all.
  const std::vector<double> slots = record["LayerElementMaterial"]["Materials"].numbers(source_.file);
  std::map<std::string_view, UvLayer> uvLayers;

  std::vector<std::size_t> submeshes;
  std::map<const FbxObject*, std::size_t> submeshOf;
  std::vector<std::uint32_t> corners;
  std::vector<glm::vec2> uvs;
  double polygon = 0;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    // The last index of a polygon is stored as its complement.
    const double index = indices[i] < 0 ? -indices[i] - 1 : indices[i];
    if (!(index >= 0 && index < static_cast<double>(vertices.size())))
      refuseDamaged(source_.file, "a polygon names a vertex that does not exist");
    corners.push_back(static_cast<std::uint32_t>(index));
    if (indices[i] >= 0) continue;

    checkLimit(source_.file, corners.size(), kMaxPolygonCorners, "corners in one face");
    checkLimit(source_.file, triangles_ += std::max<std::size_t>(corners.size(), 2) - 2, kMaxTriangles, "triangles");
    const auto* entry =
        valueAt<const FbxObject*>(materials, valueAt(slots, polygon++, valueAt(slots, 0, 0.0)), nullptr);
    const FbxMaterials::Use& use = materials_.use(entry);
    if (use.uvSet) {
      const UvLayer& layer = uvLayers.try_emplace(*use.uvSet, source_.file, uvSetOf(record, *use.uvSet)).first->second;
      for (std::size_t corner = 0; corner < corners.size() && !layer.empty(); ++corner)
        uvs.push_back(layer.at(i + 1 - corners.size() + corner, corners[corner]));
    }
    const auto [submesh, isNew] = submeshOf.try_emplace(entry, source_.submeshes.size());
    if (isNew) {
      submeshes.push_back(submesh->second);
      source_.submeshes.push_back({use.index, poolIndex});
    }
    source_.submeshes[submesh->second].addPolygon(vertices, corners, uvs);
    corners.clear();
    uvs.clear();
  }
  return submeshes;
}

std::vector<std::size_t> FbxMeshes::submeshesOf(const FbxObject& model) {
  std::vector<std::size_t> submeshes;
  for (const FbxObject* geometry : model.inputsOf("Geometry")) {
    if (geometry->subtype().ends_with("NurbsSurface"))
      source_.warnOnce("unread-surfaces", "has curved surfaces, which are left out", "export polygons");
    if (geometry->subtype() != "Mesh") continue;
    const auto [known, isNew] = submeshes_.try_emplace({geometry, model.inputsOf("Material")});
    if (isNew) known->second = addSubmeshes(*geometry, known->first.second);
    submeshes.insert(submeshes.end(), known->second.begin(), known->second.end());
  }
  return submeshes;
}

}  // namespace coverbake::importer
