#include "scene/conventions.hpp"

#include <algorithm>
#include <array>

#include "scene/scene.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::array<std::string_view, 4> kUnrealPrefixes{"ucx_", "ubx_", "usp_", "ucp_"};

/// `text` without its last digits and the separator before them, if it ends so.
std::string_view withoutNumber(std::string_view text, char separator) {
  const std::size_t at = text.find_last_not_of(kDigits);
  return at < text.size() - 1 && text[at] == separator ? text.substr(0, at) : text;
}

/// What comes before one of the `hints`, if `name` ends in it, perhaps followed by a duplicate's number.
std::optional<std::string_view> beforeHint(std::string_view name, std::initializer_list<std::string_view> hints) {
  const std::string bare = lowered(withoutAnyNumber(name));
  const std::size_t mark = bare.find_last_of("-_$");
  if (mark == std::string::npos || std::ranges::count(hints, std::string_view(bare).substr(mark + 1)) == 0)
    return std::nullopt;
  return trimmed(name.substr(0, mark));
}

/// "Wall_01.002" gives Wall_01.002, Wall.002, Wall_01 and Wall, each also as its finest level of detail.
std::vector<std::string> unrealOwners(std::string_view space, std::string_view whole) {
  const std::string_view original = withoutCopyNumber(whole);
  const std::string_view copy = whole.substr(original.size());
  const std::string_view stem = withoutNumber(original, '_');
  std::vector<std::string> owners;
  for (const std::string_view prefix : {space, std::string_view()})
    for (const auto& [name, number] : {std::pair{original, copy}, {stem, copy}, {original, {}}, {stem, {}}})
      for (const std::string_view lod : {"", "_lod0"})
        if (std::string owner = lowered(std::string(prefix).append(name).append(lod).append(number));
            std::ranges::count(owners, owner) == 0)
          owners.push_back(std::move(owner));
  return owners;
}

}  // namespace

std::string_view withoutCopyNumber(std::string_view name) { return withoutNumber(name, '.'); }

std::string_view withoutAnyNumber(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789._ ()") + 1);
}

bool isNodeTypeName(std::string_view name) {
  constexpr std::string_view kTypes[] = {"Node3D",           "MeshInstance3D",   "MultiMeshInstance3D",
                                         "MeshInstance",     "CollisionShape3D", "CollisionPolygon3D",
                                         "StaticBody3D",     "RigidBody3D",      "CharacterBody3D",
                                         "AnimatableBody3D", "Area3D",           "Mesh"};
  // A node that a script made is called "@MeshInstance3D@17", in which an export turns each "@" into "_".
  const std::string_view type = withoutAnyNumber(name.substr(std::min(name.find_first_not_of('_'), name.size())));
  return std::ranges::count(kTypes, type) > 0 || (type.starts_with("CSG") && type.ends_with("3D"));
}

std::optional<ColliderName> asCollider(std::string_view name) {
  using Style = ColliderName::Style;
  const std::string_view bare = withoutNamespace(name);
  const std::size_t prefixSize = kUnrealPrefixes[0].size();
  if (std::ranges::count(kUnrealPrefixes, lowered(bare.substr(0, prefixSize))) > 0)
    return ColliderName{Style::unreal,
                        unrealOwners(name.substr(0, name.size() - bare.size()), bare.substr(prefixSize))};
  if (const auto stem = beforeHint(name, {"convcolonly"})) return ColliderName{Style::godotConvex, {lowered(*stem)}};
  if (const auto stem = beforeHint(name, {"colonly", "collider", "collision"}))
    return ColliderName{Style::godot, {lowered(*stem)}};
  return std::nullopt;
}

bool isOwnCollision(std::string_view name) { return beforeHint(name, {"col", "convcol"}).has_value(); }

bool isNotImported(std::string_view name) {
  return beforeHint(name, {"noimp"}) || lowered(name).find("$noimp") != std::string::npos;
}

bool isNotSolid(std::string_view name) { return beforeHint(name, {"navmesh", "occonly"}).has_value(); }

std::optional<LodName> asLod(std::string_view name) {
  constexpr std::string_view kMark = "lod";
  const std::string before = lowered(withoutAnyNumber(name));
  std::string_view digits = name.substr(before.size());
  if (digits.starts_with('_')) digits.remove_prefix(1);
  digits = digits.substr(0, digits.find_first_not_of(kDigits));
  if (digits.empty() || !before.ends_with(kMark)) return std::nullopt;
  std::string_view stem = std::string_view(before).substr(0, before.size() - kMark.size());
  if (!stem.empty() && stem.find_last_of("_-. ") != stem.size() - 1) return std::nullopt;
  stem.remove_suffix(stem.empty() ? 0 : 1);
  return LodName{std::string(stem), std::string(digits)};
}

}  // namespace coverbake::importer
