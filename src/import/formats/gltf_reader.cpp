// Reads glTF and GLB, by rewriting them as the plain GLB that Assimp reads correctly. As they come, quantised
// positions load as garbage, instances are lost, and meshopt compression, a byte order mark or a cycle of nodes fail.
#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "formats/assimp_reader.hpp"
#include "formats/draco.hpp"
#include "formats/gltf_buffers.hpp"
#include "formats/hierarchy.hpp"
#include "import/input.hpp"
#include "import/limits.hpp"
#include "import/text.hpp"

namespace coverbake::importer {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr const char* kDraco = "KHR_draco_mesh_compression";
constexpr const char* kInstancing = "EXT_mesh_gpu_instancing";
constexpr int kTrianglesMode = 4;  // Lower modes are points and lines; higher ones are strips and fans.

/// The beginnings of the names of the extensions that are read, or that change nothing about the geometry.
constexpr std::array<std::string_view, 14> kKnownExtensions{kDraco,
                                                            kInstancing,
                                                            "EXT_meshopt_compression",
                                                            "KHR_mesh_quantization",
                                                            "KHR_materials_",
                                                            "KHR_texture_",
                                                            "EXT_texture_",
                                                            "KHR_lights_",
                                                            "EXT_lights_",
                                                            "MSFT_texture_",
                                                            "KHR_animation_",
                                                            "KHR_xmp",
                                                            "KHR_techniques_",
                                                            "GODOT_single_root"};

struct Chunks {
  std::string_view text;
  std::string_view binary;
};

Chunks splitGlb(const fs::path& file, std::string_view bytes) {
  const auto take = [&](std::size_t size) {
    if (size > bytes.size()) refuseDamaged(file, "it is cut short");
    return std::exchange(bytes, bytes.substr(size)).substr(0, size);
  };
  const auto takeChunk = [&] {
    const std::string_view header = take(8);
    return take(littleEndian(header.substr(0, 4)));
  };
  if (littleEndian(take(12).substr(4, 4)) != 2)
    refuse("unsupported-format", file, "is not glTF 2.0", "export it as glTF 2.0");
  Chunks chunks{takeChunk()};
  if (!bytes.empty()) chunks.binary = takeChunk();
  return chunks;
}

/// glTF allows an index to be written as 1.0, but Assimp does not.
void dropZeroFractions(json& value) {
  if (value.is_structured())
    for (json& item : value) dropZeroFractions(item);
  if (!value.is_number_float()) return;
  const double number = value;
  if (number >= 0 && number <= static_cast<double>(kMaxLevelBytes) && number == std::floor(number))
    value = static_cast<std::uint64_t>(number);
}

json parseDocument(const fs::path& file, std::string text) {
  text = decodeText(std::move(text));
  checkLimit(file, bracketDepth(text), kMaxNesting, "levels of nesting");
  json document = json::parse(text, nullptr, true, true);
  dropZeroFractions(document);
  const json& version = document.at("asset").at("version");
  if (!version.is_string() || !version.get<std::string>().starts_with('2'))
    refuse("unsupported-format", file, "is not glTF 2.0", "export it as glTF 2.0");
  for (const std::string name : document["extensionsRequired"])
    if (std::ranges::none_of(kKnownExtensions, [&](std::string_view known) { return name.starts_with(known); }))
      refuse("unsupported-format", file,
             fmt::format("needs the glTF extension {}, which is not supported", excerpt(name)),
             "export it without that extension");
  return document;
}

json only(json& object, std::initializer_list<const char*> keys) {
  json kept = json::object();
  for (const char* key : keys)
    if (const auto found = object.find(key); found != object.end() && !found->is_null()) kept[key] = std::move(*found);
  return kept;
}

void simplifyMaterial(json& material) {
  static const json::json_pointer kColour("/pbrMetallicRoughness/baseColorFactor");
  json plain = only(material, {"name", "doubleSided"});
  if (material.contains(kColour)) plain[kColour] = material[kColour];
  material = std::move(plain);
}

/// Leaves a mesh only its triangles' positions and indices, and gives the number of triangles.
std::size_t simplifyMesh(const fs::path& file, json& mesh, const json& accessors, GltfBuffers& buffers) {
  std::size_t triangles = 0;
  json primitives = json::array();
  for (json& primitive : mesh.at("primitives")) {
    const int mode = primitive.value("mode", kTrianglesMode);
    if (mode < kTrianglesMode || !primitive.at("attributes").contains("POSITION")) continue;
    json& plain = primitives.emplace_back(only(primitive, {"indices", "material", "mode"}));
    plain["attributes"] = only(primitive["attributes"], {"POSITION"});
    const std::size_t positions = plain["attributes"].at("POSITION");
    const std::size_t corners = accessors.at(plain.value("indices", positions)).at("count");
    checkLimit(file, corners / 3, kMaxTriangles, "triangles");
    triangles += mode == kTrianglesMode ? corners / 3 : corners;

    if (primitive["extensions"].contains(kDraco)) {
      const json& draco = primitive["extensions"][kDraco];
      const std::optional<Mesh> unpacked =
          decodeDraco(buffers.keepView(draco.at("bufferView")), draco.at("attributes").at("POSITION"));
      if (!unpacked) refuseDamaged(file, "its Draco-compressed data does not unpack");
      plain["attributes"]["POSITION"] = buffers.addAccessor(unpacked->vertices);
      plain["indices"] = buffers.addAccessor(unpacked->indices);
      plain.erase("mode");
      continue;
    }
    buffers.keepPositions(positions);
    if (plain.contains("indices")) buffers.keepIndices(plain["indices"], accessors[positions].at("count"));
  }
  mesh["primitives"] = std::move(primitives);
  return triangles;
}

/// The extras of a node and of its mesh, as text.
json mergeExtras(const json& node, const json& mesh) {
  json merged = json::object();
  for (const json* holder : {&mesh, &node})
    if (const auto extras = holder->find("extras"); extras != holder->end() && extras->is_object())
      for (const auto& [key, value] : extras->items())
        if (!value.is_null() && !value.is_object())
          merged[key] = value.is_string() ? value.get<std::string>() : value.dump();
  return merged;
}

/// Assimp would take a transform that is malformed, such as one whose NaN was written as null, for none.
void checkTransform(const fs::path& file, const json& node) {
  for (const auto& [key, size] : {std::pair{"matrix", 16U}, {"translation", 3U}, {"rotation", 4U}, {"scale", 3U}})
    if (node.contains(key) &&
        !(node[key].size() == size && node[key].is_array() &&
          std::all_of(node[key].begin(), node[key].end(), [](const json& item) { return item.is_number(); })))
      refuseDamaged(file, fmt::format("a node's {} is not {} numbers", key, size));
}

/// Gives each of a node's instances a child node.
void expandInstances(const fs::path& file, json& nodes, std::size_t index, const json& attributes,
                     GltfBuffers& buffers) {
  std::vector<json> instances;
  for (const auto& [name, width] : {std::pair{"TRANSLATION", 3}, {"ROTATION", 4}, {"SCALE", 3}}) {
    if (!attributes.contains(name)) continue;
    const std::vector<float> values = buffers.readFloats(attributes[name], width);
    const std::size_t count = values.size() / width;
    checkLimit(file, nodes.size() + count, kMaxNodes, "objects");
    if (!instances.empty() && instances.size() != count) refuseDamaged(file, "a node's instances differ in number");
    instances.resize(count, {{"mesh", nodes[index]["mesh"]}, {"name", kUnnamedNode}});
    for (std::size_t i = 0; i < values.size(); ++i) instances[i / width][lowered(name)].push_back(values[i]);
  }
  if (!instances.empty()) nodes[index].erase("mesh");
  for (json& instance : instances) {
    nodes[index]["children"].push_back(nodes.size());
    nodes.push_back(std::move(instance));
  }
}

void simplifyNodes(const fs::path& file, json& document, GltfBuffers& buffers) {
  json& nodes = document["nodes"];
  const json none = json::object();
  for (std::size_t i = 0, count = nodes.size(); i < count; ++i) {
    json node = std::move(nodes.at(i));
    const json& mesh = node.contains("mesh") ? document["meshes"].at(node["mesh"].get<std::size_t>()) : none;
    const bool solid = mesh.contains("primitives") && !mesh["primitives"].empty();
    nodes[i] = only(node, {"children", "matrix", "translation", "rotation", "scale"});
    checkTransform(file, nodes[i]);
    std::string name = node.value("name", "");
    if (name.empty()) name = mesh.value("name", "");
    nodes[i]["name"] = name.empty() ? kUnnamedNode : name;
    if (json extras = mergeExtras(node, mesh); !extras.empty()) nodes[i]["extras"] = std::move(extras);
    if (solid) nodes[i]["mesh"] = node["mesh"];
    if (solid && node["extensions"].contains(kInstancing))
      expandInstances(file, nodes, i, node["extensions"][kInstancing].at("attributes"), buffers);
  }
}

/// Puts the default scene, or else every node that has no parent, under one root, and checks it against the limits.
void chooseScene(const fs::path& file, json& document, const std::vector<std::size_t>& meshTriangles) {
  json& nodes = document["nodes"];
  std::vector<Branch> branches;
  std::vector<bool> isChild(nodes.size());
  for (const json& node : nodes) {
    branches.push_back(
        {node.value("children", std::vector<std::size_t>{}), node.contains("mesh") ? meshTriangles[node["mesh"]] : 0});
    for (const std::size_t child : branches.back().children)
      if (child < isChild.size()) isChild[child] = true;
  }
  Branch root;
  if (!document["scenes"].empty())
    root.children = document["scenes"].at(document.value("scene", 0U)).value("nodes", root.children);
  else
    for (std::size_t i = 0; i < nodes.size(); ++i)
      if (!isChild[i]) root.children.push_back(i);

  document["scene"] = 0;
  document["scenes"] = json::array({{{"nodes", {nodes.size()}}}});
  nodes.push_back({{"name", kUnnamedNode}, {"children", root.children}});
  branches.push_back(std::move(root));
  checkHierarchy(file, branches);
}

struct PlainGlb {
  std::string bytes;  // Empty if there are no triangles.
  std::vector<fs::path> sideFiles;
};

PlainGlb rewrite(const fs::path& file, std::string_view bytes) {
  const Chunks chunks = bytes.starts_with("glTF") ? splitGlb(file, bytes) : Chunks{bytes};
  json document = parseDocument(file, std::string(chunks.text));
  GltfBuffers buffers(file, document, chunks.binary);

  std::vector<std::size_t> meshTriangles;
  for (json& mesh : document["meshes"])
    meshTriangles.push_back(simplifyMesh(file, mesh, document["accessors"], buffers));
  for (json& material : document["materials"]) simplifyMaterial(material);
  simplifyNodes(file, document, buffers);
  chooseScene(file, document, meshTriangles);
  if (std::ranges::all_of(meshTriangles, [](std::size_t count) { return count == 0; })) return {};

  document = only(document, {"scene", "scenes", "nodes", "meshes", "materials", "accessors", "bufferViews"});
  document["asset"]["version"] = "2.0";
  return {buffers.toGlb(), buffers.files()};
}

}  // namespace

Source readGltf(const fs::path& file, std::string bytes) {
  PlainGlb glb;
  try {
    glb = rewrite(file, bytes);
    std::string().swap(bytes);
  } catch (const json::exception& error) {
    refuseDamaged(file, withoutJsonPrefix(error.what()));
  }
  Source source = glb.bytes.empty() ? Source{} : readWithAssimp(file, std::move(glb.bytes), AssimpFormat::glb);
  source.sideFiles = std::move(glb.sideFiles);
  return source;
}

}  // namespace coverbake::importer
