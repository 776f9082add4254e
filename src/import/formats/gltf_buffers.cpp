#include "formats/gltf_buffers.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <charconv>
#include <cstring>
#include <limits>
#include <nlohmann/json.hpp>

#include "import/input.hpp"
#include "import/limits.hpp"
#include "import/text.hpp"

namespace coverbake::importer {
namespace {

using nlohmann::json;

enum ComponentType { kInt8 = 5120, kUint8, kInt16, kUint16, kUint32 = 5125, kFloat };

constexpr std::size_t kAlignment = 4;  // Of views and of a GLB's chunks.
constexpr std::size_t kMaxStride = 256;

std::size_t sizeOf(int type) { return type <= kUint8 ? 1 : type <= kUint16 ? 2 : 4; }

std::size_t widthOf(const json& accessor) {
  const json& type = accessor.at("type");
  return type == "SCALAR" ? 1 : type == "VEC2" ? 2 : type == "VEC3" ? 3 : 4;
}

/// A count, an offset or a length. Zero if absent, and capped so that products of two cannot overflow.
std::size_t sizeAt(const json& holder, const char* key) {
  return static_cast<std::size_t>(std::min<std::uint64_t>(holder.value(key, std::uint64_t{0}), 2 * kMaxLevelBytes));
}

template <class T>
double load(const char* bytes, bool normalized) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  return normalized ? std::max(value / static_cast<double>(std::numeric_limits<T>::max()), -1.0) : value;
}

double loadComponent(const char* bytes, int type, bool normalized) {
  if (type == kInt8) return load<std::int8_t>(bytes, normalized);
  if (type == kUint8) return load<std::uint8_t>(bytes, normalized);
  if (type == kInt16) return load<std::int16_t>(bytes, normalized);
  if (type == kUint16) return load<std::uint16_t>(bytes, normalized);
  return type == kUint32 ? load<std::uint32_t>(bytes, normalized) : load<float>(bytes, false);
}

std::string decodeBase64(std::string_view text) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  unsigned bits = 0;
  unsigned count = 0;
  for (const char c : text) {
    const std::size_t digit = kDigits.find(c == '-' ? '+' : c == '_' ? '/' : c);
    if (digit == std::string_view::npos) continue;
    bits = (bits << 6U) | static_cast<unsigned>(digit);
    if ((count += 6) >= 8) bytes.push_back(static_cast<char>(bits >> (count -= 8)));
  }
  return bytes;
}

std::string decodePercents(std::string uri) {
  for (std::size_t at = 0; (at = uri.find('%', at)) != std::string::npos && at + 2 < uri.size(); ++at)
    if (unsigned code = 0; std::from_chars(&uri[at + 1], &uri[at + 3], code, 16).ptr == &uri[at + 3])
      uri.replace(at, 3, 1, static_cast<char>(code));
  return uri;
}

void pad(std::string& bytes, char with) { bytes.append((kAlignment - bytes.size() % kAlignment) % kAlignment, with); }

void appendWord(std::string& bytes, std::size_t word) {
  for (const unsigned shift : {0U, 8U, 16U, 24U}) bytes.push_back(static_cast<char>(word >> shift));
}

}  // namespace

GltfBuffers::GltfBuffers(const std::filesystem::path& file, json& document, std::string_view embedded)
    : file_(file),
      document_(document),
      embedded_(embedded),
      loaded_(document["buffers"].size()),
      kept_(document["bufferViews"].size()) {}

std::string_view GltfBuffers::buffer(std::size_t index) {
  const json& entry = document_["buffers"].at(index);
  if (!entry.contains("uri")) return embedded_;
  if (!loaded_[index].empty()) return loaded_[index];
  const auto& uri = entry["uri"].get_ref<const std::string&>();
  if (uri.starts_with("data:")) return loaded_[index] = decodeBase64(std::string_view(uri).substr(uri.find(',') + 1));

  std::filesystem::path side = findSideFile(file_.parent_path(), decodePercents(uri));
  if (side.empty()) side = findSideFile(file_.parent_path(), uri);
  if (side.empty())
    refuse("missing-file", file_, fmt::format("keeps its geometry in {}, which is missing", excerpt(uri)),
           "put that file beside it, or export one .glb");
  files_.push_back(side);
  loaded_[index] = readFile(side, kMaxLevelBytes);
  if (const std::size_t stated = sizeAt(entry, "byteLength"); loaded_[index].size() < stated)
    refuseDamaged(side, fmt::format("it is cut short, at {} bytes of {}", loaded_[index].size(), stated));
  return loaded_[index];
}

