#include "formats/fbx/objects.hpp"

#include <map>

namespace coverbake::importer {

const FbxRecord* FbxProperties::find(std::string_view name) const {
  for (const FbxRecord* holder : {object_, defaults_}) {
    if (holder == nullptr) continue;
    // If a property is set twice, the later value counts.
    const FbxRecord* last = nullptr;
    for (const FbxRecord& property : (*holder)["Properties70"].children)
      if (property.value().bytes == name && property.values.size() > kFirstValue) last = &property;
    if (last != nullptr) return last;
  }
  return nullptr;
}

double FbxProperties::number(std::string_view name, double otherwise) const {
  const FbxRecord* property = find(name);
  return property == nullptr ? otherwise : property->value(kFirstValue).number();
}

std::optional<glm::dvec3> FbxProperties::vector(std::string_view name) const {
  const FbxRecord* property = find(name);
  if (property == nullptr) return std::nullopt;
  const auto part = [&](std::size_t axis) { return property->value(kFirstValue + axis).number(); };
  return glm::dvec3(part(0), part(1), part(2));
}

std::string_view FbxProperties::text(std::string_view name) const {
  const FbxRecord* property = find(name);
  return property == nullptr ? std::string_view() : property->value(kFirstValue).bytes;
}

std::string_view FbxObject::name() const {
  // A binary file writes "Name\0\1Class", and a text file writes "Class::Name".
  const std::string_view whole = record->value(1).bytes;
  if (const std::size_t end = whole.find('\0'); end != std::string_view::npos) return whole.substr(0, end);
  const std::size_t mark = whole.find("::");
  return mark == std::string_view::npos ? whole : whole.substr(mark + 2);
}

std::vector<const FbxObject*> FbxObject::inputsOf(std::string_view type, std::string_view property) const {
  std::vector<const FbxObject*> found;
  for (const Input& input : inputs)
    if (input.object->record->name == type && input.property == property) found.push_back(input.object);
  return found;
}

std::unordered_map<std::int64_t, FbxObject> connectObjects(const FbxRecord& document) {
  std::map<std::string_view, const FbxRecord*> defaults;
  for (const FbxRecord& type : document["Definitions"].children)
    defaults[type.value().bytes] = &type["PropertyTemplate"];

  std::unordered_map<std::int64_t, FbxObject> objects;
  objects.emplace(kFbxRoot, FbxObject{&document, FbxProperties(document)});
  for (const FbxRecord& record : document["Objects"].children)
    objects.emplace(record.value().id(), FbxObject{&record, FbxProperties(record, defaults[record.name])});
  for (const FbxRecord& connection : document["Connections"].children) {
    const auto from = objects.find(connection.value(1).id());
    const auto to = objects.find(connection.value(2).id());
    if (from != objects.end() && to != objects.end())
      to->second.inputs.push_back({&from->second, connection.value(3).bytes});
  }
  return objects;
}

}  // namespace coverbake::importer
