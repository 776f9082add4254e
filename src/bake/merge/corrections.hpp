// Designers' zones, points and overrides.
#pragma once

#include "tile_results.hpp"

namespace coverbake::baker {

/// The tags that the settings use and that are not built in, sorted.
std::vector<std::string> customTagsOf(const Settings& settings);

class Corrections {
 public:
  explicit Corrections(const Settings& settings);

  /// The manual points that a tile places, in the settings' order.
  std::vector<const ManualPoint*> manualIn(TileKey tile) const;
  std::vector<TileKey> tilesWithManualPoints() const;

  const std::vector<std::string>& customTags() const { return tagNames_.data().customTags; }

  /// Gives `forbidden` or `removed` if a correction takes the point away, and otherwise `none`.
  RejectReason reasonToReject(const PlacedPoint& placed) const;

  /// Applies tags, favour and overrides. `manual` is what the point was placed for, or null.
  void amend(Point& point, const ManualPoint* manual) const;

  /// Warns of each correction that is false or applies to nothing. With a `region`, only the first.
  void check(const TileGrid& tiles, const std::optional<Bounds>& region, std::vector<Diagnostic>& warnings) const;

 private:
  std::uint64_t bitsOf(const std::vector<std::string>& tags) const;

  const Settings& settings_;
  World tagNames_;
  std::multimap<TileKey, const ManualPoint*> manual_;
  std::multimap<PointId, const Override*> overrides_;
};

}  // namespace coverbake::baker
