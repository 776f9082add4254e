#include "cover/criteria.hpp"

namespace coverbake::baker {
namespace {

/// A setting under this share accepts a body that partly shows. One over it is applied by `filterPoints`.
constexpr float kWholeBodyShelter = 0.8F;

// These are fractions of the height of the hiding body. For the crouched human they come to 0.7 and 0.62 m.
constexpr float kMidBody = 0.7F / 0.85F;
constexpr float kLowLean = 0.62F / 0.85F;

/// The edge of a corner stands this fraction of the way from the shoulder to the muzzle of a lean.
constexpr float kEdgeAlongLean = 0.375F;

// These are metres for a human.
constexpr float kObstacleBuildReach = 4.6F;  // The longest ray is the one that looks for a dash.
constexpr float kClosestStandoff = 0.32F;
constexpr float kTerrainCoverReach = 3.5F;
constexpr float kTerrainFireLine = 9;  // A shot that clears this much has cleared the crest, not just part of a hill.

/// A measure that the game gives is the only one that its animations fit. Otherwise a few are tried.
std::vector<float> overMuzzlesOf(const Body& body, const BodyMetrics& metrics, CoverKind kind) {
  const float scale = metrics.heightScale;
  if (kind == CoverKind::prone) {
    if (body.proneMuzzle) return {*body.proneMuzzle, metrics.crouchedAim, metrics.aim};
    const float onElbows = metrics.proneTop + 0.2F * scale;
    const float onHands = metrics.proneTop + 0.35F * scale;
    return {onElbows, onHands, metrics.crouchedAim, metrics.aim};
  }
  if (body.standingMuzzle) return {metrics.aim};
  const float stooped = 1.3F * scale;
  const float halfRisen = 1.15F * scale;
  const float kneeling = 1.0F * scale;
  return {metrics.aim, metrics.eye, stooped, halfRisen, kneeling};
}

std::array<float, 4> spreadOver(const std::vector<float>& heights) {
  const auto [lowest, highest] = std::ranges::minmax(heights);
  return {lowest, std::lerp(lowest, highest, 1.0F / 3), std::lerp(lowest, highest, 2.0F / 3), highest};
}

std::vector<float> leansOf(const Body& body, const BodyMetrics& metrics, CoverKind kind) {
  constexpr std::array kHumanLeans{0.6F, 0.7F, 0.8F, 0.52F, 0.44F};
  if (kind == CoverKind::terrain) return {};
  if (body.lean) return {*body.lean};
  std::vector<float> leans(kHumanLeans.begin(), kHumanLeans.end());
  for (float& lean : leans) lean *= metrics.widthScale;
  return leans;
}

}  // namespace

std::vector<CoverKind> coverKindsOf(const Settings& settings, const Body& body) {
  std::vector kinds{CoverKind::obstacle};
  if (settings.terrainCover) kinds.push_back(CoverKind::terrain);
  if (body.prone) kinds.push_back(CoverKind::prone);
  return kinds;
}

CoverKind coverKindOf(const Point& point) {
  if ((point.tags & tag::terrain) != 0) return CoverKind::terrain;
  return point.type == CoverType::prone ? CoverKind::prone : CoverKind::obstacle;
}

float buildReachOf(const Settings& settings, const Body& body) {
  const BodyMetrics metrics(body);
  const BodyMetrics usual(Body{body.name, body.radius, body.height});
  const float further = metrics.coverReach - usual.coverReach + std::max(metrics.lean - usual.lean, 0.0F);
  const float reach = settings.terrainCover ? kTerrainFireLine + 1 : kObstacleBuildReach;
  return reach * std::max(metrics.widthScale, metrics.heightScale) + 2 * further;
}

Criteria::Criteria(const Settings& settings, const Body& body, CoverKind ofKind)
    : BodyMetrics(body),
      kind(ofKind),
      method(settings.method),
      keepsHidingPlaces(settings.hidingPlaces && kind == CoverKind::obstacle),
      top(hidingTop(kind == CoverKind::prone ? CoverType::prone : CoverType::low)),
      bottom(std::min(shin, top / 4)),
      midBody(top * kMidBody),
      lowLean(top * kLowLean),
      overMuzzles(overMuzzlesOf(body, *this, kind)),
      slitHeights(spreadOver(overMuzzles)),
      leans(leansOf(body, *this, kind)),
      cornerInset(std::lerp(shoulder, lean, kEdgeAlongLean)),
      closestStandoff(body.standoff.value_or(kClosestStandoff * widthScale)),
      spacing(settings.spacing * widthScale),
      minShelter(kWholeBodyShelter),
      minWidth(2 * shoulder),
      lowCover(body.low) {
  if (settings.minShelter < kWholeBodyShelter) judgeByShelterAlone(settings.minShelter);
  minWidth = body.minWidth.value_or(minWidth);
  if (kind != CoverKind::terrain) return;
  coverReach = kTerrainCoverReach * widthScale;
  fireLine = kTerrainFireLine * widthScale;
}

void Criteria::judgeByShelterAlone(float share) {
  needsSilhouette = false;
  minShelter = share;
  minWidth = 0;
}

bool Criteria::shelters(float share) const {
  constexpr float kRounding = 1e-4F;
  return needsSilhouette ? share >= minShelter - kRounding : share > minShelter;
}

std::optional<CoverType> Criteria::typeAt(float coverHeight) const {
  constexpr float kRoundingMetres = 0.005F;
  if (kind == CoverKind::prone) return CoverType::prone;
  if (kind == CoverKind::terrain) return CoverType::low;
  if (coverHeight >= highCover - kRoundingMetres) return CoverType::high;
  if (!lowCover || (coverHeight >= (*lowCover)[0] - kRoundingMetres && coverHeight <= (*lowCover)[1] + kRoundingMetres))
    return CoverType::low;
  return std::nullopt;
}

}  // namespace coverbake::baker
