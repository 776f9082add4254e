// Reads FBX 2011 and later, by walking its models. Assimp cannot do this for us: it loses a model's visibility, its own
// materials if its geometry is shared, LOD groups and short properties, and it inherits scale in one way only.
#include <fmt/format.h>

#include <set>
#include <utility>

#include "formats/fbx/meshes.hpp"
#include "formats/fbx/transform.hpp"
#include "formats/formats.hpp"
#include "limits.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

constexpr double kMetresPerCentimetre = 0.01;

/// The direction that the header gives as a number from 0 to 2 and a sign.
std::optional<Vec3> axisOf(const FbxProperties& header, const std::string& name) {
  const double axis = header.number(name, -1);
  if (axis != 0 && axis != 1 && axis != 2) return std::nullopt;
  const float sign = header.number(name + "Sign", 1) < 0 ? -1 : 1;
  return Vec3{axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
}

/// 3ds Max keeps all of an object's properties in one text, as lines of "name = value".
void readPackedProperties(std::string text, Properties& properties) {
  for (const std::string_view escape : {"&cr;", "&lf;"})
    for (std::size_t at = 0; (at = text.find(escape, at)) != std::string::npos;)
      text.replace(at, escape.size(), 1, '\n');
  for (const std::string_view line : split(text, "\r\n"))
    if (const std::size_t equals = line.find('='); equals != std::string_view::npos)
      setProperty(properties, trimmed(line.substr(0, equals)), line.substr(equals + 1));
}

Properties propertiesOf(const FbxObject& model) {
  Properties properties;
  for (const FbxRecord& property : (*model.record)["Properties70"].children) {
    if (property.values.size() <= FbxProperties::kFirstValue) continue;
    const FbxValue value = property.value(FbxProperties::kFirstValue);
    const bool isText = value.type == FbxValue::kString || value.type == FbxValue::kWord;
    if (property.value().bytes == "UDP3DSMAX") readPackedProperties(std::string(value.bytes), properties);
    setProperty(properties, property.value().bytes, isText ? std::string(value.bytes) : fmt::to_string(value.number()));
  }
  return properties;
}

class FbxReader {
 public:
  FbxReader(Source& source, FbxMaterials& materials) : source_(source), meshes_(source, materials) {}

  void visitChildren(const FbxObject& parent, std::optional<std::size_t> parentNode, const FbxPose& parentPose) {
    if (!open_.insert(&parent).second) refuseDamaged(source_.file, "a node is its own ancestor");
    checkLimit(source_.file, open_.size(), kMaxNesting, "levels of nesting");
    const bool isLodGroup = parent.subtype() == "LodGroup";
    const bool isHidden = parentNode && source_.nodes[*parentNode].hidden;
    for (bool isFirst = true; const FbxObject* model : parent.inputsOf("Model")) {
      const FbxProperties& properties = model->properties;
      const FbxPose pose = poseOf(properties, parentPose);
      Source::Node node{std::string(model->name()), parentNode, pose.transform * geometricTransform(properties),
                        meshes_.submeshesOf(*model), propertiesOf(*model)};
      // A LOD group shows one child at a time, so there a child's visibility only says where the camera last was.
      const bool isOff = !isLodGroup && (properties.number("Visibility", 1) == 0 || properties.number("Show", 1) == 0);
      node.hidden = isOff || (isHidden && properties.number("Visibility Inheritance", 1) != 0);
      if (isLodGroup && !std::exchange(isFirst, false)) node.kind = Source::Node::Kind::coarseLod;

      checkLimit(source_.file, source_.nodes.size() + 1, kMaxNodes, "objects");
      source_.nodes.push_back(std::move(node));
      visitChildren(*model, source_.nodes.size() - 1, pose);
    }
    open_.erase(&parent);
  }

 private:
  Source& source_;
  FbxMeshes meshes_;
  std::set<const FbxObject*> open_;
};

}  // namespace

void readFbx(std::string bytes, Source& source) {
  const bool isText = !bytes.starts_with(kBinaryFbxMagic);
  if (isText) bytes = decodeText(std::move(bytes));
  const FbxRecord document = parseFbx(source.file, bytes);
  if (document["Connections"].name.empty()) refuseDamaged(source.file, "it is cut short");

  const FbxProperties header(document["GlobalSettings"]);
  source.unit = header.number("UnitScaleFactor", 1) * kMetresPerCentimetre;
  source.up = axisOf(header, "UpAxis").value_or(kUp);
  source.front = axisOf(header, "FrontAxis");
  const Vec3 right = axisOf(header, "CoordAxis").value_or(Vec3{});
  source.isLeftHanded = source.front && dot(cross(right, source.up), *source.front) < 0;
  const auto objects = connectObjects(document);
  FbxMaterials materials(source, document, isText);
  FbxReader(source, materials).visitChildren(objects.at(kFbxRoot), std::nullopt, {});
}

}  // namespace coverbake::importer
