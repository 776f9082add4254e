#include "merge/corrections.hpp"

#include <set>

#include "core/bodies.hpp"
#include "report/wording.hpp"

namespace coverbake::baker {
namespace {

template <class Map>
auto valuesAt(const Map& map, const typename Map::key_type& key) {
  std::vector<typename Map::mapped_type> values;
  const auto [first, last] = map.equal_range(key);
  for (auto entry = first; entry != last; ++entry) values.push_back(entry->second);
  return values;
}

/// `points[2]`, or the marker's name.
std::string label(std::string_view list, std::ptrdiff_t index, const std::string& name) {
  return name.empty() ? fmt::format("{}[{}]", list, index) : fmt::format("'{}'", name);
}

}  // namespace

std::vector<std::string> customTagsOf(const Settings& settings) {
  std::set<std::string> tags;
  const auto gather = [&](const auto& corrections) {
    for (const auto& correction : corrections) tags.insert(correction.tags.begin(), correction.tags.end());
  };
  gather(settings.zones);
  gather(settings.points);
  gather(settings.overrides);
  std::erase_if(tags, [builtIn = World()](const std::string& tag) { return builtIn.tag(tag) != 0; });
  return {tags.begin(), tags.end()};
}

Corrections::Corrections(const Settings& settings)
    : settings_(settings), tagNames_(std::make_shared<WorldData>(WorldData{.customTags = customTagsOf(settings)})) {
  for (const ManualPoint& point : settings.points)
    manual_.emplace(TileKey{findBody(settings.bodies, point.body).value_or(0), tileAt(point.position)}, &point);
  for (const Override& change : settings.overrides) overrides_.emplace(change.id, &change);
}

std::vector<const ManualPoint*> Corrections::manualIn(TileKey tile) const { return valuesAt(manual_, tile); }

std::vector<TileKey> Corrections::tilesWithManualPoints() const {
  std::vector<TileKey> tiles;
  for (const auto& entry : manual_) tiles.push_back(entry.first);
  return tiles;
}

std::uint64_t Corrections::bitsOf(const std::vector<std::string>& tags) const {
  std::uint64_t bits = 0;
  for (const std::string& tag : tags) bits |= tagNames_.tag(tag);
  return bits;
}

RejectReason Corrections::reasonToReject(const PlacedPoint& placed) const {
  const auto forbids = [&](const Zone& zone) { return zone.forbid && zone.bounds.contains(placed.point.position); };
  if (placed.rank != Rank::manual && std::ranges::any_of(settings_.zones, forbids)) return RejectReason::forbidden;
  return std::ranges::any_of(valuesAt(overrides_, placed.point.id), &Override::remove) ? RejectReason::removed
                                                                                       : RejectReason::none;
}

void Corrections::amend(Point& point, const ManualPoint* manual) const {
  if (manual != nullptr) point.tags |= bitsOf(manual->tags);
  for (const Zone& zone : settings_.zones) {
    if (!zone.bounds.contains(point.position)) continue;
    point.tags |= bitsOf(zone.tags);
    point.favour += zone.favour;
  }
  for (const Override* change : valuesAt(overrides_, point.id)) {
    if (change->surface) {
      const Surface& surface = *findSurface(*change->surface, settings_);
      point.surface = nameId(surface.name);
      point.protection = rounded(protectionOf(surface, point.thickness), kHundredths);
    }
    point.type = change->type.value_or(point.type);
    point.protection = change->protection.value_or(point.protection);
    point.favour = change->favour.value_or(point.favour);
    point.tags |= bitsOf(change->tags);
  }
}

void Corrections::check(const TileGrid& tiles, const std::optional<Bounds>& region,
                        std::vector<Diagnostic>& warnings) const {
  std::set<PointId> overridden;
  std::vector<bool> zoneUsed(settings_.zones.size());
  for (const auto& [key, tile] : tiles) {
    const std::vector<const ManualPoint*> manual = manualIn(key);
    for (std::size_t i = 0; i < tile.outcomes.size(); ++i) {
      const PlacedPoint& placed = tile.built.points[i];
      const RejectReason outcome = tile.outcomes[i].reason;
      if (i < manual.size() && outcome == RejectReason::none && placed.reason != RejectReason::none)
        warnings.push_back({"poor-manual-point",
                            fmt::format("the point {} at {} is kept, but {}",
                                        label("points", manual[i] - settings_.points.data(), manual[i]->name),
                                        placeText(manual[i]->position), infoOf(placed.reason).failed),
                            "move it, turn it or delete it"});
      if (outcome != RejectReason::none && outcome != RejectReason::forbidden && outcome != RejectReason::removed)
        continue;
      if (overrides_.contains(placed.point.id)) overridden.insert(placed.point.id);
      for (std::size_t zone = 0; zone < zoneUsed.size(); ++zone)
        if (settings_.zones[zone].bounds.contains(placed.point.position)) zoneUsed[zone] = true;
    }
  }
  if (region) return;

  for (const Zone& zone : settings_.zones) {
    const std::ptrdiff_t index = &zone - settings_.zones.data();
    if (zoneUsed[index]) continue;
    warnings.push_back(
        {"empty-zone",
         fmt::format("the zone {} from {} to {} has no cover to apply to", label("zones", index, zone.name),
                     placeText(zone.bounds.min), placeText(zone.bounds.max)),
         "a zone applies to the points whose feet are in it, so let it reach below the floor"});
  }
  for (const Override& change : settings_.overrides) {
    if (overridden.contains(change.id)) continue;
    warnings.push_back({"stale-override",
                        fmt::format("overrides[{}] names the point {}, which no longer exists",
                                    &change - settings_.overrides.data(), toString(change.id)),
                        "delete it, or give it the id of the point that is there now"});
  }
}

}  // namespace coverbake::baker
