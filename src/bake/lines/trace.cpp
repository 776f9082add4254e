#include "lines/trace.hpp"

#include "core/geometry.hpp"
#include "cover/measures.hpp"
#include "cover/pose_grid.hpp"
#include "lines/orbit.hpp"
#include "lines/pace.hpp"
#include "lines/slide.hpp"

namespace coverbake::baker {
namespace {

/// A tile's lines are cut this many metres off its borders, since a level's walls often run exactly along those.
constexpr float kCutOffset = 0.0137F;

/// How far a place is outside the square that the tile's lines are cut to. It is negative inside.
float outsideTile(Vec3 p) {
  return std::max({kCutOffset - p.x, kCutOffset - p.z, p.x - kTileSize - kCutOffset, p.z - kTileSize - kCutOffset});
}

}  // namespace

void LineTracer::startFrom(std::span<const Site> sites) {
  for (const Site& site : sites)
    if (canSlideAlong(site.wall)) startFrom(site.pose);
}

void LineTracer::startFrom(const Pose& pose) {
  if (passed_.passes(pose)) return;
  Slide start = enterCover(search_.rays, criteria_, pose);
  // A wall that leans is found at another distance once the body has stepped off its foot.
  if (!start.stop && start.pose.feet.y < pose.feet.y - kCoincident)
    start = enterCover(search_.rays, criteria_, start.pose);
  if (start.stop || passed_.passes(start.pose, start.type)) return;
  if ((start.type == CoverType::prone) != (criteria_.kind == CoverKind::prone)) return;

  SlideTrail trail{start.type, {start.pose}};
  trail.ends[0] = extend(trail, Side::left);
  std::ranges::reverse(trail.poses);
  if (!trail.closed) trail.ends[1] = extend(trail, Side::right);
  if (const auto orbit = orbitOf(search_.rays, criteria_, trail)) {
    // Another face of the post may have led to it already.
    const auto isSame = [&](Vec3 other) { return distance(other, orbit->poses[0].feet) < criteria_.radius; };
    if (std::ranges::none_of(orbits_, isSame)) {
      orbits_.push_back(orbit->poses[0].feet);
      addPieces(*orbit);
    }
  } else if (trail.poses.size() > 1) {
    if (trail.closed) addRing(trail);
    addPieces(trail);
  }
  passed_.add(trail);
}

/// Slides on from the trail's last pose, in shorter steps wherever a long one is stopped. Gives what ends the trail.
std::optional<LineEndKind> LineTracer::extend(SlideTrail& trail, Side side) const {
  constexpr std::size_t kMostPoses = 2000;
  Pace pace(criteria_);
  float travelled = 0;
  float turned = 0;  // Radians, counted round the outside of the cover.
  while (trail.poses.size() < kMostPoses) {
    const Slide from{trail.poses.back(), trail.type};
    const Slide next = slide(search_.rays, criteria_, from, side, pace.step());
    if (next.stop) {
      pace.stopped(*next.stop);
    } else {
      travelled += distance(from.pose.feet, next.pose.feet);
      turned -= std::asin(std::clamp(dot(next.pose.facing, from.pose.left()), -1.0F, 1.0F)) * signOf(side);
      if (closes(trail, next.pose, side)) return std::nullopt;
      trail.poses.push_back(next.pose);
      if (leavesTile(next.pose, travelled, turned) || passed_.passes(next.pose, trail.type)) return std::nullopt;
      pace.moved(from.pose, next.pose);
    }
    if (pace.end()) return pace.end();
  }
  return LineEndKind::open;
}

/// Ends the trail at its own start, if a step to `next` passes that.
bool LineTracer::closes(SlideTrail& trail, const Pose& next, Side side) const {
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
bool LineTracer::leavesTile(const Pose& pose, float travelled, float turned) const {
  const float widestRing = 8 * criteria_.radius;
  const float outside = outsideTile(pose.feet);
  return outside > (turned * widestRing > travelled ? widestRing : 2 * criteria_.radius);
}

/// The ring's phase comes from the world's axes, so every tile that it touches finds the same poses.
void LineTracer::addRing(const SlideTrail& trail) {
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
      rings_.push_back(outside.shifted(0, wall->distance - criteria_.standoff));
  }
}

void LineTracer::addPieces(const SlideTrail& trail) {
  LinePiece whole{trail.type, {}, trail.closed ? decltype(trail.ends){} : trail.ends};
  for (const Pose& pose : trail.poses) {
    const bool capped = trail.type == CoverType::high &&
                        search_.rays.blocked({pose.at(0, criteria_.heightCap), pose.facing, criteria_.coverReach});
    whole.vertices.push_back({pose.feet, capped ? criteria_.heightCap : measureHeight(search_.rays, criteria_, pose)});
  }
  for (LinePiece& piece : stretchesWhere(whole, kTileSize, std::nullopt, [](Vec3 p) { return outsideTile(p) < 0; })) {
    piece.vertices = simplified(piece.vertices, criteria_.radius);
    for (LineVertex& vertex : piece.vertices)
      vertex = {rounded(vertex.feet + search_.origin(), kMillimetres), rounded(vertex.height, kHundredths)};
    if (piece.vertices.size() > 2 || piece.vertices[0].feet != piece.vertices[1].feet)
      pieces_.push_back(std::move(piece));
  }
}

}  // namespace coverbake::baker
