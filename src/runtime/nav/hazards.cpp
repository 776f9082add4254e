#include "nav/hazards.hpp"

#include "core/geometry.hpp"

namespace coverbake::runtime {
namespace {

constexpr float kChestHeight = 2 / 3.0F;  // A fraction of a running body's height.

/// Metres of walking that a metre inside a danger is worth. It is so high that the way out is all but the shortest.
constexpr float kDangerCost = 100;

}  // namespace

void Hazards::begin(const Body& body, float sightCost, std::span<const Threat> threats, const Absentees& absent,
                    std::span<const Obstacle> obstacles) {
  bodyHeight_ = body.height;
  sightCost_ = sightCost;
  dangers_.clear();
  threats_.clear();
  if (threats.empty()) return;
  threats_.assign(threats.begin(), threats.end());
  destroyed_.assign(absent.destroyed.begin(), absent.destroyed.end());
  openDoors_.assign(absent.openDoors.begin(), absent.openDoors.end());
  obstacles_.assign(obstacles.begin(), obstacles.end());
  sight_.emplace(cells_.graph().world(), Absentees{destroyed_, openDoors_}, obstacles_, effort_);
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

// All but sight is cheap to measure, and is added up at once.
void TollMeter::begin(std::span<const Waypoint> trail, float enough) {
  trail_ = hazards_.threats_.empty() ? trail.first(0) : trail;
  sample_ = 0;
  enough_ = enough;
  toll_ = {};
  for (std::size_t i = 1; i < trail.size(); ++i) {
    const Waypoint& from = trail[i - 1];
    const Vec3 to = trail[i].position;
    const bool walks = from.onward == Passage::opening;
    toll_.length += walks ? flatDistance(from.position, to) * hazards_.cells_.weight(from.cell) : from.jumpCost;
    toll_.danger += kDangerCost * hazards_.metresInDanger(from.position, to);
  }
}

bool TollMeter::run() {
  for (; trail_.size() > 1; trail_ = trail_.subspan(1), sample_ = 0) {
    const Waypoint& from = trail_[0];
    const Vec3 to = trail_[1].position;
    const bool walks = from.onward == Passage::opening;
    const float metres = walks ? flatDistance(from.position, to) : distance(from.position, to);
    const float samples = std::ceil(metres / spacing_);
    for (; sample_ < static_cast<int>(samples); ++sample_) {
      if (toll_.cost() > enough_) return true;
      if (hazards_.effort_.exhausted()) return false;
      const Vec3 place = mix(from.position, to, (static_cast<float>(sample_) + 0.5F) / samples);
      const float exposure = hazards_.exposureAt(walks ? hazards_.cells_.onGround(from.cell, place).position : place);
      toll_.exposed += exposure > 0 ? metres / samples : 0;
      toll_.sight += hazards_.sightCost_ * exposure * metres / samples;
    }
  }
  return true;
}

}  // namespace coverbake::runtime
