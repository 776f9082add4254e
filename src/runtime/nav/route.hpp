// From a trail to the corners that an NPC follows, with the doors, links and digs among them.
#pragma once

#include "nav/trail.hpp"

namespace coverbake::runtime {

/// What a `Path` points at.
class Route {
 public:
  void clear();
  void follow(const Trail& trail, CellMap& cells, const Body& body);

  std::span<const Vec3> corners() const { return corners_; }
  std::span<const Crossing> crossings() const { return crossings_; }

 private:
  /// A place on the ground along the way.
  struct Sample {
    Vec3 position;
    const NavPolygon* ahead = nullptr;
    bool keep = false;
  };

  void sampleGround(std::span<const Waypoint> walk, CellMap& cells);
  void levelSpikes(const Body& body);
  void keepSlopeChanges(std::size_t first, std::size_t last);
  void addKeptSamples();
  void addCorner(Vec3 corner);
  void addCrossing(Crossing::Kind kind, NameId object, Vec3 exit);

  Vector<Sample> samples_;
  Vector<Vec3> corners_;
  Vector<Crossing> crossings_;
};

}  // namespace coverbake::runtime
