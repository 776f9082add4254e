// Marker objects: a designer's corrections, made in any 3D editor. docs/levels.md lists their names.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "import/text.hpp"
#include "scene/names.hpp"

namespace coverbake::importer {
namespace {

constexpr std::string_view kPrefix = "cb_";
constexpr float kDefaultFavour = 0.25F;
constexpr float kSheetDepth = 0.5F;  // Metres above and below a zone that is drawn as a flat sheet.
constexpr float kFloorSlack = 0.1F;  // Metres below a box that rests on the floor, so that feet are inside it.

/// The words of `text`, between any of `separators`.
std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> words;
  for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string_view::npos;) {
    words.emplace_back(text.substr(at, text.find_first_of(separators, at) - at));
    at += words.back().size();
  }
  return words;
}

std::string property(const PlacedObject& marker, std::string_view name) {
  const auto found = marker.properties.find(name);
  return found == marker.properties.end() ? std::string() : found->second;
}

/// From text such as "sniper, roof", or from a JSON list.
std::vector<std::string> tagsOf(const PlacedObject& marker) { return split(property(marker, "tags"), " ,;[]\""); }

ManualPoint toPoint(const PlacedObject& marker) {
  Vec3 feet = middle(marker.bounds);
  if (!marker.meshes.empty()) feet.y = marker.bounds.min.y;
  return {marker.name, feet, {}, property(marker, "body"), tagsOf(marker)};
}

Zone toZone(const PlacedObject& marker, std::string_view kind, std::vector<Diagnostic>& warnings) {
  Zone zone{marker.name, marker.bounds, kind == "forbid", tagsOf(marker)};
  const bool isSheet = zone.bounds.max.y - zone.bounds.min.y < kFloorSlack;
  zone.bounds.min.y -= isSheet ? kSheetDepth : kFloorSlack;
  if (isSheet) zone.bounds.max.y += kSheetDepth;

  if (kind == "tag") {
    const std::string_view named = std::string_view(marker.name).substr(kPrefix.size() + kind.size());
    const std::vector<std::string> words = split(named.substr(0, named.find('.')), "_ -");
    if (!words.empty()) zone.tags.push_back(fmt::to_string(fmt::join(words, "_")));
  }
  if (kind.starts_with("favo")) zone.favour = kDefaultFavour;
  const std::string favour = property(marker, marker.properties.contains("favour") ? "favour" : "favor");
  if (const std::optional<float> number = parseNumber(trimmed(favour)))
    zone.favour = *number;
  else if (!favour.empty())
    warnings.push_back({"bad-property",
                        fmt::format("{} has the favour {}, which is ignored", excerpt(marker.name), excerpt(favour)),
                        "give it a number, such as 0.25"});
  return zone;
}

auto order(const std::string& name, Vec3 at) { return std::tuple(name, at.x, at.y, at.z); }

}  // namespace

void readMarkers(std::span<PlacedObject> objects, ImportedLevel& imported) {
  constexpr std::array<std::string_view, 5> kKinds{"point", "forbid", "tag", "favour", "favor"};
  std::vector<std::string> names;
  for (PlacedObject& object : objects) {
    const std::string name = lowered(object.name);
    if (!name.starts_with(kPrefix)) continue;
    std::string kind = name.substr(kPrefix.size());
    kind.resize(std::min(kind.find_first_not_of("abcdefghijklmnopqrstuvwxyz"), kind.size()));
    if (std::ranges::count(kKinds, kind) == 0) {
      imported.warnings.push_back(
          {"unknown-marker",
           fmt::format("{} starts like a marker but is not one, so it is an ordinary object", excerpt(object.name)),
           "markers start with CB_Point, CB_Forbid, CB_Tag or CB_Favour"});
      continue;
    }
    if (kind == "point")
      imported.points.push_back(toPoint(object));
    else
      imported.zones.push_back(toZone(object, kind, imported.warnings));
    names.push_back(object.name);
    object.meshes.clear();
  }
  // So that the order of export changes nothing.
  std::ranges::sort(imported.points, {}, [](const ManualPoint& point) { return order(point.name, point.position); });
  std::ranges::sort(imported.zones, {}, [](const Zone& zone) { return order(zone.name, zone.bounds.min); });
  note(imported.notes, "markers", std::move(names));
}

}  // namespace coverbake::importer