std::string_view GltfBuffers::slice(const json& view) {
  const std::string_view whole = buffer(view.at("buffer"));
  const std::size_t offset = sizeAt(view, "byteOffset");
  const std::size_t size = sizeAt(view, "byteLength");
  if (offset + size > whole.size()) refuseDamaged(file_, "a buffer view runs past the end of its buffer");
  return whole.substr(offset, size);
}

std::string GltfBuffers::unpack(const json& compression) {
  const std::string_view packed = slice(compression);
  const std::size_t count = sizeAt(compression, "count");
  const std::size_t stride = sizeAt(compression, "byteStride");
  checkLimit(file_, packed_.size() + count * stride, kMaxLevelBytes, "bytes of unpacked geometry");
  const std::string mode = compression.at("mode");
  const std::string filter = compression.value("filter", "NONE");

  // meshoptimizer asserts these, as the extension demands them.
  const bool isVertices = mode == "ATTRIBUTES";
  const bool valid = isVertices ? stride > 0 && stride <= kMaxStride && stride % kAlignment == 0
                                : (stride == 2 || stride == 4) && (mode != "TRIANGLES" || count % 3 == 0);
  const auto* data = reinterpret_cast<const unsigned char*>(packed.data());
  std::string bytes(valid ? count * stride : 0, '\0');
  int status = -1;
  if (valid && isVertices) status = meshopt_decodeVertexBuffer(bytes.data(), count, stride, data, packed.size());
  if (valid && mode == "TRIANGLES")
    status = meshopt_decodeIndexBuffer(bytes.data(), count, stride, data, packed.size());
  if (valid && mode == "INDICES")
    status = meshopt_decodeIndexSequence(bytes.data(), count, stride, data, packed.size());
  if (status != 0) refuseDamaged(file_, "its meshopt-compressed data does not unpack");

  if (filter == "EXPONENTIAL" && isVertices)
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  else if (filter == "QUATERNION" && stride == 4 * sizeof(std::int16_t))
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  else if (filter != "NONE")
    refuseDamaged(file_, fmt::format("the meshopt filter {} does not suit its geometry", excerpt(filter)));
  return bytes;
}

void GltfBuffers::append(json& view, std::string_view bytes) {
  checkLimit(file_, packed_.size() + bytes.size(), kMaxLevelBytes, "bytes of unpacked geometry");
  view.erase("extensions");
  view.update({{"buffer", 0}, {"byteOffset", packed_.size()}, {"byteLength", bytes.size()}});
  packed_ += bytes;
  pad(packed_, '\0');
}

std::string_view GltfBuffers::keepView(std::size_t view) {
  json& entry = document_["bufferViews"].at(view);
  if (view < kept_.size() && !kept_[view]) {
    kept_[view] = true;
    static const json::json_pointer kMeshopt("/extensions/EXT_meshopt_compression");
    if (entry.contains(kMeshopt))
      append(entry, unpack(entry[kMeshopt]));
    else
      append(entry, slice(entry));
  }
  return std::string_view(packed_).substr(sizeAt(entry, "byteOffset"), sizeAt(entry, "byteLength"));
}

/// The bytes from the first of `count` elements, of `size` bytes each, that `holder` places in a view.
std::string_view GltfBuffers::elements(const json& holder, std::size_t count, std::size_t size, std::size_t& stride) {
  const std::size_t view = holder.at("bufferView");
  const std::string_view bytes = keepView(view);
  const std::size_t offset = sizeAt(holder, "byteOffset");
  stride = std::max(sizeAt(document_["bufferViews"][view], "byteStride"), size);
  if (count == 0 || offset + (count - 1) * stride + size > bytes.size())
    refuseDamaged(file_, "an accessor runs past the end of its buffer view");
  return bytes.substr(offset);
}

