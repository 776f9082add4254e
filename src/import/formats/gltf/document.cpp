// tinygltf refuses some ordinary files and passes over some damage, so the JSON is prepared and checked for it first.
#include "formats/gltf/document.hpp"

#include <fmt/core.h>

#include <array>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>
#include <utility>

#include "formats/bytes.hpp"
#include "text/json_tree.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

/// The beginnings of the names of the extensions that are read, or that change nothing about a bake.
constexpr std::string_view kKnownExtensions[] = {"KHR_draco_mesh_compression",
                                                 "EXT_mesh_gpu_instancing",
                                                 "EXT_meshopt_compression",
                                                 "KHR_meshopt_compression",
                                                 "KHR_mesh_quantization",
                                                 "KHR_node_",
                                                 "KHR_implicit_shapes",
                                                 "KHR_physics_",
                                                 "OMI_physics_",
                                                 "OMI_collider",
                                                 "KHR_materials_",
                                                 "KHR_texture_",
                                                 "EXT_texture_",
                                                 "MSFT_texture_",
                                                 "MSFT_lod",
                                                 "KHR_lights_",
                                                 "EXT_lights_",
                                                 "KHR_animation_",
                                                 "KHR_xmp",
                                                 "KHR_techniques_",
                                                 "GODOT_single_root"};

[[noreturn]] void refuseVersion(const fs::path& file) {
  refuseFile("unsupported-format", file, "is not glTF 2.0", "export it as glTF 2.0");
}

/// The JSON chunk of a GLB file, and its binary chunk if it has one.
std::pair<std::string_view, std::string_view> splitGlb(const fs::path& file, std::string_view bytes) {
  constexpr std::size_t kFileHeaderBytes = 12, kChunkHeaderBytes = 8, kVersionOffset = 4;
  const auto take = [&](std::size_t size) {
    if (size > bytes.size()) refuseDamaged(file, "it is cut short");
    return std::exchange(bytes, bytes.substr(size)).substr(0, size);
  };
  const auto takeChunk = [&] { return take(loadNumber<std::uint32_t>(take(kChunkHeaderBytes).data())); };
  if (loadNumber<std::uint32_t>(&take(kFileHeaderBytes)[kVersionOffset]) != 2) refuseVersion(file);
  const std::string_view text = takeChunk();
  return {text, bytes.empty() ? bytes : takeChunk()};
}

/// glTF allows an index to be written as 1.0, which tinygltf would pass over. This also limits the nesting, before
/// anything recurses through it without a limit.
void dropZeroFractions(const fs::path& file, json& value, std::size_t depth) {
  checkLimit(file, depth, kMaxNesting, "levels of nesting");
  if (value.is_structured())
    for (json& item : value) dropZeroFractions(file, item, depth + 1);
  if (!value.is_number_float()) return;
  const double number = value;
  if (number >= 0 && number <= static_cast<double>(kMaxFileBytes) && number == std::floor(number))
    value = static_cast<std::uint64_t>(number);
}

void checkSupported(const fs::path& file, json& document) {
  const json& version = document.at("asset").at("version");
  if (!version.is_string() || !version.get<std::string>().starts_with('2')) refuseVersion(file);
  for (const std::string name : document["extensionsRequired"])
    if (std::ranges::none_of(kKnownExtensions, [&](std::string_view known) { return name.starts_with(known); }))
      refuseFile("unsupported-format", file,
                 fmt::format("needs the glTF extension {}, which is not supported", excerpt(name)),
                 "export it without that extension");
}

/// tinygltf would take a malformed transform, such as one whose NaN was written as null, for none.
void checkTransform(const fs::path& file, const json& node) {
  for (const auto& [key, size] : {std::pair{"matrix", 16U}, {"translation", 3U}, {"rotation", 4U}, {"scale", 3U}})
    if (const auto list = node.find(key); list != node.end() && !list->is_null())
      if (!list->is_array() || list->size() != size ||
          !std::all_of(list->begin(), list->end(), [](const json& item) { return item.is_number(); }))
        refuseDamaged(file, fmt::format("a node's {} is not {} numbers", key, size));
}

/// It would likewise take a malformed index or offset for none, and so lose or misplace geometry.
void checkWholeNumbers(const fs::path& file, const json& holder, std::initializer_list<const char*> keys) {
  const auto isWhole = [](const json& item) {
    return item.is_number_unsigned() && item < std::numeric_limits<int>::max();
  };
  for (const char* key : keys)
    if (const auto value = holder.find(key);
        value != holder.end() && !std::all_of(value->begin(), value->end(), isWhole))
      refuseDamaged(file, fmt::format("\"{}\" is not a whole number in range", key));
}

