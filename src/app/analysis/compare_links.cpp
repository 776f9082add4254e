// Pairs the links of two worlds.
#include <algorithm>
#include <map>

#include "analysis/compare.hpp"

namespace coverbake::app::inline analysis {
namespace {

bool isSame(const ListedLink& listedBefore, const ListedLink& listedAfter, float metres) {
  const auto bodyOf = [](const ListedLink& listed) { return listed.body != nullptr ? listed.body->name : ""; };
  const Link& a = *listedBefore.link;
  const Link& b = *listedAfter.link;
  return a.kind == b.kind && a.oneWay == b.oneWay && bodyOf(listedBefore) == bodyOf(listedAfter) &&
         std::max({distance(a.from, b.from), distance(a.to, b.to), distance(a.halfWidth, b.halfWidth),
                   std::abs(a.cost - b.cost)}) <= metres;
}

}  // namespace

LinkComparison compareLinks(const World& before, const World& after, const Tolerances& tolerances) {
  LinkComparison result;
  if (!hasLinks(before) || !hasLinks(after)) return result;
  std::multimap<float, ListedLink> unpaired;  // From west to east.
  for (const ListedLink& listed : listedLinks(after)) unpaired.emplace(listed.link->from.x, listed);
  for (const ListedLink& old : listedLinks(before)) {
    const auto end = unpaired.upper_bound(old.link->from.x + tolerances.metres);
    const auto twin = std::find_if(unpaired.lower_bound(old.link->from.x - tolerances.metres), end,
                                   [&](const auto& each) { return isSame(old, each.second, tolerances.metres); });
    if (twin == end)
      result.removed.push_back(old);
    else
      unpaired.erase(twin);
  }
  for (const auto& [x, listed] : unpaired) result.added.push_back(listed);
  return result;
}

}  // namespace coverbake::app::inline analysis
