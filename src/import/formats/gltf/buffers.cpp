#include "formats/gltf/buffers.hpp"

#include <fmt/core.h>
#include <meshoptimizer.h>

#include <charconv>

#include "formats/base64.hpp"
#include "formats/bytes.hpp"
#include "formats/gltf/meshopt.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

constexpr std::size_t kMaxMeshoptStride = 256;  // Bytes.

/// Calls `visit` with a zero of the C++ type that a glTF component type stands for. Returns false for any other type.
template <class Visit>
bool withComponent(int componentType, Visit&& visit) {
  switch (componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      visit(std::int8_t{});
      return true;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      visit(std::uint8_t{});
      return true;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      visit(std::int16_t{});
      return true;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      visit(std::uint16_t{});
      return true;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      visit(std::uint32_t{});
      return true;
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      visit(float{});
      return true;
    default:
      return false;
  }
}

std::string decodeDataUri(std::string_view uri) { return decodeBase64(uri.substr(uri.find(',') + 1)); }

/// The path that a URI stands for. Some exporters write the path itself, with any percent sign as it is.
std::string pathOf(const std::string& uri, const Source& source) {
  std::string path = uri;
  for (std::size_t at = 0; (at = path.find('%', at)) != std::string::npos && at + 2 < path.size(); ++at)
    if (unsigned code = 0; std::from_chars(&path[at + 1], &path[at + 3], code, 16).ptr == &path[at + 3])
      path.replace(at, 3, 1, static_cast<char>(code));
  return path != uri && source.findSideFile(path).empty() && !source.findSideFile(uri).empty() ? uri : path;
}

}  // namespace

const tinygltf::Accessor& GltfBuffers::accessor(int index) const {
  return itemAt(source_.file, document_.model.accessors, index, "an accessor");
}

std::string_view GltfBuffers::buffer(int index) {
  const GltfDocument::Blob& blob = itemAt(source_.file, document_.buffers, index, "a buffer");
  if (blob.uri.empty()) return document_.binaryChunk;
  const auto [entry, isNew] = loadedBuffers_.try_emplace(index);
  std::string& bytes = entry->second;
  if (!isNew) return bytes;
  if (blob.uri.starts_with("data:")) return bytes = decodeDataUri(blob.uri);

  std::optional<std::string> side = source_.readSideFile(pathOf(blob.uri, source_));
  if (!side)
    refuseFile("missing-file", source_.file,
               fmt::format("keeps its geometry in {}, which is missing", excerpt(blob.uri)),
               "put that file beside it, or export one .glb");
  bytes = std::move(*side);
  refuseLfsPointer("damaged-level", source_.sideFiles.back(), bytes);
  if (bytes.size() < blob.byteLength)
    refuseDamaged(source_.sideFiles.back(),
                  fmt::format("it is cut short, at {} bytes of {}", bytes.size(), blob.byteLength));
  return bytes;
}

std::string_view GltfBuffers::slice(int index, std::size_t offset, std::size_t size) {
  const std::string_view whole = buffer(index);
  if (offset > whole.size() || size > whole.size() - offset)
    refuseDamaged(source_.file, "a buffer view runs past the end of its buffer");
  return whole.substr(offset, size);
}

std::string GltfBuffers::unpackMeshopt(const Extension& compression) {
  const std::string_view packed =
      slice(compression["buffer"].index(), compression["byteOffset"].size(), compression["byteLength"].size());
  const std::size_t count = compression["count"].size();
  const std::size_t stride = compression["byteStride"].size();
  checkLimit(source_.file, unpackedBytes_ += count * stride, kMaxFileBytes, "bytes of unpacked geometry");
  const std::string mode = compression["mode"].text();
  const std::string filter = compression["filter"].text();

  // meshoptimizer asserts these, as the extension demands them.
  const bool isVertices = mode == "ATTRIBUTES";
  const bool valid = isVertices ? stride > 0 && stride <= kMaxMeshoptStride && stride % sizeof(float) == 0
                                : (stride == 2 || stride == 4) && (mode != "TRIANGLES" || count % 3 == 0);
  int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = decodeMeshoptVertices;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (mode != "TRIANGLES" && !isVertices) decode = meshopt_decodeIndexSequence;
  std::string bytes(count * stride, '\0');
  if (!valid ||
      decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()), packed.size()) != 0)
    refuseDamaged(source_.file, "its meshopt-compressed data does not unpack");

  if (filter == "EXPONENTIAL" && isVertices)
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  else if (filter == "QUATERNION" && stride == 4 * sizeof(std::int16_t))
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  else if (filter == "COLOR" && isVertices && stride <= 4 * sizeof(std::uint16_t))
    decodeMeshoptAlphas(bytes, stride);
  else if (filter != "NONE" && !filter.empty())
    refuseDamaged(source_.file, fmt::format("the meshopt filter {} does not suit its geometry", excerpt(filter)));
  return bytes;
}

