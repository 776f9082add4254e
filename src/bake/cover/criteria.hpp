// What counts as cover for one body: its measures and the settings, worked out once for each kind of cover.
#pragma once

#include <vector>

#include "core/body_metrics.hpp"
#include "coverbake/settings.hpp"

namespace coverbake::baker {

/// The baker searches a tile once for each kind.
enum class CoverKind : std::uint8_t {
  obstacle,  ///< Low and high cover, for a body that crouches or stands.
  terrain,   ///< Ground that rises ahead of a crouched body, as the rim of a crater does.
  prone,     ///< What is too low to crouch behind, for a body that lies down.
};

/// Those that the settings ask for, from the most useful to the least.
std::vector<CoverKind> coverKindsOf(const Settings& settings, const Body& body);

/// The kind of search that a baked point came from.
CoverKind coverKindOf(const Point& point);

/// How far outside its tile a build sees, in metres. That is past the end of its longest ray.
float buildReachOf(const Settings& settings, const Body& body);

/// Lengths are in metres.
struct Criteria : BodyMetrics {
  Criteria(const Settings& settings, const Body& body, CoverKind ofKind = CoverKind::obstacle);

  /// Drops every test of the cover but the share of the scan that it blocks.
  void judgeByShelterAlone(float share);

  /// Whether a scan that found this share blocked is enough.
  bool shelters(float share) const;
  /// Gives nothing for a height that the body's measures count as neither low nor high.
  std::optional<CoverType> typeAt(float coverHeight) const;

  CoverKind kind;
  Method method;
  bool keepsHidingPlaces;

  float top, bottom;  ///< The scan covers the hiding body between these heights.
  float midBody;      ///< Walls are looked for at this height.
  float lowLean;      ///< This is under the top of any cover, so a line that is open here is past its end.

  std::vector<float> overMuzzles;    ///< The heights at which to try to fire over cover, the best first.
  std::array<float, 4> slitHeights;  ///< One of these is open wherever a slit has room for one of those muzzles.
  std::vector<float> leans;          ///< The distances to try to lean, the best first.
  float cornerInset;                 ///< From the body's axis to the edge that it leans round.
  float closestStandoff;             ///< A body that is turned along its wall may stand this close to it.
  float spacing;                     ///< Between points along low cover.

  /// Cover must also pass the runtime's test from straight ahead, unless `min_shelter` is below its default.
  bool needsSilhouette = true;
  float minShelter;
  float minWidth;
  std::optional<std::array<float, 2>> lowCover;
};

}  // namespace coverbake::baker
