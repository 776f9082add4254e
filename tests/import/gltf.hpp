// Builds a glTF file in a few lines.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "import/support.hpp"

namespace coverbake::test {

using nlohmann::json;

class Gltf {
 public:
  enum Component { int16 = 5122, uint32 = 5125, float32 };

  json document{{"asset", {{"version", "2.0"}}}};
  std::string binary;

  /// Each `add` gives the index of what it added.
  std::size_t add(const char* list, json item) {
    document[list].push_back(std::move(item));
    return document[list].size() - 1;
  }

  template <class T>
  std::size_t addView(const std::vector<T>& values) {
    const std::size_t offset = binary.size();
    binary.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
    const json view{{"buffer", 0}, {"byteOffset", offset}, {"byteLength", binary.size() - offset}};
    binary.resize((binary.size() + 3) / 4 * 4);
    return add("bufferViews", view);
  }

  template <class T>
  std::size_t addAccessor(const std::vector<T>& values, Component component, const char* type, std::size_t count) {
    return add("accessors",
               {{"bufferView", addView(values)}, {"componentType", component}, {"type", type}, {"count", count}});
  }

  /// Its positions and then its indices take the next two accessors and views.
  std::size_t addMesh(const Mesh& mesh) {
    json primitive{{"material", add("materials", {{"name", mesh.material}})}};
    primitive["attributes"]["POSITION"] = addAccessor(mesh.vertices, float32, "VEC3", mesh.vertices.size());
    primitive["indices"] = addAccessor(mesh.indices, uint32, "SCALAR", mesh.indices.size());
    return add("meshes", {{"primitives", {primitive}}});
  }

  /// A node with a mesh, and with whatever `more` holds.
  std::size_t addObject(const Mesh& mesh, json more = json::object()) {
    more.update({{"name", mesh.object}, {"mesh", addMesh(mesh)}});
    return add("nodes", more);
  }

  /// The document, for a buffer in "the data.bin".
  std::string text() const {
    json whole = document;
    whole["buffers"][0] = {{"uri", "the%20data.bin"}, {"byteLength", binary.size()}};
    return whole.dump(1);
  }

  void write(const Sandbox& box) const {
    box.write("a.gltf", text());
    box.write("the data.bin", binary);
  }

  ImportedLevel import(const ImportOptions& options = {}) const {
    const Sandbox box;
    write(box);
    return importFrom(box, {"a.gltf"}, options);
  }

  std::string failure() const {
    return failureOf([&] { import(); });
  }
};

/// A box of 4 by 1 by 0.5 m that stands on the origin.
inline Mesh barrier(std::string name = "Barrier", std::string material = "Brick") {
  return boxMesh(std::move(name), std::move(material), {{0, 0.5F, 0}, {4, 1, 0.5F}});
}

}  // namespace coverbake::test
