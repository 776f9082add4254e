// Turns what a designer asks of a baked point into corrections that are anchored to its object.
#pragma once

#include <string>

#include "files/corrections_file.hpp"
#include "files/level_input.hpp"

namespace coverbake::app::inline analysis {

/// What a designer can have a mesh taken for: each class of surface, then "see_through", "nothing" and "guess".
std::vector<std::string> readingsOf(const Settings& settings);

/// Each request adds to the file, and returns a sentence that says what it did. A request that makes no sense throws
/// a `Failure`.
class Corrector {
 public:
  /// `world` is the bake of `source`, whose settings include the file's corrections. All three must outlive this.
  Corrector(const LoadedLevel& source, const World& world, CorrectionsFile& file);

  std::string remove(std::string_view id);
  std::string pin(std::string_view id);
  /// `request` is "ID=WORD".
  std::string tag(std::string_view request);
  /// Puts a new point near a place. An empty name means the first body.
  std::string place(Vec3 near, const std::string& body);
  /// Overrules the guess for the meshes whose names match. `what` is one of `readingsOf`.
  std::string takeFor(const std::string& what, const std::string& object, const std::string& material);

 private:
  std::string makeRoomFor(const ManualPoint& placed, std::uint8_t body);
  const Point& find(std::string_view id) const;
  std::optional<Anchor> anchorOf(const World& world, const Point& point) const;
  ManualPoint pinOf(const World& world, const Point& point) const;
  Override overrideOf(const Point& point) const;

  const Level& level_;
  Settings settings_;  ///< It gains each new correction, so that they can be validated together.
  const World& world_;
  CorrectionsFile& file_;
};

}  // namespace coverbake::app::inline analysis
