#include "lines/trace.hpp"

#include <unordered_map>

#include "core/geometry.hpp"
#include "cover/measures.hpp"
#include "cover/pose_grid.hpp"
#include "lines/slide.hpp"

namespace coverbake::baker {
namespace {

/// A tile's lines are cut this many metres off its borders, since a level's walls often run exactly along those.
constexpr float kCutOffset = 0.0137F;

/// How far a place is outside the square that the tile's lines are cut to. It is negative inside.
float outsideTile(Vec3 p) {
  return std::max({kCutOffset - p.x, kCutOffset - p.z, p.x - kTileSize - kCutOffset, p.z - kTileSize - kCutOffset});
}

/// The poses that a slide passed through, from left to right.
struct Trail {
  CoverType type = CoverType::low;
  std::vector<Pose> poses;
  std::array<std::optional<LineEndKind>, 2> ends;
  bool closed = false;
};

/// The stretches that trails have passed along, found by place.
class TrailMap {
 public:
  explicit TrailMap(const Criteria& criteria)
      : near_(criteria.radius / 2), climb_(criteria.climb), cell_(criteria.radius * 4) {}

  void add(const Trail& trail) {
    for (std::size_t i = 0; i < trail.poses.size(); ++i) {
      const Stretch stretch{trail.poses[i], trail.poses[std::min(i + 1, trail.poses.size() - 1)], trail.type};
      Bounds bounds;
      bounds.add(stretch.from.feet);
      bounds.add(stretch.to.feet);
      bounds = bounds.grown(near_);
      for (auto x = cellOf(bounds.min.x, cell_); x <= cellOf(bounds.max.x, cell_); ++x)
        for (auto z = cellOf(bounds.min.z, cell_); z <= cellOf(bounds.max.z, cell_); ++z)
          cells_[keyOf(x, z, stretch.from.feet.y)].push_back(stretch);
    }
  }

  /// Whether a trail has passed close to the pose, facing the same way. If `type` is given, only such a trail counts.
  bool passes(const Pose& pose, std::optional<CoverType> type = {}) const {
    const auto [x, z] = std::pair(cellOf(pose.feet.x, cell_), cellOf(pose.feet.z, cell_));
    const auto passesIn = [&](std::uint64_t key) {
      const auto found = cells_.find(key);
      return found != cells_.end() && std::ranges::any_of(found->second, [&](const Stretch& stretch) {
               return stretch.type == type.value_or(stretch.type) && isBeside(stretch, pose);
             });
    };
    const std::uint64_t below = keyOf(x, z, pose.feet.y - climb_);
    const std::uint64_t above = keyOf(x, z, pose.feet.y + climb_);
    return passesIn(below) || (above != below && passesIn(above));
  }

 private:
  struct Stretch {
    Pose from, to;
    CoverType type;
  };

  std::uint64_t keyOf(std::int64_t x, std::int64_t z, float y) const {
    constexpr float kStoreyInClimbs = 16;
    return Hash(x, z, cellOf(y, kStoreyInClimbs * climb_)).value();
  }

  bool isBeside(const Stretch& stretch, const Pose& pose) const {
    constexpr float kSameWay = 0.7F;  // The cosine of 45 degrees.
    if (std::max(dot(stretch.from.facing, pose.facing), dot(stretch.to.facing, pose.facing)) < kSameWay) return false;
    const Vec3 offset = nearestFromAbove(stretch.from.feet, stretch.to.feet, pose.feet) - pose.feet;
    return length(flat(offset)) < near_ && std::abs(offset.y) < climb_;
  }

  float near_, climb_, cell_;
  std::unordered_map<std::uint64_t, std::vector<Stretch>> cells_;
};

class Tracer {
 public:
  explicit Tracer(const CoverSearch& search) : search_(search), criteria_(search.criteria), passed_(criteria_) {}

  void startFrom(const Site& site) {
    if (!canSlideAlong(site.wall) || passed_.passes(site.pose)) return;
    const Slide start = enterCover(search_.rays, criteria_, site.pose);
    if (start.stop || passed_.passes(start.pose, start.type)) return;
    if ((start.type == CoverType::prone) != (criteria_.kind == CoverKind::prone)) return;

    Trail trail{start.type, {start.pose}};
    trail.ends[0] = extend(trail, Side::left);
    std::ranges::reverse(trail.poses);
    if (!trail.closed) trail.ends[1] = extend(trail, Side::right);
    passed_.add(trail);
    if (trail.closed) addRing(trail);
    if (trail.poses.size() > 1) addPieces(trail);
  }

  TracedLines result;

