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

/// A geometry's first set of texture coordinates.
class UvLayer {
 public:
  UvLayer() = default;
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

/// Blender and the FBX SDK both write `Opacity`. The factor means nothing alone: Unreal writes 1 for opaque materials.
std::optional<float> opacityOf(const FbxProperties& material) {
  const glm::dvec3 colour = material.vector("TransparentColor").value_or(glm::dvec3(0));
  const double transparency = material.number("TransparencyFactor", 0) * (colour.x + colour.y + colour.z) / 3;
  const double opacity = material.own().number("Opacity", 1 - transparency);
  return opacity < 1 ? std::optional(static_cast<float>(std::max(opacity, 0.0))) : std::nullopt;
}

}  // namespace

std::size_t FbxMeshes::image(const FbxObject& texture) {
  const auto [known, isNew] = images_.try_emplace(&texture, source_.images.size());
  if (!isNew) return known->second;
  const std::string_view relative = (*texture.record)["RelativeFilename"].value().bytes;
  Source::Image& added = source_.images.emplace_back();
  added.name = relative.empty() ? (*texture.record)["FileName"].value().bytes : relative;
  for (const FbxObject* video : texture.inputsOf("Video")) added.bytes = (*video->record)["Content"].value().bytes;
  return known->second;
}

std::size_t FbxMeshes::material(const FbxObject* entry) {
  const auto [known, isNew] = materials_.try_emplace(entry, source_.materials.size());
  if (!isNew) return known->second;
  Source::Material& added = source_.materials.emplace_back(Source::Material{std::string(kDefaultMaterial)});
  if (entry == nullptr) return known->second;

  added.name = entry->name();
  if (const std::optional<glm::vec3> colour = entry->properties.vector("DiffuseColor"))
    added.colour = {colour->x, colour->y, colour->z};
  for (const std::string_view property : {"TransparentColor", "TransparencyFactor"})
    for (const FbxObject* texture : entry->inputsOf("Texture", property)) added.map = Source::AlphaMap{image(*texture)};
  // A texture replaces the property's own value, which exporters then leave at anything.
  if (!added.map) added.opacity = opacityOf(entry->properties);
  const glm::dvec3 glow = entry->properties.vector("EmissiveColor").value_or(glm::dvec3(0));
  if (glow * entry->properties.number("EmissiveFactor", 1) != glm::dvec3(0)) added.transparency = Transparency::glowing;
  return known->second;
}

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
  const bool isMapped = std::ranges::any_of(materials, [&](const FbxObject* each) {
    const std::size_t index = material(each);
    return source_.materials[index].map.has_value();
  });
  const UvLayer uvLayer = isMapped ? UvLayer(source_.file, record["LayerElementUV"]) : UvLayer();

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
    if (!uvLayer.empty()) uvs.push_back(uvLayer.at(i, corners.back()));
    if (indices[i] >= 0) continue;

    checkLimit(source_.file, corners.size(), kMaxPolygonCorners, "corners in one face");
    checkLimit(source_.file, triangles_ += std::max<std::size_t>(corners.size(), 2) - 2, kMaxTriangles, "triangles");
    const auto* entry =
        valueAt<const FbxObject*>(materials, valueAt(slots, polygon++, valueAt(slots, 0, 0.0)), nullptr);
    const auto [submesh, isNew] = submeshOf.try_emplace(entry, source_.submeshes.size());
    if (isNew) {
      submeshes.push_back(submesh->second);
      source_.submeshes.push_back({material(entry), poolIndex});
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
