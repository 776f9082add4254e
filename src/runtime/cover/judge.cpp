#include "cover/judge.hpp"

#include "core/geometry.hpp"

namespace coverbake::runtime {
namespace {

/// A figure faces an eye that is within about 25 degrees of straight ahead. This is the cosine of that.
constexpr float kAhead = 0.9F;

/// Metres by which a human's line of fire must clear the edge of its cover.
constexpr float kGunClearance = 0.03F;

/// A way to fire, in the figure's own frame.
struct Reach {
  Side side = Side::over;
  float leftward = 0, up = 0;
};

/// The ways to fire that a body has anywhere, from the most to the least usual.
std::array<Reach, 6> reachesOf(const BodyMetrics& body) {
  return {{{Side::over, 0, body.aim},
           {Side::left, body.lean, body.aim},
           {Side::right, -body.lean, body.aim},
           {Side::left, body.furthestLean, body.aim},
           {Side::right, -body.furthestLean, body.aim},
           {Side::over, 0, body.highestAim}}};
}

/// A point's muzzle moves and turns with the body.
Vec3 carried(Vec3 muzzle, const Figure& figure) {
  if (figure.isOnPoint()) return muzzle;
  const Point& point = *figure.point;
  const Vec3 arm = muzzle - point.position;
  return figure.pose.at(dot(arm, leftOf(point.facing)), arm.y, dot(arm, point.facing));
}

std::uint32_t actionFor(Side side) {
  if (side == Side::over) return action::popUp;
  return side == Side::left ? action::leanLeft : action::leanRight;
}

/// Being seen by a threat matters only as much as that threat does.
float weighted(float hidden, const Threat& threat) {
  return threat.weight == 1 ? hidden : 1 - threat.weight * (1 - hidden);
}

}  // namespace

Figure figureOf(const Question& question, const Candidate& candidate) {
  const Choice& choice = candidate.choice;
  return {question.world.tiles[candidate.address.tile].get(),
          choice.point,
          {choice.position, choice.facing},
          hidingStance(*choice.point)};
}

void record(const Figure& figure, Odds hidden, const Shot& shot, Choice& choice) {
  choice.position = figure.pose.feet;
  choice.facing = figure.pose.facing;
  choice.hidden = hidden.chance;
  choice.shot = shot.odds.chance;
  choice.side = shot.side;
  choice.action = shot.side ? actionFor(*shot.side) : 0;
  choice.muzzle = shot.muzzle;
  choice.target = shot.target;
  choice.confirmed = hidden.certain && shot.odds.certain;
}

Odds Judge::hidden(const Figure& figure) const {
  Odds least{1};
  for (const Threat& threat : question_.threats) {
    if (threat.weight == 0) continue;
    const Odds odds = sight_.hides(figure, threat.eye);
    least = {std::min(least.chance, weighted(odds.chance, threat)), least.certain && odds.certain};
    if (least.chance == 0) break;
  }
  return least;
}

float Judge::hiddenDespiteDoubt(const Figure& figure) const {
  float least = 1;
  for (const Threat& threat : question_.threats) {
    if (threat.doubt == 0) continue;
    const auto [left, right] = threat.doubtfulEyes(figure.pose.feet);
    const float aside = (sight_.hides(figure, left).chance + sight_.hides(figure, right).chance) / 2;
    least = std::min(least, weighted(std::lerp(kLikely, 1.0F, aside), threat));
  }
  return least;
}

Odds Judge::hiddenShare(const Figure& figure) const {
  Odds sum;
  float weights = 0;
  for (const Threat& threat : question_.threats) {
    const Odds share = sight_.hiddenShare(figure, threat.eye);
    sum = {sum.chance + share.chance * threat.weight, sum.certain && share.certain};
    weights += threat.weight;
  }
  return {weights > 0 ? sum.chance / weights : 1, sum.certain};
}

bool Judge::isSeen(Vec3 place) const {
  return std::ranges::any_of(question_.threats, [&](const Threat& threat) {
    return threat.weight > kLikely && sight_.test(place, threat.eye) != Visibility::blocked;
  });
}

Shot Judge::aim(const Figure& figure) const {
  Shot best;
  float bestWorth = 0;
  for (std::size_t target = 0; target < question_.threats.size(); ++target) {
    const Threat& threat = question_.threats[target];
    if (bestWorth >= threat.weight) continue;
    const Shot shot = shotAt(figure, threat.eye);
    const float worth = shot.odds.chance * threat.weight;
    if (worth > bestWorth && (shot.side || !best.side)) {
      best = shot;
      best.target = shot.side ? target : 0;
      bestWorth = worth;
    } else if (!best.side) {
      best.odds.certain = best.odds.certain && shot.odds.certain;
    }
  }
  return best;
}

Shot Judge::shotAt(const Figure& figure, Vec3 eye) const {
  Shot best;
  // This gives true once no other muzzle could do better.
  const auto offer = [&](Side side, Vec3 muzzle, bool provenByBake) {
    if (side == Side::over && question_.query.needs.sideFire) return false;
    const Odds odds = sight_.clears(figure, side, muzzle, eye);
    if (!best.side) best.odds.certain = best.odds.certain && odds.certain;
    if (odds.chance <= best.odds.chance || isObstructed(muzzle, eye)) return false;
    if (!provenByBake && !canFireFrom(figure, side, muzzle, eye)) return false;
    best = odds.likely() ? Shot{odds, side, muzzle} : Shot{odds};
    return odds.chance == 1;
  };

  for (const Side side : kSides)
    if (const auto& baked = figure.point->muzzle(side);
        baked && offer(side, carried(*baked, figure), figure.isOnPoint()))
      return best;
  if (!canTurn(figure) || dot(figure.pose.facing, normalized(flat(eye - figure.pose.feet))) < kAhead) return best;
  for (const auto& [side, leftward, up] : reachesOf(question_.metrics))
    if (offer(side, figure.pose.at(leftward, up), false)) break;
  return best;
}

// These are the tests that the bake makes of a point's own muzzles.
bool Judge::canFireFrom(const Figure& figure, Side side, Vec3 muzzle, Vec3 eye) const {
  const BodyMetrics& body = question_.metrics;
  const Vec3 feet = figure.pose.feet;
  const Vec3 towardCover = side == Side::over ? -kUp : figure.pose.left() * -signOf(side);
  if (sight_.test(muzzle + towardCover * (kGunClearance * body.widthScale), eye) != Visibility::clear) return false;
  if (side == Side::over) return true;

  const Vec3 footing{muzzle.x, feet.y, muzzle.z};
  const bool reaches = sight_.test({feet.x, muzzle.y, feet.z}, muzzle) == Visibility::clear;
  return reaches && sight_.test(footing + kUp * body.climb, footing - kUp * body.climb) == Visibility::blocked;
}

Vec3 Judge::onGround(Vec3 feet) const {
  constexpr float kCloseEnough = 0.02F;  // Metres.
  const float climb = question_.metrics.climb;
  const auto isGroundAbove = [&](float height) {
    return sight_.test(feet + kUp * climb, feet + kUp * height) == Visibility::blocked;
  };
  float low = -kCloseEnough;
  float high = kCloseEnough;
  if (isGroundAbove(high))
    low = std::exchange(high, climb);
  else if (isGroundAbove(low) || !isGroundAbove(-climb))
    return feet;
  else
    high = std::exchange(low, -climb);
  while (high - low > kCloseEnough) {
    const float middle = (low + high) / 2;
    (isGroundAbove(middle) ? low : high) = middle;
  }
  return feet + kUp * ((low + high) / 2);
}

bool Judge::isObstructed(Vec3 muzzle, Vec3 eye) const {
  return std::ranges::any_of(question_.obstacles, [&](const Obstacle& each) { return each.blocksSight(muzzle, eye); });
}

bool Judge::canTurn(const Figure& figure) const {
  return question_.query.slide && figure.point->type != CoverType::prone;
}

Figure Judge::turnedTo(Figure figure, Vec3 eye) const {
  const Vec3 facing = normalized(flat(eye - figure.pose.feet));
  if (canTurn(figure) && facing != Vec3{}) figure.pose.facing = facing;
  return figure;
}

}  // namespace coverbake::runtime
