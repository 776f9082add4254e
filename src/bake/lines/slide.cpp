#include "lines/slide.hpp"

#include "core/geometry.hpp"
#include "cover/clearance.hpp"
#include "cover/walls.hpp"

namespace coverbake::baker {
namespace {

/// Whether a wall is open just above the hiding body, for more than the crack between two planks.
bool hasLowSlit(Rays& rays, const Criteria& criteria, const Pose& pose) {
  const auto isOpen = [&](float up) { return !rays.blocked({pose.at(0, up), pose.facing, criteria.coverReach}); };
  const float middle = std::max(criteria.chest, criteria.top) + criteria.shin / 4;
  const float halfCrack = criteria.shin / 2;
  return isOpen(middle) && (isOpen(middle + halfCrack) || isOpen(middle - halfCrack));
}

/// The type of the cover that hides a body at a pose, if any does. Each of two packets holds half of the body's rays,
/// and two that tell the type. At a solid high wall, the first is enough.
std::optional<CoverType> coverAt(Rays& rays, const Criteria& criteria, const Pose& pose) {
  // No two of the body's rays are in one column, so a slit between planks takes only one of them.
  constexpr std::size_t kColumns = 12, kHalf = kColumns / 2;
  constexpr std::size_t kMostMissed = 2;
  constexpr std::size_t kLower = kHalf, kUpper = kHalf + 1;
  // Where `min_shelter` alone decides, the top of the body may show.
  const float top = criteria.needsSilhouette ? criteria.top : criteria.midBody;
  const std::array rows{top, std::lerp(criteria.bottom, top, 0.1F), std::lerp(criteria.bottom, top, 0.5F)};
  const auto scan = [&](const std::array<std::size_t, kHalf>& columns, float lower, float upper) {
    const auto ahead = [&](float leftward, float up) {
      return Ray{pose.at(leftward, up), pose.facing, criteria.coverReach};
    };
    std::array<Ray, kHalf + 2> lines;
    std::ranges::transform(columns, lines.begin(), [&](std::size_t i) {
      return ahead(criteria.shoulder * (2 * static_cast<float>(i) / (kColumns - 1) - 1), rows[i % rows.size()]);
    });
    lines[kLower] = ahead(0, lower);
    lines[kUpper] = ahead(0, upper);
    return rays.blocked(lines);
  };
  const auto missed = [](auto hits) { return (~std::bitset<kHalf>(hits.to_ulong())).count(); };

  constexpr float kRoundingMetres = 0.005F;
  const bool prone = criteria.kind == CoverKind::prone;
  const auto high =
      scan({0, 2, 4, 7, 9, 11}, (criteria.chest + criteria.highCover) / 2, criteria.highCover - kRoundingMetres);
  if (high.all() && !prone && !hasLowSlit(rays, criteria, pose)) return CoverType::high;
  if (missed(high) > kMostMissed) return std::nullopt;

  const auto [lowest, highest] = criteria.lowCover.value_or(std::array{top, criteria.highCover});
  const auto low = scan({1, 3, 5, 6, 8, 10}, lowest - kRoundingMetres,
                        prone ? criteria.crouchTop + criteria.shin / 4 : highest + kRoundingMetres);
  if (missed(high) + missed(low) > kMostMissed) return std::nullopt;
  if (prone) return low[kUpper] ? CoverType::low : CoverType::prone;
  if (high[kLower] && high[kUpper] && !hasLowSlit(rays, criteria, pose)) return CoverType::high;
  if (criteria.lowCover && (!low[kLower] || low[kUpper])) return std::nullopt;
  return CoverType::low;
}

/// Metres that a human may stand back from its standoff, as a point may.
constexpr float kFurthestStepBack = 0.27F;

std::optional<Pose> onWalkableGround(Rays& rays, const Criteria& criteria, const Pose& pose) {
  const auto ground = groundNear(rays, pose.feet, criteria.climb);
  if (!ground || std::abs(ground->hit.normal.y) < criteria.minNormalY) return std::nullopt;
  return Pose{ground->place, pose.facing};
}

/// Puts a pose on the ground. A wall that leans away has its foot where the body would stand, so the body steps back.
std::optional<Pose> stepOffFoot(Rays& rays, const Criteria& criteria, const Pose& pose) {
  for (const float back : {0.0F, 0.09F, 0.18F, 0.26F})
    if (const auto stood = onWalkableGround(rays, criteria, pose.shifted(0, -back * criteria.widthScale))) return stood;
  return std::nullopt;
}

/// Steps back just far enough from a wall that leans over the body, or from a ledge on it. That is no help against
/// something at the body's side.
std::optional<Pose> stepBackFrom(Rays& rays, const Criteria& criteria, const Pose& pose, const SurfaceHit& intruder) {
  constexpr float kAhead = 0.985F;  // The cosine of 10 degrees.
  const float ahead = -dot(intruder.normal, pose.facing);
  if (ahead < kAhead) return std::nullopt;
  const float back = (criteria.radius + criteria.shoulder / 10 - intruder.distance) / ahead;
  const auto stood = onWalkableGround(rays, criteria, pose.shifted(0, -back));
  return stood && rays.isClear(standingSpace(criteria, stood->feet)) ? stood : std::nullopt;
}

}  // namespace

bool canSlideAlong(const SurfaceHit& wall) {
  constexpr float kMostNormalY = 0.65F;  // A wall that leans back by more than 40 degrees is a slope.
  return wall.normal.y <= kMostNormalY && wall.part->givesCover;
}

Slide enterCover(Rays& rays, const Criteria& criteria, const Pose& near) {
  const auto site = squareUp(rays, criteria, near, criteria.standoff + criteria.radius);
  if (!site || !canSlideAlong(site->wall)) return {.stop = LineEndKind::open};
  return standInCover(rays, criteria, site->pose);
}

Slide standInCover(Rays& rays, const Criteria& criteria, const Pose& square) {
  std::optional<Pose> pose = stepOffFoot(rays, criteria, square);
  if (!pose) return {.stop = LineEndKind::ledge};
  auto type = coverAt(rays, criteria, *pose);
  if (!type) return {.stop = LineEndKind::open};

  if (const auto intruder = rays.intruder(standingSpace(criteria, pose->feet), criteria.radius / 2)) {
    pose = stepBackFrom(rays, criteria, *pose, *intruder);
    const bool staysClose = pose && flatDistance(pose->feet, square.feet) <= kFurthestStepBack * criteria.widthScale;
    type = staysClose ? coverAt(rays, criteria, *pose) : std::nullopt;
    if (!type) return {.stop = LineEndKind::inner};
  }
  if (type == CoverType::prone && !canLieDown(rays, criteria, *pose)) return {.stop = LineEndKind::inner};
  return {*pose, *type};
}

Slide slide(Rays& rays, const Criteria& criteria, const Slide& from, Side side, float metres) {
  constexpr float kSharpestBend = 0.64F;  // The cosine of 50 degrees, so that a line goes round an octagon.
  const Vec3 way = from.pose.left() * signOf(side);
  const Vec3 knee = standingSpace(criteria, from.pose.feet).base;
  if (rays.blocked({knee, way, metres + criteria.radius}, layer::solid)) return {.stop = LineEndKind::inner};
  const float drop = criteria.climb + metres + criteria.radius;
  if (!rays.blocked({knee + way * (metres + criteria.radius), -kUp, knee.y - from.pose.feet.y + drop}, layer::solid))
    return {.stop = LineEndKind::ledge};

  const Slide next = enterCover(rays, criteria, from.pose.shifted(metres * signOf(side)));
  if (next.stop) return next;
  if (dot(next.pose.facing, from.pose.facing) < kSharpestBend)
    return {.stop = dot(next.pose.facing, way) > 0 ? LineEndKind::inner : LineEndKind::open};
  // At a hollow bend, squaring up can take the body back to where it came from.
  if (dot(next.pose.feet - from.pose.feet, way) < metres / 4) return {.stop = LineEndKind::inner};
  // A line's facing is square to its own direction, so it cannot follow a wall that jumps forward or back.
  const Vec3 moved = flat(next.pose.feet - from.pose.feet);
  const float jump = dot(moved, normalized(from.pose.facing + next.pose.facing));
  if (std::abs(jump) > std::max(length(moved) / 3, criteria.radius / 6))
    return {.stop = jump < 0 ? LineEndKind::inner : LineEndKind::open};
  // Round a tight curve, squaring up carries the body much further than it stepped. A shorter step keeps to the curve.
  const float longestMove = std::max(2.5F * criteria.shoulder, metres + kCoincident);
  if (length(moved) > longestMove) return {.stop = LineEndKind::open};
  return next.type == from.type ? next : Slide{.stop = LineEndKind::height};
}

}  // namespace coverbake::baker
