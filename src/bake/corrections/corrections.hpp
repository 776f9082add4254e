// Designers' zones, points and overrides, where their objects have taken them.
#pragma once

#include <set>

#include "tile_results.hpp"

namespace coverbake::baker {

class TiledLevel;
struct Change;

/// The tags that the settings and the level's properties use and that are not built in, sorted. Throws a `Failure` if
/// there are too many.
std::vector<std::string> customTagsOf(const Settings& settings, const Level& level);

/// The overrides that apply to a tile's points, by the index of the point, and then in the settings' order.
using TileOverrides = std::multimap<std::size_t, const Override*>;

/// Two corrections that are nearer than this are about one place.
inline constexpr float kOnePlaceMetres = 0.1F;

/// Whether a designer put the point there. Otherwise it is a generated point that they pinned.
bool isPlaced(const ManualPoint& point);

class Corrections {
 public:
  /// Until `followAll` is called, each correction is where it was made.
  Corrections(const Settings& settings, const Level& level);

  /// Moves each anchored correction to where its object is now.
  void followAll(const TiledLevel& level);
  /// Does the same for one object that was edited, and adds the tiles whose corrections changed to `change`.
  void follow(const TiledLevel& level, NameId object, Change& change);

  /// The manual points that a tile places, in the settings' order. One that is near a border is placed by the tiles on
  /// both sides, since either may have the navmesh under it. Spacing then keeps one of them.
  std::vector<const ManualPoint*> manualIn(TileKey tile) const;
  std::vector<TileKey> tilesWithManualPoints() const;

  const Vector<String>& customTags() const { return tagNames_.data().customTags; }

  /// A pinned point keeps its id when its object moves. This gives another id to a point that has taken its old place.
  void reservePinnedIds(std::vector<PlacedPoint>& points) const;

  /// Finds the point that each override means. The tile and its neighbours must have been spaced.
  TileOverrides overridesIn(const TileResults& tile) const;

  /// Whether a zone forbids cover at a place.
  bool forbids(Vec3 feet) const;

  /// Gives `forbidden` or `removed` if a correction takes one of a tile's points away, and otherwise `none`.
  RejectReason reasonToReject(const TileResults& tile, std::size_t index, const TileOverrides& overrides) const;

  /// Gives a point the tags and the favour of what it stands behind.
  void inherit(Point& point, const TiledLevel& level) const;

  /// Applies tags, favour and overrides to the copy of one of a tile's points.
  void amend(Point& point, TileKey tile, std::size_t index, const TileOverrides& overrides) const;

  /// Warns of each correction that is false or has lost its object. Without a `region`, it also warns of each that
  /// applies to nothing.
  void check(const TileGrid& tiles, const std::optional<Bounds>& region, std::vector<Diagnostic>& warnings) const;

 private:
  void moveWith(const TiledLevel& level, NameId object, Change& change);
  void index();
  const PlacedPoint* targetOf(const Override& change, const TileResults& tile, std::uint8_t body) const;
  bool isPlacedByHand(const TileResults& tile, std::size_t index) const;
  std::vector<TileKey> tilesThatPlace(const std::string& body, Vec3 position) const;
  std::uint64_t bitsOf(const std::vector<std::string>& tags) const;
  void checkAnchors(std::vector<Diagnostic>& warnings) const;
  void checkManualPoints(const TileGrid& tiles, std::vector<Diagnostic>& warnings) const;
  void checkRepeatedPins(std::vector<Diagnostic>& warnings) const;
  void checkRivalOverrides(const TileGrid& tiles, std::vector<Diagnostic>& warnings) const;
  void checkUnused(const TileGrid& tiles, std::vector<Diagnostic>& warnings) const;

  const Settings& settings_;
  World tagNames_;
  std::vector<ManualPoint> points_;  ///< These two are the settings' own, moved with their objects.
  std::vector<Override> overrides_;
  std::set<NameId> lostObjects_;
  std::set<const Anchor*> unsureAnchors_;  ///< Their objects have changed too much to tell which way round they are.
  std::set<const Anchor*> spunAnchors_;    ///< Their objects are round, and have turned.

  std::multimap<TileKey, const ManualPoint*> manual_;
  std::multimap<PointId, const ManualPoint*> pins_;  ///< Where several pin one point, the last is placed.
  std::set<PointId> anchoredIds_;
  std::multimap<PointId, const Override*> overridesById_;
  std::multimap<TileKey, const Override*> overridesByPlace_;
};

}  // namespace coverbake::baker
