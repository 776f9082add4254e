// A link is placed with two markers, CB_Link_<kind>_From and CB_Link_<kind>_To.
#pragma once

#include "scene/scene.hpp"

namespace coverbake::importer {

class LinkMarkers {
 public:
  /// `words` are those of the marker's name after "link", and `feet` is where it stands.
  void add(const PlacedObject& marker, std::vector<std::string> words, Vec3 feet, std::vector<Diagnostic>& warnings);

  /// Pairs the ends of each kind, the nearest first, so that a pair can be copied. An end left over gets a warning.
  std::vector<Link> links(std::vector<Diagnostic>& warnings);

 private:
  struct End {
    std::string name;
    Vec3 feet;
    Link link;  ///< It has the kind, and what the marker's properties say.
    bool isPaired = false;
  };

  std::vector<End> starts_, goals_;
};

}  // namespace coverbake::importer