 private:
  /// Slides on from the trail's last pose, in shorter steps wherever a long one is stopped. Gives what ends the trail.
  std::optional<LineEndKind> extend(Trail& trail, Side side) {
    constexpr std::size_t kMostPoses = 2000;
    const float longest = 2 * criteria_.shoulder;
    const float shortest = longest / 8;
    float step = longest;
    float travelled = 0;
    float turned = 0;  // Radians, counted round the outside of the cover.
    for (bool stopped = false; trail.poses.size() < kMostPoses;) {
      const Slide from{trail.poses.back(), trail.type};
      const Slide next = slide(search_.rays, criteria_, from, side, step);
      if (next.stop && step <= shortest) return next.stop;
      if (!next.stop) {
        travelled += distance(from.pose.feet, next.pose.feet);
        turned -= std::asin(std::clamp(dot(next.pose.facing, from.pose.left()), -1.0F, 1.0F)) * signOf(side);
        if (closes(trail, next.pose, side)) return std::nullopt;
        trail.poses.push_back(next.pose);
        if (leavesTile(next.pose, travelled, turned) || passed_.passes(next.pose, trail.type)) return std::nullopt;
      }
      step = next.stop ? step / 2 : std::min(stopped ? step : 2 * step, longest);
      stopped = next.stop.has_value();
    }
    return LineEndKind::open;
  }

  /// Ends the trail at its own start, if a step to `next` passes that.
  bool closes(Trail& trail, const Pose& next, Side side) const {
    constexpr std::size_t kFewestPoses = 4;
    const Pose first = trail.poses.front();
    const Vec3 from = trail.poses.back().feet;
    const Vec3 way = first.left() * signOf(side);
    if (trail.poses.size() < kFewestPoses || dot(first.facing, next.facing) <= 0 || dot(from - first.feet, way) >= 0 ||
        dot(next.feet - first.feet, way) < 0)
      return false;
    if (distance(nearestFromAbove(from, next.feet, first.feet), first.feet) > criteria_.radius) return false;
    trail.poses.push_back(first);
    return trail.closed = true;
  }

  /// A trail follows tightly curved cover some way out of the tile, to find whether it is a pillar.
  bool leavesTile(const Pose& pose, float travelled, float turned) const {
    const float widestRing = 8 * criteria_.radius;
    const float outside = outsideTile(pose.feet);
    return outside > (turned * widestRing > travelled ? widestRing : 2 * criteria_.radius);
  }

  /// The ring's phase comes from the world's axes, so every tile that it touches finds the same poses.
  void addRing(const Trail& trail) {
    constexpr float kLeastRoundness = 0.85F;
    constexpr int kFewestPlaces = 5;  // Any threat is then within 36 degrees of straight ahead of one.
    Bounds bounds;
    for (const Pose& pose : trail.poses) bounds.add(pose.feet);
    const Vec3 centre = (bounds.min + bounds.max) / 2;
    const auto fromCentre = [&](const Pose& pose) { return length(flat(pose.feet - centre)); };
    const auto [nearest, furthest] = std::ranges::minmax(trail.poses, {}, fromCentre);
    const float radius = fromCentre(furthest);
    if (fromCentre(nearest) < kLeastRoundness * radius) return;

    const int places = std::max(kFewestPlaces, static_cast<int>(std::lround(2 * kPi * radius / criteria_.spacing)));
    for (int i = 0; i < places; ++i) {
      const Vec3 facing = heading((static_cast<float>(i) + kOffRound) * 2 * kPi / static_cast<float>(places));
      const Pose outside{centre - facing * radius, facing};
      if (const auto wall = search_.rays.surface({outside.at(0, criteria_.midBody), facing, radius}))
        result.rings.push_back(outside.shifted(0, wall->distance - criteria_.standoff));
    }
  }

  void addPieces(const Trail& trail) {
    LinePiece whole{trail.type, {}, trail.closed ? decltype(trail.ends){} : trail.ends};
    for (const Pose& pose : trail.poses) {
      const bool capped = trail.type == CoverType::high &&
                          search_.rays.blocked({pose.at(0, criteria_.heightCap), pose.facing, criteria_.coverReach});
      whole.vertices.push_back(
          {pose.feet, capped ? criteria_.heightCap : measureHeight(search_.rays, criteria_, pose)});
    }
    for (LinePiece& piece : stretchesWhere(whole, kTileSize, std::nullopt, [](Vec3 p) { return outsideTile(p) < 0; })) {
      piece.vertices = simplified(piece.vertices, criteria_.radius);
      for (LineVertex& vertex : piece.vertices)
        vertex = {rounded(vertex.feet + search_.origin(), kMillimetres), rounded(vertex.height, kHundredths)};
      if (piece.vertices.size() > 2 || piece.vertices[0].feet != piece.vertices[1].feet)
        result.pieces.push_back(std::move(piece));
    }
  }

  const CoverSearch& search_;
  const Criteria& criteria_;
  TrailMap passed_;
};

}  // namespace

TracedLines traceLines(const CoverSearch& search, std::span<const Site> sites) {
  Tracer tracer(search);
  for (const Site& site : sites) tracer.startFrom(site);
  return std::move(tracer.result);
}

}  // namespace coverbake::baker
