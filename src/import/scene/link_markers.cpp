#include "scene/link_markers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "scene/properties.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

Diagnostic looseEnd(const std::string& name) {
  return {"unpaired-link", fmt::format("{} has no other end, so it makes no link", excerpt(name)),
          "a link needs two markers of one kind, such as CB_Link_ladder_From and CB_Link_ladder_To"};
}

}  // namespace

void LinkMarkers::add(const PlacedObject& marker, std::vector<std::string> words, Vec3 feet,
                      std::vector<Diagnostic>& warnings) {
  const auto role = std::ranges::find_if(words, [](const std::string& word) {
    const std::string bare = lowered(word.substr(0, word.find_first_of("0123456789")));
    return bare == "from" || bare == "to";
  });
  if (role == words.end()) {
    warnings.push_back(looseEnd(marker.name));
    return;
  }
  const PropertyReader read(marker, warnings);
  Link link{.cost = read.linkCost().value_or(0), .oneWay = read.truth("one_way").value_or(false)};
  if (role != words.begin()) link.kind = lowered(fmt::to_string(fmt::join(words.begin(), role, "_")));
  (lowered(*role).starts_with("from") ? starts_ : goals_).push_back({marker.name, feet, link});
}

std::vector<Link> LinkMarkers::links(std::vector<Diagnostic>& warnings) {
  // The order of export must change nothing.
  for (std::vector<End>* ends : {&starts_, &goals_})
    std::ranges::sort(*ends, {}, [](const End& end) { return std::tuple(end.feet.x, end.feet.y, end.feet.z); });
  std::vector<std::tuple<float, End*, End*>> pairs;
  for (End& start : starts_)
    for (End& goal : goals_)
      if (start.link.kind == goal.link.kind) pairs.emplace_back(distance(start.feet, goal.feet), &start, &goal);
  std::ranges::sort(pairs);

  std::vector<Link> links;
  for (const auto& [length, start, goal] : pairs) {
    if (start->isPaired || goal->isPaired) continue;
    start->isPaired = goal->isPaired = true;
    links.push_back({start->feet, goal->feet, std::max(start->link.cost, goal->link.cost),
                     start->link.oneWay || goal->link.oneWay, start->link.kind});
  }
  for (const std::vector<End>* ends : {&starts_, &goals_})
    for (const End& end : *ends)
      if (!end.isPaired) warnings.push_back(looseEnd(end.name));
  return links;
}

}  // namespace coverbake::importer
