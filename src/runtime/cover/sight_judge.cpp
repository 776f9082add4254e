#include "cover/sight_judge.hpp"

#include "coverbake/damage.hpp"

namespace coverbake::runtime {
namespace {

constexpr float kBenefitOfDoubt = 0.05F;

/// What is left of the chance of being hidden when no more of the body's samples are seen than is allowed.
constexpr float kBarelyHidden = 0.75F;

constexpr std::size_t kShoulderSamples = 2;  // The silhouette starts with these.

/// Metres that a threat may walk while an NPC changes its cover. It was set by tools/bench/fight_bench.cpp.
constexpr float kFewSteps = 3;

std::uint32_t actionFor(Side side) {
  if (side == Side::over) return action::popUp;
  return side == Side::left ? action::leanLeft : action::leanRight;
}

/// A muzzle moves and turns with a body that has slid.
Vec3 carried(Vec3 muzzle, const Choice& choice) {
  const Point& point = *choice.point;
  if (choice.position == point.position) return muzzle;
  const Vec3 arm = muzzle - point.position;
  return Pose{choice.position, choice.facing}.at(dot(arm, leftOf(point.facing)), arm.y, dot(arm, point.facing));
}

bool faces(const Choice& choice, Vec3 eye) { return dot(choice.facing, eye - choice.position) > 0; }

/// Being seen by a threat matters only as much as that threat does.
float weighted(float hidden, const Threat& threat) {
  return threat.weight == 1 ? hidden : 1 - threat.weight * (1 - hidden);
}

}  // namespace

SightJudge::SightJudge(const WorldData& world, const CoverQuery& query, const CoverScratch& memory, Effort& effort)
    : world_(world),
      query_(query),
      memory_(memory),
      effort_(effort),
      metrics_(world.bodies[query.body]),
      sight_(world, query.damage != nullptr ? query.damage->destroyed() : std::span<const NameId>{},
             query.obstacles.boxesHide ? std::span(memory.obstacles) : std::span<const Obstacle>{}, effort),
      benefitOfDoubt_(query.blocked ? kBenefitOfDoubt : 0) {}

Visibility SightJudge::test(Vec3 from, Vec3 to) {
  if (gameRays_) {
    effort_.spend();
    if (query_.blocked(from, to)) return Visibility::blocked;
    const auto hides = [&](const Obstacle& obstacle) { return obstacle.isBox() && obstacle.blocksSight(from, to); };
    const bool boxesHide = query_.obstacles.boxesHide && world_.version > 1;
    return boxesHide && std::ranges::any_of(memory_.obstacles, hides) ? Visibility::blocked : Visibility::clear;
  }
  const Visibility visibility = sight_.test(from, to);
  unknown_ = unknown_ || visibility == Visibility::unknown;
  return visibility;
}

std::array<Vec3, kSilhouetteSamples> SightJudge::samplesOf(const Choice& choice, Stance stance) const {
  const float top = stance == Stance::standing
                        ? metrics_.brow
                        : metrics_.hidingTop(stance == Stance::prone ? CoverType::prone : CoverType::low);
  std::array samples = silhouette(metrics_, {choice.position, choice.facing}, top);
  // One sample of a crouched body may show, at its edge. A standing body's chest is no such edge.
  constexpr std::size_t kRow = 3;
  for (std::size_t i = kRow; stance == Stance::standing && i < 2 * kRow; ++i)
    samples[i].y = choice.position.y + metrics_.chest;
  return samples;
}

SightView SightJudge::tablesOf(const Candidate& candidate) const {
  const Tile& tile = *world_.tiles[candidate.tile];
  return {world_, *candidate.choice.point, tile.sight.data() + tile.places[candidate.index].sight, memory_.ruins};
}

float SightJudge::hiddenByTables(const Candidate& candidate) const {
  const SightView view = tablesOf(candidate);
  float least = 1;
  for (const Threat& threat : memory_.threats) {
    effort_.spend();
    // With its back to the threat, only something far off can hide it, and the tables are coarsest that way.
    const float chance = view.hidden(threat.eye);
    const bool facing = faces(candidate.choice, threat.eye);
    least = std::min(least, weighted(facing ? std::max(chance, benefitOfDoubt_) : chance * chance, threat));
  }
  return least;
}

// A line that is unknown hides nothing.
float SightJudge::hiddenByLines(const Candidate& candidate, std::span<const Vec3> samples) {
  const auto hiddenFrom = [&](Vec3 eye) {
    std::size_t seen = 0;
    for (const Vec3 sample : samples)
      if (test(sample, eye) != Visibility::blocked && ++seen > kMostSamplesSeen) return 0.0F;
    return seen == 0 ? 1 : kBarelyHidden;
  };
  float least = 1;
  for (const Threat& threat : memory_.threats) {
    float chance = threat.weight > 0 ? hiddenFrom(threat.eye) : 1;
    // Doubt lowers a new point's certainty, but is no reason to reject it, or to leave the point that is held.
    if (chance > 0 && threat.doubt > 0 && samples.size() > kShoulderSamples && !candidate.held) {
      const auto [left, right] = threat.doubtfulEyes(candidate.choice.position);
      chance = std::lerp(kLikely, chance, (hiddenFrom(left) + hiddenFrom(right)) / 2);
    }
    least = std::min(least, weighted(chance, threat));
    if (least == 0) break;
  }
  return gameRays_ ? least : std::max(least, benefitOfDoubt_);
}

float SightJudge::glance(const Candidate& candidate) {
  if (usesTables()) return hiddenByTables(candidate);
  const std::array samples = samplesOf(candidate.choice, hidingStance(*candidate.choice.point));
  return hiddenByLines(candidate, std::span(samples).first(kShoulderSamples));
}

float SightJudge::hidden(const Candidate& candidate, Stance stance) {
  if (!usesTables()) return hiddenByLines(candidate, samplesOf(candidate.choice, stance));
  // The tables know only the crouched body. High cover that is faced hides a standing one as well.
  const auto faced = [&](const Threat& threat) { return faces(candidate.choice, threat.eye); };
  const bool known = stance != Stance::standing ||
                     (candidate.choice.point->type == CoverType::high && std::ranges::all_of(memory_.threats, faced));
  return known ? hiddenByTables(candidate) : 0;
}

float SightJudge::fractionHidden(std::span<const Vec3> samples) {
  float hidden = 0;
  float all = 0;
  for (const Threat& threat : memory_.threats)
    for (const Vec3 sample : samples) {
      hidden += test(sample, threat.eye) == Visibility::blocked ? threat.weight : 0;
      all += threat.weight;
    }
  return all > 0 ? hidden / all : 1;
}

float SightJudge::hiddenFraction(const Candidate& candidate) {
  if (usesTables()) return hiddenByTables(candidate);
  return fractionHidden(samplesOf(candidate.choice, hidingStance(*candidate.choice.point)));
}

float SightJudge::margin(const Candidate& candidate) {
  const Pose pose{candidate.choice.position, candidate.choice.facing};
  const float up = metrics_.hidingTop(candidate.choice.point->type);
  const float shoulder = metrics_.shoulder;
  return fractionHidden(std::array{pose.at(1.5F * shoulder, up), pose.at(2 * shoulder, up),
                                   pose.at(-1.5F * shoulder, up), pose.at(-2 * shoulder, up)});
}

bool SightJudge::obstructed(Vec3 muzzle, Vec3 eye) const {
  return std::ranges::any_of(memory_.obstacles, [&](const Obstacle& each) { return each.blocksSight(muzzle, eye); });
}

bool SightJudge::canShoot(Vec3 muzzle, Vec3 eye) {
  return test(muzzle, eye) == Visibility::clear && !obstructed(muzzle, eye);
}

bool SightJudge::hasShotAt(const Choice& choice, Vec3 eye) {
  return std::ranges::any_of(choice.point->muzzles, [&](const std::optional<Vec3>& muzzle) {
    return muzzle && canShoot(carried(*muzzle, choice), eye);
  });
}

// A threat cannot step through a wall.
std::optional<Vec3> SightJudge::stepAside(const Threat& threat, Vec3 seenFrom, float metres) {
  const Vec3 eye = threat.eye + leftOf(normalized(flat(threat.eye - seenFrom))) * metres;
  return test(threat.eye, eye) == Visibility::clear ? std::optional(eye) : std::nullopt;
}

bool SightJudge::mayGetShot(const Candidate& candidate) {
  for (const Threat& threat : memory_.threats) {
    if (threat.weight == 0) continue;
    for (const float metres : {kFewSteps / 2, -kFewSteps / 2, kFewSteps, -kFewSteps})
      if (const auto eye = stepAside(threat, candidate.choice.position, metres);
          eye && hasShotAt(candidate.choice, *eye))
        return true;
  }
  return false;
}

bool SightJudge::keepsShot(const Candidate& candidate) {
  const Choice& choice = candidate.choice;
  const std::array samples = samplesOf(choice, hidingStance(*choice.point));
  for (const float metres : {kFewSteps, -kFewSteps}) {
    bool shot = false;
    for (const Threat& threat : memory_.threats) {
      const Vec3 eye = stepAside(threat, choice.position, metres).value_or(threat.eye);
      const auto seen = [&](Vec3 sample) { return test(sample, eye) != Visibility::blocked; };
      if (threat.weight >= kLikely && std::ranges::all_of(std::span(samples).first(kShoulderSamples), seen))
        return false;
      shot = shot || hasShotAt(choice, eye);
    }
    if (!shot) return false;
  }
  return true;
}

// It takes the surest shot at the heaviest threat. Of equals, the first threat and the first side win.
void SightJudge::aim(Candidate& candidate) {
  Choice& choice = candidate.choice;
  choice.shot = 0;
  choice.side.reset();
  float best = 0;
  for (std::size_t target = 0; target < memory_.threats.size(); ++target) {
    const Threat& threat = memory_.threats[target];
    for (const Side side : kSides) {
      const auto& baked = choice.point->muzzle(side);
      if (!baked || best >= threat.weight) continue;
      const Vec3 muzzle = carried(*baked, choice);
      float chance = 0;
      if (usesTables())
        chance = tablesOf(candidate).sees(side, threat.eye, choice.hidden >= kLikely);
      else if (test(muzzle, threat.eye) == Visibility::clear)
        chance = 1;
      if (!gameRays_) chance = std::max(chance, benefitOfDoubt_);
      if (chance * threat.weight <= best || (choice.side && chance < kLikely) || obstructed(muzzle, threat.eye))
        continue;
      best = chance * threat.weight;
      choice.shot = chance;
      if (chance < kLikely) continue;
      choice.side = side;
      choice.target = target;
      choice.muzzle = muzzle;
    }
  }
  choice.action = choice.side ? actionFor(*choice.side) : 0;
}

}  // namespace coverbake::runtime
