// Reads an object's own properties. One that cannot be understood gets a warning, and counts as absent.
#pragma once

#include "scene/scene.hpp"

namespace coverbake::importer {

class PropertyReader {
 public:
  PropertyReader(const PlacedObject& object, std::vector<Diagnostic>& warnings)
      : object_(object), warnings_(warnings) {}

  std::optional<float> health() const;
  std::optional<float> favour() const;
  std::optional<float> groundCost() const;
  std::optional<float> linkCost() const;
  std::optional<bool> truth(std::string_view name) const;

  /// A surface that `settings` do not define is given all the same.
  std::optional<std::string> surface(const Settings& settings) const;

  /// The words of `tags`, which may be text such as "sniper, roof" or a list.
  std::vector<std::string> tags() const;

 private:
  const std::string* text(std::string_view name) const;
  std::optional<float> number(std::string_view name, float least, float most, std::string help) const;
  void warn(std::string_view name, std::string_view outcome, std::string help) const;

  const PlacedObject& object_;
  std::vector<Diagnostic>& warnings_;
};

}  // namespace coverbake::importer