std::string_view GltfBuffers::view(int index) {
  const tinygltf::BufferView& entry = itemAt(source_.file, document_.model.bufferViews, index, "a buffer view");
  Extension compression(entry.extensions, "KHR_meshopt_compression");
  if (!compression) compression = Extension(entry.extensions, "EXT_meshopt_compression");
  if (!compression) return slice(entry.buffer, entry.byteOffset, entry.byteLength);
  if (!unpackedViews_.contains(index)) unpackedViews_.emplace(index, unpackMeshopt(compression));
  return unpackedViews_[index];
}

template <class Number>
std::vector<Number> GltfBuffers::readElements(int viewIndex, std::size_t offset, std::size_t count, int width,
                                              int componentType) {
  const std::string_view bytes = view(viewIndex);
  std::vector<Number> values;
  const auto readAs = [&]<class Component>(Component /*zero*/) {
    const std::size_t size = width * sizeof(Component);
    const std::size_t stride = std::max(document_.model.bufferViews[viewIndex].byteStride, size);
    if (count == 0) return;
    if (count > bytes.size() || offset > bytes.size() || offset + (count - 1) * stride + size > bytes.size())
      refuseDamaged(source_.file, "an accessor runs past the end of its buffer view");
    values.reserve(count * width);
    for (std::size_t i = 0; i < count; ++i)
      for (std::size_t at = 0; at < size; at += sizeof(Component))
        values.push_back(static_cast<Number>(loadNumber<Component>(&bytes[offset + i * stride + at])));
  };
  if ((std::is_integral_v<Number> && componentType == TINYGLTF_COMPONENT_TYPE_FLOAT) ||
      !withComponent(componentType, readAs))
    refuseDamaged(source_.file, "an accessor's components are of the wrong type");
  return values;
}

template <class Number>
std::vector<Number> GltfBuffers::read(int index, int width) {
  const tinygltf::Accessor& entry = accessor(index);
  if (tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(entry.type)) != width)
    refuseDamaged(source_.file, fmt::format("accessor {} is of the wrong type", index));
  std::vector<Number> values;
  if (entry.bufferView >= 0) {
    values = readElements<Number>(entry.bufferView, entry.byteOffset, entry.count, width, entry.componentType);
  } else {
    const std::size_t bytes = std::min(entry.count, kMaxFileBytes) * width * sizeof(Number);
    checkLimit(source_.file, unpackedBytes_ += bytes, kMaxFileBytes, "bytes of unpacked geometry");
    values.resize(entry.count * width);
  }
  if (!entry.sparse.isSparse) return values;

  const auto& sparse = entry.sparse;
  const auto places = readElements<std::uint32_t>(sparse.indices.bufferView, sparse.indices.byteOffset, sparse.count, 1,
                                                  sparse.indices.componentType);
  const auto changes = readElements<Number>(sparse.values.bufferView, sparse.values.byteOffset, places.size(), width,
                                            entry.componentType);
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i] >= entry.count) refuseDamaged(source_.file, "a sparse index is out of range");
    std::copy_n(&changes[i * width], width, &values[std::size_t{places[i]} * width]);
  }
  return values;
}

std::vector<float> GltfBuffers::readFloats(int index, int width) {
  std::vector<float> values = read<float>(index, width);
  normalise(values, accessor(index));
  return values;
}

std::vector<std::uint32_t> GltfBuffers::readIndices(int index) { return read<std::uint32_t>(index, 1); }

Source::Image GltfBuffers::readImage(int index) {
  const GltfDocument::Blob& blob = itemAt(source_.file, document_.images, index, "an image");
  if (blob.bufferView < 0 && !blob.uri.starts_with("data:")) return {pathOf(blob.uri, source_)};
  return {fmt::format("image {}", index),
          blob.bufferView < 0 ? decodeDataUri(blob.uri) : std::string(view(blob.bufferView))};
}

void normalise(std::vector<float>& values, const tinygltf::Accessor& accessor) {
  if (!accessor.normalized || accessor.componentType == TINYGLTF_COMPONENT_TYPE_FLOAT) return;
  withComponent(accessor.componentType, [&]<class Component>(Component /*zero*/) {
    constexpr auto kLargest = static_cast<double>(std::numeric_limits<Component>::max());
    for (float& value : values) value = static_cast<float>(std::max(value / kLargest, -1.0));
  });
}

}  // namespace coverbake::importer
