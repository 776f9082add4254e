// Questions about the shape of one tile's navmesh, in the tile's own coordinates.
#pragma once

#include <optional>
#include <span>

#include "core/world_data.hpp"

namespace coverbake::baker {

/// A polygon's corners in metres.
class Outline {
 public:
  Outline(const NavTile& nav, const NavPolygon& polygon) : size_(polygon.cornerCount()) {
    for (std::size_t i = 0; i < size_; ++i) corners_[i] = nav.vertex(polygon.corners[i]);
  }

  std::span<const Vec3> corners() const { return {corners_.data(), size_}; }
  /// The side that starts at a corner.
  std::pair<Vec3, Vec3> side(std::size_t corner) const { return {corners_[corner], corners_[(corner + 1) % size_]}; }
  /// Square metres, as seen from above.
  float area() const;

 private:
  std::array<Vec3, NavPolygon::kMaxCorners> corners_;
  std::size_t size_;
};

struct NearPolygon {
  std::uint16_t polygon = NavPolygon::kNone;
  float gap = kInfinity;   ///< Metres, as seen from above.
  float cost = kInfinity;  ///< What the choice among polygons made least.
};

/// Finds the polygons that a body can stand on: all but those under diggable ground.
class PolygonFinder {
 public:
  explicit PolygonFinder(const NavTile& nav);

  /// The nearest within `across` metres to the side, and `rise` above or below.
  NearPolygon nearest(Vec3 p, float across, float rise) const;

  /// The one that a seed or the end of a link snaps to, which is the one that the runtime would choose.
  NearPolygon snap(Vec3 p, const Body& body) const;

  /// The height of a polygon's surface over a place that is on it, as seen from above.
  float heightAt(const NavPolygon& polygon, const Outline& outline, Vec3 onPolygon) const;

 private:
  /// `costOf` takes the offset from `p` to the nearest spot of a polygon within `spread`, and may give nothing.
  template <class CostOf>
  NearPolygon cheapest(Vec3 p, Vec3 spread, const CostOf& costOf) const;

  const NavTile& nav_;
  std::vector<Bounds> bounds_;
};

}  // namespace coverbake::baker
