// Pairs the points of two worlds, and then their fields.
#include "analysis/compare.hpp"

#include <algorithm>
#include <map>
#include <numbers>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "files/baked_json.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline analysis {
namespace {

constexpr float kMaxDegreesToMatch = 45;  // Degrees. Past this, a point in the same place is behind another wall.

float degreesBetween(Vec3 a, Vec3 b) {
  return std::atan2(length(cross(a, b)), dot(a, b)) * 180 / std::numbers::pi_v<float>;
}

class Comparer {
 public:
  Comparer(const World& before, const World& after, const Tolerances& tolerances)
      : before_(before),
        after_(after),
        tolerances_(tolerances),
        old_(listedPoints(before)),
        new_(listedPoints(after)),
        partners_(old_.size()),
        taken_(new_.size()) {}

  Comparison run() {
    matchById();
    matchByPlace();
    matchIslands();
    Comparison result;
    for (std::size_t i = 0; i < old_.size(); ++i) {
      if (partners_[i] == nullptr)
        result.removed.push_back(old_[i]);
      else if (auto fields = differences(*old_[i], *partners_[i]); fields.empty())
        ++result.same;
      else
        result.changed.push_back({old_[i], partners_[i], std::move(fields)});
    }
    for (std::size_t i = 0; i < new_.size(); ++i)
      if (!taken_[i]) result.added.push_back(new_[i]);
    return result;
  }

 private:
  bool sameBody(const Point& a, const Point& b) const {
    return before_.bodies()[a.body].name == after_.bodies()[b.body].name;
  }

  void pair(std::size_t oldIndex, std::size_t newIndex) {
    if (partners_[oldIndex] != nullptr || taken_[newIndex]) return;
    partners_[oldIndex] = new_[newIndex];
    taken_[newIndex] = true;
    newIds_[old_[oldIndex]->id] = new_[newIndex]->id;
  }

  void matchById() {
    std::unordered_map<PointId, std::size_t> byId;
    for (std::size_t i = 0; i < new_.size(); ++i) byId.emplace(new_[i]->id, i);
    for (std::size_t i = 0; i < old_.size(); ++i)
      if (const auto found = byId.find(old_[i]->id); found != byId.end() && sameBody(*old_[i], *new_[found->second]))
        pair(i, found->second);
  }

  /// Takes the closest pairs first, so that the order of the points decides nothing.
  void matchByPlace() {
    const float reach = std::max(tolerances_.match, tolerances_.metres);
    const float turn = std::max(kMaxDegreesToMatch, tolerances_.degrees);
    std::multimap<float, std::size_t> byX;
    for (std::size_t i = 0; i < new_.size(); ++i)
      if (!taken_[i]) byX.emplace(new_[i]->position.x, i);

    std::vector<std::tuple<float, std::size_t, std::size_t>> pairs;
    for (std::size_t i = 0; i < old_.size(); ++i) {
      if (partners_[i] != nullptr) continue;
      const Point& a = *old_[i];
      for (auto it = byX.lower_bound(a.position.x - reach); it != byX.end() && it->first <= a.position.x + reach;
           ++it) {
        const Point& b = *new_[it->second];
        const float metres = distance(a.position, b.position);
        if (metres <= reach && sameBody(a, b) && degreesBetween(a.facing, b.facing) <= turn)
          pairs.emplace_back(metres, i, it->second);
      }
    }
    std::ranges::sort(pairs);
    for (const auto& [metres, oldIndex, newIndex] : pairs) pair(oldIndex, newIndex);
  }

  /// An old island is the new one with which it shares the most points, and each new one is at most one old one. So
  /// when islands split or join, the smaller part has changed.
  void matchIslands() {
    using Island = std::pair<std::uint8_t, std::uint32_t>;
    std::map<std::pair<Island, Island>, std::size_t> shared;
    for (std::size_t i = 0; i < old_.size(); ++i)
      if (const Point* partner = partners_[i])
        ++shared[{{old_[i]->body, old_[i]->island}, {partner->body, partner->island}}];
    std::multimap<std::size_t, std::pair<Island, Island>, std::greater<>> largestFirst;
    for (const auto& [islands, count] : shared) largestFirst.emplace(count, islands);
    std::map<Island, bool> claimed;
    for (const auto& [count, islands] : largestFirst)
      if (!newIslands_.contains(islands.first) && !std::exchange(claimed[islands.second], true))
        newIslands_[islands.first] = islands.second.second;
  }

