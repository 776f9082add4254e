// The warnings about corrections that an edit of the level has broken.
#include "bake/turned_box.hpp"
#include "corrections/corrections.hpp"
#include "report/wording.hpp"

namespace coverbake::baker {
namespace {

/// Names a correction as `points[2]`, or by its marker's name.
std::string label(std::string_view list, std::ptrdiff_t index, const std::string& name) {
  return name.empty() ? fmt::format("{}[{}]", list, index) : fmt::format("'{}'", name);
}

}  // namespace

void Corrections::check(const TileGrid& tiles, const std::optional<Bounds>& region,
                        std::vector<Diagnostic>& warnings) const {
  checkAnchors(warnings);
  checkManualPoints(tiles, warnings);
  if (!region) checkUnused(tiles, warnings);
}

void Corrections::checkAnchors(std::vector<Diagnostic>& warnings) const {
  const auto checkEach = [&](std::string_view list, const auto& corrections) {
    for (const auto& each : corrections) {
      if (!each.anchor || !lostObjects_.contains(nameId(each.anchor->object))) continue;
      warnings.push_back(
          {"lost-anchor",
           fmt::format("{} is anchored to '{}', which the level no longer has, so it stays at {}",
                       label(list, &each - corrections.data(), {}), each.anchor->object,
                       placeText(std::optional<Vec3>(each.position).value_or(Vec3{}))),
           "if the object was renamed, give the anchor its new name; if it was deleted, delete the correction"});
    }
  };
  checkEach("points", points_);
  checkEach("overrides", overrides_);
}

void Corrections::checkManualPoints(const TileGrid& tiles, std::vector<Diagnostic>& warnings) const {
  for (const auto& [key, tile] : tiles) {
    const std::vector<const ManualPoint*> manual = manualIn(key);
    for (std::size_t i = 0; i < std::min(manual.size(), tile.outcomes.size()); ++i) {
      const RejectReason fault = tile.built.points[i].reason;
      if (!tile.keeps(i) || fault == RejectReason::none) continue;
      warnings.push_back({"poor-manual-point",
                          fmt::format("the point {} at {} is kept, but {}",
                                      label("points", manual[i] - points_.data(), manual[i]->name),
                                      placeText(manual[i]->position), infoOf(fault).failed),
                          "move it, turn it or delete it"});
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
                        fmt::format("the zone {} from {} to {} has no cover to apply to",
                                    label("zones", &zone - settings_.zones.data(), zone.name),
                                    placeText(zone.bounds.min), placeText(zone.bounds.max)),
                        "a zone applies to the points whose feet are in it, so let it reach below the floor"});
  }
  for (const Override& change : overrides_) {
    if (usedOverrides.contains(&change) || (change.anchor && lostObjects_.contains(nameId(change.anchor->object))))
      continue;
    const std::string name = label("overrides", &change - overrides_.data(), {});
    if (change.position)
      warnings.push_back({"stale-override", fmt::format("{} finds no point at {}", name, placeText(*change.position)),
                          "delete it, or make the correction again"});
    else
      warnings.push_back({"stale-override",
                          fmt::format("{} names the point {}, which no longer exists", name, toString(change.id)),
                          "delete it, or give it the id of the point that is there now"});
  }
}

}  // namespace coverbake::baker
