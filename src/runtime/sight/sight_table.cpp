#include "sight/sight_table.hpp"

#include <numbers>

#include "core/geometry.hpp"

namespace coverbake::runtime {
namespace {

/// Within 40 degrees of straight ahead is where a point is most often both hidden from a threat and able to shoot it,
/// so that part of a ring gets more than half of its entries.
constexpr float kFocus = 0.22F;
constexpr float kInFocus = 0.55F;

constexpr float kHalfTurn = std::numbers::pi_v<float>;

float metresOf(std::uint8_t entry, float range) {
  const float root = (static_cast<float>(entry & kSightOpen) + 0.5F) / kSightOpen;
  return root * root * range;
}

/// An edge that passes between the body and a muzzle does so for only a sliver of directions if it is far away, and
/// the eye may well be outside that sliver. So trust falls from 1 toward a half with the edge's distance.
float trustIn(float metres) {
  constexpr float kHalfway = 6;
  return 1 - metres / (metres + kHalfway) / 2;
}

/// `std::atan2` in half turns, to a hundredth of a degree. It is quicker, and the same on every system.
float halfTurnsTo(float left, float ahead) {
  const float larger = std::max({std::abs(left), std::abs(ahead), std::numeric_limits<float>::min()});
  const float ratio = std::min(std::abs(left), std::abs(ahead)) / larger;
  const float squared = ratio * ratio;
  float turns = ratio * (0.318059F + squared * (-0.102233F + squared * (0.046557F - squared * 0.012410F)));
  turns = std::abs(left) > std::abs(ahead) ? 0.5F - turns : turns;
  return std::copysign(ahead < 0 ? 1 - turns : turns, left);
}

/// Maps -1 to 1 on to itself in straight pieces, so that `from` goes to `to`, and likewise below zero.
float warp(float value, float from, float to) {
  const float size = std::abs(value);
  return std::copysign(size < from ? size * to / from : to + (size - from) * (1 - to) / (1 - from), value);
}

/// The direction of an entry, one metre along the ground, for a point that faces +Z, whose left is +X.
Vec3 sightDirection(const SightRing& ring, int azimuth) {
  const float around = (2 * static_cast<float>(azimuth) + 1) / static_cast<float>(ring.count) - 1;
  const float angle = warp(around, kInFocus, kFocus) * kHalfTurn;
  return {std::sin(angle), ring.slope, std::cos(angle)};
}

/// The body's table was seen from the top of the crouched body, at the shoulder that the direction leans to.
Vec3 shoulderToward(const Body& body, const Point& point, bool left) {
  constexpr float kTop = 0.472F, kShoulder = 0.667F;  // Fractions of the body's height and of its radius.
  return point.position + kUp * (body.height * kTop) +
         leftOf(point.facing) * (body.radius * (left ? kShoulder : -kShoulder));
}

}  // namespace

/// The entries around the line from a place to an eye, and how much say each has.
class SightView::Fan {
 public:
  static constexpr std::size_t kAlongRing = 4;
  static constexpr std::size_t kSamples = 2 * kAlongRing;

  struct Sample {
    const SightRing* ring = kSightRings.data();
    int azimuth = 0;
    std::size_t entry = 0;
    float weight = 0;  ///< They add up to 1, or are all 0 if the eye is not a number.
  };

  Fan(Vec3 from, Vec3 facing, Vec3 eye, float range) : origin(from) {
    const Vec3 line = eye - origin;
    const float reach = std::max(length(flat(line)), 1e-3F);
    const float slope = line.y / reach;
    const float angle = halfTurnsTo(dot(line, leftOf(facing)), dot(line, facing));
    if (!std::isfinite(angle + slope)) return;
    firstClear = static_cast<int>(std::ceil(std::min(std::sqrt(reach / range), 1.0F) * kSightOpen - 0.5F));
    const float around = (warp(angle, kFocus, kInFocus) + 1) / 2;

    const SightRing* lower = kSightRings.data();
    std::size_t first = 0;
    for (; lower + 1 != &kSightRings.back() && lower[1].slope < slope; ++lower) first += lower->count;
    const float rise = std::clamp((slope - lower[0].slope) / (lower[1].slope - lower[0].slope), 0.0F, 1.0F);
    sampleRing(samples.data(), lower[0], first, around, 1 - rise);
    sampleRing(&samples[kAlongRing], lower[1], first + lower->count, around, rise);
  }