  bool sameIsland(const Point& a, const Point& b) const {
    const auto found = newIslands_.find({a.body, a.island});
    return found != newIslands_.end() && found->second == b.island;
  }

  bool sameLinks(const Point& a, const Point& b) const {
    return std::ranges::equal(a.neighbours, b.neighbours, [&](PointId was, PointId is) {
      const auto found = newIds_.find(was);
      return was == is || (found != newIds_.end() && found->second == is);
    });
  }

  /// Custom tags take their bits in the order of the config.
  bool sameTags(const Point& a, const Point& b) const {
    if ((a.tags | b.tags) < tag::firstCustom) return a.tags == b.tags;
    return std::ranges::is_permutation(tagNames(before_, a), tagNames(after_, b));
  }

  bool sameMuzzles(const Point& a, const Point& b) const {
    return std::ranges::equal(a.muzzles, b.muzzles, [&](const std::optional<Vec3>& x, const std::optional<Vec3>& y) {
      return x && y ? distance(*x, *y) <= tolerances_.metres : x == y;
    });
  }

  bool nearShare(float a, float b) const { return std::abs(a - b) <= tolerances_.share; }
  bool nearMetres(float a, float b) const { return std::abs(a - b) <= tolerances_.metres; }

  bool sameOpenness(const Openness& a, const Openness& b) const {
    return nearShare(a.left, b.left) && nearShare(a.right, b.right) && nearShare(a.standing, b.standing) &&
           nearShare(a.crouched, b.crouched);
  }

  bool sameShields(const Point& a, const Point& b) const {
    if (a.shields == b.shields) return true;
    std::map<std::string, float> gains;
    for (const Shield& shield : a.shields) gains[printable(before_.name(shield.object))] -= shield.share;
    for (const Shield& shield : b.shields) gains[printable(after_.name(shield.object))] += shield.share;
    return std::ranges::all_of(gains, [&](const auto& gain) { return nearShare(gain.second, 0); });
  }

  /// Compares the text as well as the id, because JSON respells a name that is not UTF-8.
  bool sameName(NameId a, NameId b) const { return a == b || printable(before_.name(a)) == printable(after_.name(b)); }

  std::vector<std::string_view> differences(const Point& a, const Point& b) const {
    std::vector<std::string_view> fields;
    const auto expect = [&](std::string_view field, bool same) {
      if (!same) fields.push_back(field);
    };
    expect("position", distance(a.position, b.position) <= tolerances_.metres);
    expect("facing", a.facing == b.facing || degreesBetween(a.facing, b.facing) <= tolerances_.degrees);
    expect("type", a.type == b.type);
    expect("height", nearMetres(a.height, b.height));
    expect("material", sameName(a.material, b.material));
    expect("surface", sameName(a.surface, b.surface));
    expect("object", sameName(a.object, b.object));
    expect("health", a.health == b.health);
    expect("thickness", nearMetres(a.thickness, b.thickness));
    expect("protection", nearShare(a.protection, b.protection));
    expect("openness", sameOpenness(a.openness, b.openness));
    expect("fire", sameMuzzles(a, b));
    expect("actions", a.actions == b.actions);
    expect("tags", sameTags(a, b));
    expect("island", sameIsland(a, b));
    expect("drop", nearMetres(a.drop, b.drop));
    expect("favour", a.favour == b.favour);
    expect("shields", sameShields(a, b));
    expect("links", sameLinks(a, b));
    if (isVersion1(before_) || isVersion1(after_)) return fields;
    expect("shelter", nearShare(a.shelter, b.shelter));
    expect("width", nearMetres(a.width, b.width));
    expect("arc", std::max(std::abs(a.arc[0] - b.arc[0]), std::abs(a.arc[1] - b.arc[1])) <= tolerances_.degrees);
    expect("line", (a.line == LineId::none) == (b.line == LineId::none));
    return fields;
  }

  const World& before_;
  const World& after_;
  Tolerances tolerances_;
  std::vector<const Point*> old_, new_;
  std::vector<const Point*> partners_;  // Indexed by old point.
  std::vector<bool> taken_;             // Indexed by new point.
  std::unordered_map<PointId, PointId> newIds_;
  std::map<std::pair<std::uint8_t, std::uint32_t>, std::uint32_t> newIslands_;
};

}  // namespace

Comparison compare(const World& before, const World& after, const Tolerances& tolerances) {
  return Comparer(before, after, tolerances).run();
}

}  // namespace coverbake::app::inline analysis