/// tinygltf drops an empty object, but an empty "motion" or "trigger" still says what kind of body a node is.
void keepEmptyBodyParts(json& node) {
  if (!node.contains("extensions")) return;
  for (json& extension : node["extensions"])
    for (const char* key : {"motion", "trigger"})
      if (extension.contains(key) && extension[key].is_object()) extension[key]["stated"] = true;
}

void prepareForTinygltf(const fs::path& file, json& document) {
  for (const char* unread : {"buffers", "images", "animations", "cameras"}) document.erase(unread);
  if (document.contains("extensions")) document["extensions"].erase("KHR_lights_punctual");
  for (const json& scene : document["scenes"]) checkWholeNumbers(file, scene, {"nodes"});
  for (const json& view : document["bufferViews"]) checkWholeNumbers(file, view, {"byteOffset", "byteStride"});
  for (const json& accessor : document["accessors"]) checkWholeNumbers(file, accessor, {"bufferView", "byteOffset"});
  for (json& node : document["nodes"]) {
    keepEmptyBodyParts(node);
    checkTransform(file, node);
    checkWholeNumbers(file, node, {"mesh", "children"});
  }
  for (json& mesh : document["meshes"])
    for (json& primitive : mesh.at("primitives")) {
      if (!primitive["indices"].is_null()) primitive["attributes"][kIndicesAttribute] = primitive["indices"];
      primitive.erase("indices");
      primitive.erase("targets");
      checkWholeNumbers(file, primitive, {"attributes", "material", "mode"});
    }
}

std::vector<GltfDocument::Blob> takeBlobs(json& list) {
  std::vector<GltfDocument::Blob> blobs;
  for (json& entry : list)
    blobs.push_back({entry.contains("uri") ? std::move(entry["uri"].get_ref<std::string&>()) : std::string(),
                     entry.value("bufferView", -1), entry.value("byteLength", std::size_t{0})});
  return blobs;
}

/// Fills in all but the model, and returns the JSON for that.
std::string prepare(const fs::path& file, std::string_view text, GltfDocument& document) try {
  json tree = json::parse(validUtf8(decodeText(std::string(text))), nullptr, true, true);
  dropZeroFractions(file, tree, 0);
  checkSupported(file, tree);
  document.buffers = takeBlobs(tree["buffers"]);
  document.images = takeBlobs(tree["images"]);
  prepareForTinygltf(file, tree);
  return tree.dump();
} catch (const json::exception& error) {
  refuseDamaged(file, validUtf8(jsonErrorText(error.what())));
}

}  // namespace

GltfDocument parseGltf(const fs::path& file, std::string_view bytes) {
  GltfDocument document;
  if (bytes.starts_with("glTF")) std::tie(bytes, document.binaryChunk) = splitGlb(file, bytes);
  const std::string text = prepare(file, bytes, document);
  std::string error, warning;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&document.model, &error, &warning, text.data(),
                                                static_cast<unsigned>(text.size()), ""))
    refuseDamaged(file, trimmed(error.substr(0, error.find('\n'))));
  return document;
}

glm::dmat4 composeTransform(const double* translation, const double* rotation, const double* scale) {
  glm::dmat4 matrix(1);
  if (rotation != nullptr)
    matrix = glm::mat4_cast(glm::normalize(glm::dquat(rotation[3], rotation[0], rotation[1], rotation[2])));
  for (int axis = 0; axis < 3; ++axis) {
    if (scale != nullptr) matrix[axis] *= scale[axis];
    if (translation != nullptr) matrix[3][axis] = translation[axis];
  }
  return matrix;
}

glm::dmat4 localTransform(const tinygltf::Node& node) {
  if (!node.matrix.empty()) return glm::make_mat4(node.matrix.data());
  const auto orNull = [](const std::vector<double>& values) { return values.empty() ? nullptr : values.data(); };
  return composeTransform(orNull(node.translation), orNull(node.rotation), orNull(node.scale));
}

Extension::Extension(const tinygltf::ExtensionMap& extensions, const std::string& name)
    : value_(extensions.contains(name) ? &extensions.at(name) : nullptr) {}

Extension Extension::operator[](const std::string& key) const {
  return Extension(*this && value_->Has(key) ? &value_->Get(key) : nullptr);
}

Extension Extension::item(int index) const {
  return Extension(*this && index >= 0 && std::cmp_less(index, value_->ArrayLen()) ? &value_->Get(index) : nullptr);
}

std::size_t Extension::size() const {
  return static_cast<std::size_t>(std::clamp(number(0), 0.0, 2.0 * static_cast<double>(kMaxFileBytes)));
}

}  // namespace coverbake::importer