std::vector<float> GltfBuffers::readFloats(std::size_t accessor, std::size_t width) {
  const json& entry = document_["accessors"].at(accessor);
  if (widthOf(entry) != width) refuseDamaged(file_, fmt::format("accessor {} is of the wrong type", accessor));
  const int type = entry.at("componentType");
  const bool normalized = entry.value("normalized", false);
  const std::size_t count = sizeAt(entry, "count");
  checkLimit(file_, count, kMaxTriangles, "vertices in one mesh");

  const auto read = [&](const json& holder, std::size_t number, std::size_t across, int as, bool scaled, auto&& take) {
    std::size_t stride = 0;
    const char* bytes = elements(holder, number, across * sizeOf(as), stride).data();
    for (std::size_t i = 0; i < number; ++i)
      for (std::size_t k = 0; k < across; ++k)
        take(i, k, loadComponent(bytes + i * stride + k * sizeOf(as), as, scaled));
  };
  std::vector<float> values;
  if (entry.contains("bufferView"))
    read(entry, count, width, type, normalized,
         [&](auto, auto, double value) { values.push_back(static_cast<float>(value)); });
  values.resize(count * width);
  if (const auto sparse = entry.find("sparse"); sparse != entry.end()) {
    std::vector<std::size_t> places;
    const json& indices = sparse->at("indices");
    read(indices, sizeAt(*sparse, "count"), 1, indices.at("componentType"), false, [&](auto, auto, double place) {
      if (!(place >= 0 && place < static_cast<double>(count))) refuseDamaged(file_, "a sparse index is out of range");
      places.push_back(static_cast<std::size_t>(place));
    });
    read(sparse->at("values"), places.size(), width, type, normalized, [&](std::size_t i, std::size_t k, double value) {
      values[places[i] * width + k] = static_cast<float>(value);
    });
  }
  return values;
}

void GltfBuffers::keepIndices(std::size_t accessor, std::size_t vertices) {
  const json& entry = document_["accessors"].at(accessor);
  const int type = entry.at("componentType");
  const std::size_t count = sizeAt(entry, "count");
  std::size_t stride = 0;
  const char* bytes = elements(entry, count, sizeOf(type), stride).data();
  // Assimp would drop such a triangle, and say nothing.
  for (std::size_t i = 0; i < count; ++i)
    if (!(loadComponent(bytes + i * stride, type, false) < static_cast<double>(vertices)))
      refuseDamaged(file_, fmt::format("accessor {} names a vertex that does not exist", accessor));
}

void GltfBuffers::keepPositions(std::size_t accessor) {
  json& entry = document_["accessors"].at(accessor);
  if (entry.at("componentType") == kFloat && widthOf(entry) == 3 && entry.contains("bufferView") &&
      !entry.contains("sparse")) {
    std::size_t stride = 0;
    elements(entry, sizeAt(entry, "count"), 3 * sizeof(float), stride);
    return;
  }
  const std::vector<float> values = readFloats(accessor, 3);
  entry = store(std::as_bytes(std::span(values)), kFloat, 3);
}

/// Appends four-byte components as a new view, and gives an accessor for them.
json GltfBuffers::store(std::span<const std::byte> bytes, int componentType, std::size_t width) {
  json& views = document_["bufferViews"];
  append(views.emplace_back(json::object()), {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  return {{"bufferView", views.size() - 1},
          {"componentType", componentType},
          {"type", width == 1 ? "SCALAR" : "VEC3"},
          {"count", bytes.size() / (width * sizeOf(componentType))}};
}

std::size_t GltfBuffers::addAccessor(std::span<const Vec3> positions) {
  document_["accessors"].push_back(store(std::as_bytes(positions), kFloat, 3));
  return document_["accessors"].size() - 1;
}

std::size_t GltfBuffers::addAccessor(std::span<const std::uint32_t> indices) {
  document_["accessors"].push_back(store(std::as_bytes(indices), kUint32, 1));
  return document_["accessors"].size() - 1;
}

std::string GltfBuffers::toGlb() {
  loaded_.clear();
  document_["buffers"] = json::array({{{"byteLength", packed_.size()}}});
  std::string text = document_.dump();
  pad(text, ' ');

  constexpr std::size_t kHeaderBytes = 28;  // The file's, and those of its two chunks.
  std::string head = "glTF";
  appendWord(head, 2);
  appendWord(head, kHeaderBytes + text.size() + packed_.size());
  appendWord(head, text.size());
  head.append("JSON").append(text);
  appendWord(head, packed_.size());
  head.append("BIN", kAlignment);
  return std::move(packed_.insert(0, head));
}

}  // namespace coverbake::importer
