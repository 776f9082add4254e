// The warnings about corrections that an edit of the level has broken, or that contradict each other.
#include <fmt/format.h>

#include "bake/turned_box.hpp"
#include "corrections/corrections.hpp"
#include "report/wording.hpp"

namespace coverbake::baker {
namespace {

/// An id finds a correction's line in its file.
std::string idText(PointId id) { return id == PointId::none ? "" : fmt::format(" (id {})", toString(id)); }

std::string describe(const ManualPoint& point) {
  if (!point.name.empty()) return fmt::format("the point '{}' at {}", point.name, placeText(point.position));
  return fmt::format("the {} point at {}{}", isPlaced(point) ? "placed" : "pinned", placeText(point.position),
                     idText(point.id));
}

std::string describe(const Override& change) {
  const std::string what = change.remove         ? "the removal of"
                           : change.tags.empty() ? "the change to"
                                                 : fmt::format("the tag '{}' on", fmt::join(change.tags, "', '"));
  return fmt::format("{} the point{}{}", what, change.position ? " at " + placeText(*change.position) : "",
                     idText(change.id));
}

/// Whether two overrides were made for different points, while their object was in the same place.
bool wereMadeApart(const Override& a, const Override& b) {
  return a.id != b.id && a.anchor && b.anchor && a.anchor->box.center == b.anchor->box.center &&
         a.anchor->box.size == b.anchor->box.size && a.anchor->landmark == b.anchor->landmark &&
         distance(a.position.value_or(Vec3{}), b.position.value_or(Vec3{})) > kOnePlaceMetres;
}

/// A designer who removes a point and then places one there means to keep the second, so that is no contradiction.
bool contradicts(const Override& change, const ManualPoint& point) {
  if (!change.remove || point.id == PointId::none) return false;
  return !change.position ||
         (!isPlaced(point) && (change.id == point.id || distance(*change.position, point.position) < kOnePlaceMetres));
}

}  // namespace

void Corrections::check(const TileGrid& tiles, const std::optional<Bounds>& region,
                        std::vector<Diagnostic>& warnings) const {
  checkAnchors(warnings);
  checkManualPoints(tiles, warnings);
  checkRepeatedPins(warnings);
  checkRivalOverrides(tiles, warnings);
  if (!region) checkUnused(tiles, warnings);
}

void Corrections::checkAnchors(std::vector<Diagnostic>& warnings) const {
  const auto checkEach = [&](const auto& corrections) {
    for (const auto& each : corrections) {
      if (!each.anchor) continue;
      const std::string& object = each.anchor->object;
      if (lostObjects_.contains(nameId(object)))
        warnings.push_back(
            {"lost-anchor",
             fmt::format("{} is anchored to '{}', which the level no longer has, so it stays there", describe(each),
                         object),
             "if the object was renamed, give the anchor its new name; if it was deleted, delete the correction"});
      else if (unsureAnchors_.contains(&*each.anchor))
        warnings.push_back(
            {"unsure-anchor",
             fmt::format("{} may be at the wrong end of '{}', which has changed too much to tell which way round it is",
                         describe(each), object),
             "look at it; then delete the correction, and make it again where it belongs"});
    }
  };
  checkEach(points_);
  checkEach(overrides_);
}

void Corrections::checkManualPoints(const TileGrid& tiles, std::vector<Diagnostic>& warnings) const {
  for (const auto& [key, tile] : tiles) {
    const std::vector<const ManualPoint*> manual = manualIn(key);
    for (std::size_t i = 0; i < std::min(manual.size(), tile.outcomes.size()); ++i) {
      const RejectReason fault = tile.built.points[i].reason;
      if (!tile.keeps(i) || fault == RejectReason::none) continue;
      warnings.push_back({"poor-manual-point",
                          fmt::format("{} is kept, but {}", describe(*manual[i]), infoOf(fault).failed),
                          "move it, turn it or delete it"});
    }
  }
}

void Corrections::checkRepeatedPins(std::vector<Diagnostic>& warnings) const {
  for (const auto& [id, pin] : pins_) {
    const ManualPoint& last = *std::prev(pins_.upper_bound(id))->second;
    if (distance(pin->position, last.position) > kOnePlaceMetres)
      warnings.push_back({"conflicting-corrections",
                          fmt::format("{} is left out, since a later correction pins the same point at {}",
                                      describe(*pin), placeText(last.position)),
                          "delete one of the two"});
  }
}

void Corrections::checkRivalOverrides(const TileGrid& tiles, std::vector<Diagnostic>& warnings) const {
  for (const auto& [key, tile] : tiles) {
    if (overrides_.empty() || tile.outcomes.empty()) continue;
    const std::vector<const ManualPoint*> manual = manualIn(key);
    const TileOverrides overrides = overridesIn(tile);
    for (const auto& [point, change] : overrides) {
      if (tile.spaced[point]) continue;
      if (point < manual.size() && contradicts(*change, *manual[point]))
        warnings.push_back({"conflicting-corrections",
                            fmt::format("another correction removes {}, and it is {}", describe(*manual[point]),
                                        tile.keeps(point) ? "kept" : "left out"),
                            "delete the pin or the removal"});
      if (const Override& first = *overrides.lower_bound(point)->second; wereMadeApart(first, *change))
        warnings.push_back(
            {"conflicting-corrections",
             fmt::format("{} and {} were made for two points, which are now one", describe(first), describe(*change)),
             "delete one of them, and make it again where it belongs"});
    }
  }
}

void Corrections::checkUnused(const TileGrid& tiles, std::vector<Diagnostic>& warnings) const {
  std::set<const Override*> usedOverrides;
  std::set<const Zone*> usedZones;
  for (const auto& [key, tile] : tiles) {
    const auto reachedCorrections = [&outcomes = tile.outcomes](std::size_t point) {
      const RejectReason reason = outcomes[point].reason;
      return reason == RejectReason::none || reason == RejectReason::forbidden || reason == RejectReason::removed;
    };
    for (const auto& [point, change] : overridesIn(tile))
      if (reachedCorrections(point)) usedOverrides.insert(change);
    for (const Zone& zone : settings_.zones)
      for (std::size_t i = 0; i < tile.outcomes.size() && !usedZones.contains(&zone); ++i)
        if (reachedCorrections(i) && containsTurned(zone.bounds, zone.yaw, tile.built.points[i].point.position))
          usedZones.insert(&zone);
  }

  for (const Zone& zone : settings_.zones) {
    if (usedZones.contains(&zone) || zone.cost != 1 || !zone.walkable) continue;
    warnings.push_back({"empty-zone",
                        fmt::format("the zone {}from {} to {} has no cover to apply to",
                                    zone.name.empty() ? "" : fmt::format("'{}' ", zone.name),
                                    placeText(zone.bounds.min), placeText(zone.bounds.max)),
                        "a zone applies to the points whose feet are in it, so let it reach below the floor"});
  }
  for (const Override& change : overrides_) {
    if (usedOverrides.contains(&change) || (change.anchor && lostObjects_.contains(nameId(change.anchor->object))))
      continue;
    warnings.push_back({"stale-override", describe(change) + " finds no such point",
                        change.position ? "delete it, or make the correction again"
                                        : "delete it, or give it the id of the point that is there now"});
  }
}

}  // namespace coverbake::baker
