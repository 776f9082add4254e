// Pairs the cover lines of two worlds, and then their fields.
#include <algorithm>
#include <map>
#include <tuple>

#include "analysis/compare.hpp"
#include "core/geometry.hpp"
#include "files/baked_json.hpp"

namespace coverbake::app::inline analysis {
namespace {

/// The place on a line that is nearest to another place.
struct Nearest {
  float metres = kInfinity;
  float height = 0;  ///< Of the cover there.
  Vec3 way;          ///< The line's direction there.
};

Nearest nearestOn(const Line& line, Vec3 place) {
  Nearest nearest;
  const std::size_t count = line.vertices.size();
  for (std::size_t i = 0; i + (line.closed ? 0 : 1) < count; ++i) {
    const std::size_t next = (i + 1) % count;
    const float t = nearestFraction(line.vertices[i], line.vertices[next], place);
    const float metres = distance(mix(line.vertices[i], line.vertices[next], t), place);
    if (metres < nearest.metres)
      nearest = {metres, std::lerp(line.heights[i], line.heights[next], t), line.vertices[next] - line.vertices[i]};
  }
  return nearest;
}

/// The greatest distance and difference of height from a vertex of either line to the other line. It does not depend
/// on how many vertices each has.
std::pair<float, float> greatestGaps(const Line& a, const Line& b) {
  std::pair<float, float> gaps;
  for (const auto& [from, to] : {std::pair{&a, &b}, {&b, &a}}) {
    for (std::size_t i = 0; i < from->vertices.size(); ++i) {
      const Nearest nearest = nearestOn(*to, from->vertices[i]);
      gaps = {std::max(gaps.first, nearest.metres), std::max(gaps.second, std::abs(nearest.height - from->heights[i]))};
    }
  }
  return gaps;
}

std::vector<std::string_view> differences(const Line& a, const Line& b, const Tolerances& tolerances) {
  const auto [metres, height] = greatestGaps(a, b);
  const auto sameEnd = [](const LineEnd& x, const LineEnd& y) {
    return x.kind == y.kind && (x.next == LineId::none) == (y.next == LineId::none);
  };
  std::vector<std::string_view> fields;
  if (metres > tolerances.metres) fields.emplace_back("vertices");
  if (a.type != b.type) fields.emplace_back("type");
  if (height > tolerances.metres) fields.emplace_back("heights");
  if (a.closed != b.closed) fields.emplace_back("closed");
  if (!std::ranges::equal(a.ends, b.ends, sameEnd)) fields.emplace_back("ends");
  return fields;
}

Bounds boundsOf(const Line& line) {
  Bounds bounds;
  for (const Vec3 vertex : line.vertices) bounds.add(vertex);
  return bounds;
}

/// Says whether the middle of a segment of one line is near the other, which runs the same way there.
bool runsAlong(const Line& a, const Line& b, float reach) {
  constexpr float kSameWay = 0.7F;  // The cosine of 45 degrees.
  for (std::size_t i = 1; i < a.vertices.size(); ++i) {
    const Nearest nearest = nearestOn(b, mix(a.vertices[i - 1], a.vertices[i], 0.5F));
    if (nearest.metres <= reach &&
        dot(normalized(nearest.way), normalized(a.vertices[i] - a.vertices[i - 1])) > kSameWay)
      return true;
  }
  return false;
}

using Lines = std::vector<const Line*>;

/// Pairs lines by id, and the rest by place, closest first. It takes those that it pairs out of the two lists.
std::vector<LineChange> takePairs(const World& before, Lines& old, const World& after, Lines& now, float reach) {
  std::vector<LineChange> pairs;
  const auto sameBody = [&](const Line& a, const Line& b) {
    return before.bodies()[a.body].name == after.bodies()[b.body].name;
  };
  const auto take = [&](std::size_t i, std::size_t j) {
    if (old[i] != nullptr && now[j] != nullptr)
      pairs.push_back({std::exchange(old[i], nullptr), std::exchange(now[j], nullptr)});
  };
  std::map<LineId, std::size_t> byId;
  for (std::size_t j = 0; j < now.size(); ++j) byId.emplace(now[j]->id, j);
  for (std::size_t i = 0; i < old.size(); ++i)
    if (auto found = byId.extract(old[i]->id); found && sameBody(*old[i], *now[found.mapped()]))
      take(i, found.mapped());
  std::erase(old, nullptr);
  std::erase(now, nullptr);

  std::vector<Bounds> reaches;
  for (const Line* line : now) reaches.push_back(boundsOf(*line).grown(reach));
  std::vector<std::tuple<float, std::size_t, std::size_t>> close;
  for (std::size_t i = 0; i < old.size(); ++i) {
    const Bounds bounds = boundsOf(*old[i]);
    for (std::size_t j = 0; j < now.size(); ++j)
      if (bounds.overlaps(reaches[j]) && sameBody(*old[i], *now[j]) &&
          (runsAlong(*old[i], *now[j], reach) || runsAlong(*now[j], *old[i], reach)))
        close.emplace_back(greatestGaps(*old[i], *now[j]).first, i, j);
  }
  std::ranges::sort(close);
  for (const auto& [metres, i, j] : close) take(i, j);
  std::erase(old, nullptr);
  std::erase(now, nullptr);
  return pairs;
}

}  // namespace

LineComparison compareLines(const World& before, const World& after, const Tolerances& tolerances) {
  if (isVersion1(before) || isVersion1(after)) return {};
  LineComparison result{listedLines(after), listedLines(before)};
  const float reach = std::max(tolerances.match, tolerances.metres);
  for (LineChange& pair : takePairs(before, result.removed, after, result.added, reach)) {
    pair.fields = differences(*pair.before, *pair.after, tolerances);
    if (!pair.fields.empty()) result.changed.push_back(std::move(pair));
  }
  return result;
}

}  // namespace coverbake::app::inline analysis
