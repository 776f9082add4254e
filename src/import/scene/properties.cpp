// An object's own properties, which take the same keys as a rule.
#include <fmt/core.h>

#include "classify/rules.hpp"
#include "scene/steps.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

class PropertyReader {
 public:
  PropertyReader(const PlacedObject& object, std::vector<Diagnostic>& warnings)
      : object_(object), warnings_(warnings) {}

  /// An empty text counts as no property, since editors leave those behind.
  const std::string* text(std::string_view name) const {
    const auto found = object_.properties.find(name);
    return found == object_.properties.end() || found->second.empty() ? nullptr : &found->second;
  }

  std::optional<float> health() const {
    const std::string* value = text("health");
    if (value == nullptr) return std::nullopt;
    if (const std::optional<float> health = parseNumber(*value); health > 0.F) return health;
    warn("health", "so it is taken to be indestructible",
         "give it a number above 0, such as 1000 or 2.5, or remove the property");
    return std::nullopt;
  }

  std::optional<float> favour() const {
    const std::string_view name = text("favour") != nullptr ? "favour" : "favor";
    if (text(name) == nullptr) return std::nullopt;
    if (const auto favour = parseNumber(*text(name)); favour && std::abs(*favour) <= kMostFavour) return favour;
    warn(name, "which is ignored", "give it a number, such as 0.25");
    return std::nullopt;
  }

  std::optional<bool> truth(std::string_view name) const {
    if (text(name) == nullptr) return std::nullopt;
    const std::string value = lowered(*text(name));
    if (value == "true" || value == "yes" || parseNumber(value) == 1.F) return true;
    if (value == "false" || value == "no" || parseNumber(value) == 0.F) return false;
    warn(name, "which is ignored", "give it true or false, or 1 or 0");
    return std::nullopt;
  }

  std::optional<std::string> surface(const Settings& settings) const {
    const std::string* value = text("surface");
    if (value == nullptr) return std::nullopt;
    if (findSurface(*value, settings) == nullptr)
      warn("surface", "which is not defined, and is ignored",
           fmt::format(R"(use one of {}; or define it under "surfaces")", surfaceNames(settings)));
    return *value;
  }

 private:
  void warn(std::string_view name, std::string_view outcome, std::string help) const {
    warnings_.push_back(
        {"bad-property",
         fmt::format("{} has the {} {}, {}", excerpt(object_.name), name, excerpt(*text(name)), outcome),
         std::move(help)});
  }

  const PlacedObject& object_;
  std::vector<Diagnostic>& warnings_;
};

}  // namespace

std::vector<std::string> tagsOf(const PlacedObject& object) {
  const auto tags = object.properties.find("tags");
  return tags == object.properties.end() ? std::vector<std::string>() : split(tags->second, " ,;[]\"");
}

std::optional<float> favourOf(const PlacedObject& object, std::vector<Diagnostic>& warnings) {
  return PropertyReader(object, warnings).favour();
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
                                         .tags = tagsOf(object),
                                         .favour = read.favour(),
                                         .blocks = read.truth("blocks"),
                                         .hides = read.truth("hides")});
    for (Diagnostic& warning : warnings) object.warnings.push_back(std::make_shared<Diagnostic>(std::move(warning)));

    for (Mesh& mesh : object.meshes) {
      mesh.health = health;
      mesh.properties = rule;
      for (auto above = object.parent; above; above = scene.objects[*above].parent)
        if (scene.objects[*above].isGroup) mesh.groups.push_back(scene.objects[*above].name);
    }
  }
}

}  // namespace coverbake::importer
