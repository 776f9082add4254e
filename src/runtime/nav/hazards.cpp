#include "nav/hazards.hpp"

#include "core/geometry.hpp"

namespace coverbake::runtime {
namespace {

constexpr float kChestHeight = 2 / 3.0F;  // A fraction of a running body's height.
constexpr float kSampleSpacing = 0.33F;   // Metres.

/// Metres of walking that a metre inside a danger is worth. It is so high that the way out is all but the shortest.
constexpr float kDangerCost = 100;

}  // namespace

void Hazards::begin(const Body& body, float sightCost, std::span<const Threat> threats,
                    std::span<const NameId> destroyed, std::span<const Obstacle> obstacles) {
  bodyHeight_ = body.height;
  sightCost_ = sightCost;
  dangers_.clear();
  threats_.clear();
  if (threats.empty() || cells_.graph().world().version == 1) return;
  threats_.assign(threats.begin(), threats.end());
  destroyed_.assign(destroyed.begin(), destroyed.end());
  obstacles_.assign(obstacles.begin(), obstacles.end());
  sight_.emplace(cells_.graph().world(), destroyed_, obstacles_, effort_);
}

// Ground that no loaded tile is known to hide counts as seen.
float Hazards::exposureAt(Vec3 feet) {
  const Vec3 chest = feet + kUp * (kChestHeight * bodyHeight_);
  const auto sees = [&](Vec3 eye) { return sight_ && sight_->test(chest, eye) != Visibility::blocked; };
  float exposure = 0;
  for (const Threat& threat : threats_) {
    if (threat.weight <= exposure) continue;
    if (sees(threat.eye) || (threat.doubt > 0 && std::ranges::any_of(threat.doubtfulEyes(feet), sees)))
      exposure = threat.weight;
  }
  return exposure;
}

float Hazards::surchargeAt(Vec3 feet) {
  float surcharge = sightCost_ > 0 ? sightCost_ * exposureAt(feet) : 0;
  for (const Danger& danger : dangers_)
    if (distanceToSegment(feet, feet + kUp * bodyHeight_, danger.center) < danger.radius) surcharge += kDangerCost;
  return surcharge;
}

float Hazards::metresInDanger(Vec3 from, Vec3 to) const {
  const float span = distance(from, to);
  float metres = 0;
  for (const Danger& danger : dangers_) {
    // The part of the body that is level with the centre is the last to leave.
    const Vec3 center = danger.center - kUp * std::clamp(danger.center.y - from.y, 0.0F, bodyHeight_);
    const float along = dot(center - from, normalized(to - from));
    const float squared = danger.radius * danger.radius - dot(center - from, center - from) + along * along;
    const float half = std::sqrt(std::max(squared, 0.0F));
    metres += std::clamp(along + half, 0.0F, span) - std::clamp(along - half, 0.0F, span);
  }
  return metres;
}

Toll Hazards::tollOf(std::span<const Waypoint> trail) {
  Toll toll;
  for (std::size_t i = 1; i < trail.size(); ++i) {
    const Waypoint& from = trail[i - 1];
    const Vec3 to = trail[i].position;
    const bool walks = from.onward == Passage::opening;
    const float metres = walks ? flatDistance(from.position, to) : distance(from.position, to);
    toll.length += walks ? metres * cells_.weight(from.cell) : from.jumpCost;
    toll.danger += kDangerCost * metresInDanger(from.position, to);

    const float samples = threats_.empty() ? 0 : std::ceil(metres / kSampleSpacing);
    for (int sample = 0; sample < static_cast<int>(samples); ++sample) {
      const Vec3 place = mix(from.position, to, (static_cast<float>(sample) + 0.5F) / samples);
      const float exposure = exposureAt(walks ? cells_.onGround(from.cell, place).position : place);
      toll.exposed += exposure > 0 ? metres / samples : 0;
      toll.sight += sightCost_ * exposure * metres / samples;
    }
  }
  return toll;
}

}  // namespace coverbake::runtime