  Vec3 origin;
  int firstClear = 0;  ///< The least entry whose view is open, or ends beyond the eye.
  std::array<Sample, kSamples> samples;

 private:
  // The two outer entries have a small say, so that a line with room to spare beats one that only just gets by.
  static void sampleRing(Sample* out, const SightRing& ring, std::size_t first, float around, float fraction) {
    constexpr float kOuter = 0.15F;
    const float place = (around + 1) * static_cast<float>(ring.count) - 0.5F;
    const int before = static_cast<int>(place);
    const float past = place - static_cast<float>(before);
    const std::array<float, kAlongRing> weights{kOuter * (1 - past), (1 - 2 * kOuter) * (1 - past) + kOuter * past,
                                                (1 - 2 * kOuter) * past + kOuter * (1 - past), kOuter * past};
    for (int i = 0; i < static_cast<int>(kAlongRing); ++i) {
      int azimuth = before + i - 1;
      for (int lap = 0; lap < 2; ++lap) azimuth -= azimuth >= ring.count ? ring.count : 0;
      out[i] = {&ring, azimuth, first + azimuth, weights[i] * fraction};
    }
  }
};

// Gives 1 or 0, since a branch on what a table holds cannot be predicted.
inline float SightView::ends(const std::uint8_t* table, const Fan& fan, std::size_t sample) const {
  const std::uint8_t entry = table[fan.samples[sample].entry];
  if (!destroyed_.empty() && (entry & kSightDestructible) != 0 && fallen(entry, fan, sample)) return 0;
  return static_cast<float>(static_cast<int>((entry & kSightOpen) < fan.firstClear));
}

bool SightView::fallen(std::uint8_t entry, const Fan& fan, std::size_t sample) const {
  const auto& [ring, azimuth, index, weight] = fan.samples[sample];
  const float metres = metresOf(entry, range_);
  const Vec3 end = fan.origin + turnedToFace(sightDirection(*ring, azimuth), point_.facing) * metres;
  const float slack = body_.radius / 2 + 1.5F * std::sqrt(metres * range_) / kSightOpen;
  return std::ranges::any_of(destroyed_, [&](const Bounds& bounds) { return bounds.grown(slack).contains(end); });
}

float SightView::hidden(Vec3 eye) const {
  const bool left = dot(eye - point_.position, leftOf(point_.facing)) > 0;
  const Fan fan(shoulderToward(body_, point_, left), point_.facing, eye, range_);
  float chance = 0;
  for (std::size_t i = 0; i < Fan::kSamples; ++i) chance += ends(tables_, fan, i) * fan.samples[i].weight;
  return chance;
}

float SightView::sees(Side side, Vec3 eye) const {
  const auto& muzzle = point_.muzzle(side);
  if (!muzzle) return 0;
  const std::uint8_t* table = tables_ + kSightEntries;
  for (std::size_t before = 0; before < static_cast<std::size_t>(side); ++before)
    table += point_.muzzles[before] ? kSightEntries : 0;

  const Fan fan(*muzzle, point_.facing, eye, range_);
  float clear = 0;
  float hides = 0;
  float both = 0;
  for (std::size_t i = 0; i < Fan::kSamples; ++i) {
    const float weight = fan.samples[i].weight;
    const float open = 1 - ends(table, fan, i);
    const float shut = ends(tables_, fan, i);
    clear += open * weight;
    hides += shut * weight;
    both += open * shut * weight * trustIn(metresOf(tables_[fan.samples[i].entry], range_));
  }
  if (hidden(eye) < 0.5F) return clear;
  return hides > 0 ? both / hides : clear / 2;
}

}  // namespace coverbake::runtime
