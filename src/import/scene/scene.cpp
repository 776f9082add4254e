#include "scene/scene.hpp"

#include <fmt/format.h>

#include "scene/conventions.hpp"

namespace coverbake::importer {

std::vector<std::string_view> PlacedObject::names() const {
  std::vector<std::string_view> all{name};
  if (!meshes.empty() && name.find_first_of(" \t") != std::string::npos)
    for (const std::string& group : meshes[0].groups)
      if (!parent && name.find(group) != std::string::npos) all.emplace_back(group);
  return all;
}

Bounds PlacedObject::bounds() const { return tightBounds(meshes); }

Bounds PlacedObject::looseBounds() const {
  Bounds all;
  for (const Mesh& mesh : meshes) addBounds(all, coverbake::looseBounds(mesh));
  return all;
}

std::optional<std::size_t> nearestNamed(const Scene& scene, std::size_t object) {
  std::optional<std::size_t> at = object;
  while (at && (scene.objects[*at].kind != Source::Node::Kind::plain || isNodeTypeName(scene.objects[*at].name)))
    at = scene.objects[*at].parent;
  return at;
}

void note(std::vector<std::string>& notes, std::string_view what, std::vector<std::string> names) {
  constexpr std::size_t kNamesInNote = 4;
  if (names.empty()) return;
  std::ranges::sort(names);
  const std::size_t count = names.size();
  names.resize(std::min(count, kNamesInNote));
  notes.push_back(fmt::format("{}: {}", what, fmt::join(names, ", ")));
  if (count > names.size()) notes.back() += fmt::format(" and {} more", count - names.size());
}

}  // namespace coverbake::importer
