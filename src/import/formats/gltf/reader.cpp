// Reads glTF and GLB, by walking the nodes of the default scene.
#include <fmt/format.h>

#include <glm/gtc/type_ptr.hpp>

#include "formats/formats.hpp"
#include "formats/gltf/physics.hpp"

namespace coverbake::importer {
namespace {

const double* elementOrNull(const std::vector<double>& values, std::size_t offset) {
  return values.empty() ? nullptr : &values[offset];
}

/// A list becomes its items with commas between them.
std::string toText(const tinygltf::Value& value) {
  if (value.IsBool()) return fmt::to_string(value.Get<bool>());
  if (value.IsNumber()) return fmt::to_string(value.GetNumberAsDouble());
  std::string text = value.IsString() ? value.Get<std::string>() : "";
  for (int i = 0; std::cmp_less(i, value.ArrayLen()); ++i) text.append(i > 0 ? "," : "").append(toText(value.Get(i)));
  return text;
}

void readExtras(const tinygltf::Value& extras, Properties& properties) {
  for (const std::string& key : extras.Keys())
    if (!extras.Get(key).IsObject()) setProperty(properties, key, toText(extras.Get(key)));
}

class GltfReader {
 public:
  GltfReader(const GltfDocument& document, Source& source)
      : model_(document.model),
        source_(source),
        buffers_(document, source),
        meshes_(model_, buffers_, source),
        physics_(model_, meshes_, source),
        isOpen_(model_.nodes.size()),
        placedAs_(model_.nodes.size()) {}

  void read() {
    for (const int root : roots()) visit(root, std::nullopt, 1);
    // Joints may come after the mesh that they carry.
    std::vector<glm::dmat4> poses;
    for (const auto& [node, skin] : skinned_) poses.push_back(restPose(skin));
    for (std::size_t i = 0; i < poses.size(); ++i) source_.nodes[skinned_[i].first].transform = poses[i];
  }

 private:
  /// The nodes of the default scene, or else every node that has no parent and is no coarser level of detail.
  std::vector<int> roots() const {
    if (!model_.scenes.empty())
      return itemAt(source_.file, model_.scenes, std::max(model_.defaultScene, 0), "a scene").nodes;
    std::vector<bool> isUsed(model_.nodes.size());
    const auto use = [&](int index) {
      if (index < std::ssize(isUsed)) isUsed[index] = true;
    };
    for (const tinygltf::Node& node : model_.nodes) {
      std::ranges::for_each(node.children, use);
      const Extension coarser = Extension(node.extensions, "MSFT_lod")["ids"];
      for (int i = 0; coarser.item(i); ++i) use(coarser.item(i).index());
    }
    std::vector<int> unused;
    for (int index = 0; index < std::ssize(isUsed); ++index)
      if (!isUsed[index]) unused.push_back(index);
    return unused;
  }

  std::size_t add(Source::Node node) {
    checkLimit(source_.file, source_.nodes.size() + 1, kMaxNodes, "objects");
    source_.nodes.push_back(std::move(node));
    return source_.nodes.size() - 1;
  }

  void visit(int index, std::optional<std::size_t> parent, std::size_t depth) {
    const tinygltf::Node& entry = itemAt(source_.file, model_.nodes, index, "a node");
    if (isOpen_[index]) refuseDamaged(source_.file, "a node is its own ancestor");
    checkLimit(source_.file, depth, kMaxNesting, "levels of nesting");

    Source::Node node{entry.name, parent, localTransform(entry)};
    node.hidden = !Extension(entry.extensions, "KHR_node_visibility")["visible"].truth(true);
    node.body = physics_.bodyOf(entry);
    if (parent) {
      node.transform = source_.nodes[*parent].transform * node.transform;
      node.hidden = node.hidden || source_.nodes[*parent].hidden;
    }
    if (entry.mesh >= 0) {
      node.submeshes = meshes_.submeshesOf(entry.mesh);
      if (node.name.empty()) node.name = model_.meshes[entry.mesh].name;
      readExtras(model_.meshes[entry.mesh].extras, node.properties);
    }
    readExtras(entry.extras, node.properties);
    const std::size_t self = add(std::move(node));
    placedAs_[index] = self;
    if (entry.skin >= 0 && entry.mesh >= 0) skinned_.emplace_back(self, entry.skin);
    addInstances(Extension(entry.extensions, "EXT_mesh_gpu_instancing")["attributes"], self);
    for (Source::Node& shape : physics_.shapesOf(entry)) {
      shape.parent = self;
      shape.transform = source_.nodes[self].transform * shape.transform;
      add(std::move(shape));
    }

    isOpen_[index] = true;
    for (const int child : entry.children) visit(child, self, depth + 1);
    isOpen_[index] = false;
  }

  /// An instance's transform applies before its node's. It repeats the node's mesh, but not the node's children.
  void addInstances(const Extension& attributes, std::size_t node) {
    std::optional<std::size_t> count;
    const auto readAttribute = [&](const char* name, int width) {
      if (!attributes[name]) return std::vector<double>{};
      const std::vector<float> values = buffers_.readFloats(attributes[name].index(), width);
      if (count && *count != values.size() / width) refuseDamaged(source_.file, "a node's instances differ in number");
      count = values.size() / width;
      return std::vector<double>(values.begin(), values.end());
    };
    const std::vector<double> translations = readAttribute("TRANSLATION", 3);
    const std::vector<double> rotations = readAttribute("ROTATION", 4);
    const std::vector<double> scales = readAttribute("SCALE", 3);
    if (!count) return;
    const std::vector<std::size_t> submeshes = std::exchange(source_.nodes[node].submeshes, {});
    for (std::size_t i = 0; i < *count; ++i) {
      const glm::dmat4 local = composeTransform(elementOrNull(translations, 3 * i), elementOrNull(rotations, 4 * i),
                                                elementOrNull(scales, 3 * i));
      add({.parent = node,
           .transform = source_.nodes[node].transform * local,
           .submeshes = submeshes,
           .hidden = source_.nodes[node].hidden});
    }
  }

  /// A skinned mesh ignores its node's transform, and goes where its joints are. At rest they all agree with the first.
  glm::dmat4 restPose(int skinIndex) {
    constexpr int kMatrixSize = 16;
    const tinygltf::Skin& skin = itemAt(source_.file, model_.skins, skinIndex, "a skin");
    const auto joint = itemAt(source_.file, placedAs_, skin.joints.empty() ? -1 : skin.joints[0], "a joint");
    if (!joint) return glm::dmat4(1);
    const std::vector<float> inverses = skin.inverseBindMatrices < 0
                                            ? std::vector<float>{}
                                            : buffers_.readFloats(skin.inverseBindMatrices, kMatrixSize);
    return source_.nodes[*joint].transform *
           (inverses.empty() ? glm::dmat4(1) : glm::dmat4(glm::make_mat4(inverses.data())));
  }

  const tinygltf::Model& model_;
  Source& source_;
  GltfBuffers buffers_;
  GltfMeshes meshes_;
  GltfPhysics physics_;
  std::vector<bool> isOpen_;
  std::vector<std::optional<std::size_t>> placedAs_;  // The source's node for each of the file's.
  std::vector<std::pair<std::size_t, int>> skinned_;  // The source's nodes that have a skin, and that skin.
};

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): every reader has this signature.
void readGltf(std::string bytes, Source& source) {
  const GltfDocument document = parseGltf(source.file, bytes);
  GltfReader(document, source).read();
}

}  // namespace coverbake::importer
