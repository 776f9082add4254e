#include "scene/properties.hpp"

#include <fmt/core.h>

#include <utility>

#include "classify/rules.hpp"
#include "core/tiles.hpp"
#include "scene/steps.hpp"
#include "text/words.hpp"

namespace coverbake::importer {

// An empty text counts as no property, since editors leave those behind.
const std::string* PropertyReader::text(std::string_view name) const {
  const auto found = object_.properties.find(name);
  return found == object_.properties.end() || found->second.empty() ? nullptr : &found->second;
}

void PropertyReader::warn(std::string_view name, std::string_view outcome, std::string help) const {
  warnings_.push_back({"bad-property",
                       fmt::format("{} has the {} {}, {}", excerpt(object_.name), name, excerpt(*text(name)), outcome),
                       std::move(help)});
}

std::optional<float> PropertyReader::number(std::string_view name, float least, float most, std::string help) const {
  if (text(name) == nullptr) return std::nullopt;
  if (const std::optional<float> value = parseNumber(*text(name)); value >= least && value <= most) return value;
  warn(name, "which is ignored", std::move(help));
  return std::nullopt;
}

std::optional<float> PropertyReader::health() const {
  const std::string* value = text("health");
  if (value == nullptr) return std::nullopt;
  if (const std::optional<float> health = parseNumber(*value); health > 0.F) return health;
  warn("health", "so it is taken to be indestructible",
       "give it a number above 0, such as 1000 or 2.5, or remove the property");
  return std::nullopt;
}

std::optional<float> PropertyReader::favour() const {
  return number(text("favour") != nullptr ? "favour" : "favor", -kMostFavour, kMostFavour,
                "give it a number, such as 0.25");
}

std::optional<float> PropertyReader::groundCost() const {
  return number("cost", 1, kMaxGroundCost, fmt::format("give it a number from 1 to {}", kMaxGroundCost));
}

std::optional<float> PropertyReader::linkCost() const {
  return number("cost", 0, kMaxCoordinate, "give it the metres of walking that the link is worth, such as 5");
}

std::optional<bool> PropertyReader::truth(std::string_view name) const {
  if (text(name) == nullptr) return std::nullopt;
  const std::string value = lowered(*text(name));
  if (value == "true" || value == "yes" || parseNumber(value) == 1.F) return true;
  if (value == "false" || value == "no" || parseNumber(value) == 0.F) return false;
  warn(name, "which is ignored", "give it true or false, or 1 or 0");
  return std::nullopt;
}

std::optional<std::string> PropertyReader::surface(const Settings& settings) const {
  const std::string* value = text("surface");
  if (value == nullptr) return std::nullopt;
  if (findSurface(*value, settings) == nullptr)
    warn("surface", "which is not defined, and is ignored",
         fmt::format(R"(use one of {}; or define it under "surfaces")", surfaceNames(settings)));
  return *value;
}

std::vector<std::string> PropertyReader::tags() const {
  return text("tags") == nullptr ? std::vector<std::string>() : split(*text("tags"), " ,;[]\"");
}

const std::string* knownName(const PlacedObject& object) {
  const auto found = object.properties.find("known_as");
  return found == object.properties.end() || found->second.empty() ? nullptr : &found->second;
}

void applyProperties(Scene& scene, const Settings& settings) {
  for (PlacedObject& object : scene.objects) {
    if (object.meshes.empty()) continue;
    std::vector<Diagnostic> warnings;
    const PropertyReader read(object, warnings);
    const std::optional<float> health = read.health();
    std::shared_ptr<const Rule> rule;
    if (settings.nameRules && object.properties.size() > object.properties.count("health"))
      rule = std::make_shared<Rule>(Rule{.surface = read.surface(settings),
                                         .diggable = read.truth("diggable"),
                                         .door = read.truth("door"),
                                         .ignore = read.truth("ignore"),
                                         .cover = read.truth("cover"),
                                         .tags = read.tags(),
                                         .favour = read.favour(),
                                         .blocks = read.truth("blocks"),
                                         .hides = read.truth("hides"),
                                         .cost = read.groundCost(),
                                         .walkable = read.truth("walkable")});
    if (settings.nameRules) object.collides = read.truth("collides");
    for (Diagnostic& warning : warnings) object.warnings.push_back(std::make_shared<Diagnostic>(std::move(warning)));

    for (Mesh& mesh : object.meshes) {
      mesh.health = health;
      mesh.properties = rule;
      for (auto above = object.parent; above; above = scene.objects[*above].parent)
        if (scene.objects[*above].isGroup) mesh.groups.push_back(scene.objects[*above].name);
      if (const std::string* known = knownName(object)) mesh.groups.push_back(*known);
    }
  }
}

void takeKnownNames(Scene& scene) {
  for (PlacedObject& object : scene.objects)
    if (const std::string* known = knownName(object))
      for (Mesh& mesh : object.meshes) mesh.groups.push_back(std::exchange(mesh.object, *known));
}

}  // namespace coverbake::importer
