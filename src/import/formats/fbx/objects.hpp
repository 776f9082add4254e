// The objects of an FBX file, their properties, and the connections between them.
#pragma once

#include <glm/vec3.hpp>
#include <optional>
#include <unordered_map>

#include "formats/fbx/records.hpp"

namespace coverbake::importer {

/// An object's properties, over the defaults that the file gives for its type.
class FbxProperties {
 public:
  /// A property's values follow its name, two type names and its flags.
  static constexpr std::size_t kFirstValue = 4;

  explicit FbxProperties(const FbxRecord& object, const FbxRecord* defaults = nullptr)
      : object_(&object), defaults_(defaults) {}

  double number(std::string_view name, double otherwise) const;
  std::optional<glm::dvec3> vector(std::string_view name) const;
  std::string_view text(std::string_view name) const;

  /// The object's own properties alone.
  FbxProperties own() const { return FbxProperties(*object_); }

 private:
  const FbxRecord* find(std::string_view name) const;

  const FbxRecord* object_;
  const FbxRecord* defaults_;
};

struct FbxObject {
  struct Input {
    const FbxObject* object;
    std::string_view property;  ///< It is empty if the input is connected to the whole object.
  };

  const FbxRecord* record;
  FbxProperties properties;
  std::vector<Input>
      inputs;  ///< What is connected to it, in the file's order: children, geometry, materials, textures.

  std::string_view name() const;
  std::string_view subtype() const { return record->value(2).bytes; }

  /// The inputs of one type, such as "Model", that are connected to `property`.
  std::vector<const FbxObject*> inputsOf(std::string_view type, std::string_view property = {}) const;
};

/// The id of the scene's root, which the file leaves implicit.
inline constexpr std::int64_t kFbxRoot = 0;

/// Every object by its id, with the root. They point into `document`.
std::unordered_map<std::int64_t, FbxObject> connectObjects(const FbxRecord& document);

}  // namespace coverbake::importer
