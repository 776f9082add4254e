#include "coverbake/digging.hpp"

#include <utility>

#include "core/geometry.hpp"

namespace coverbake {
namespace {

// Straight ahead first, then to the sides: a body is also stopped by what only its shoulder touches.
constexpr std::array<float, 9> kTraceDegrees{0, 20, -20, 45, -45, 70, -70, 90, -90};

// Waist, knee and head, as shares of the body's height.
constexpr std::array<float, 3> kTraceHeights{0.5F, 0.25F, 0.9F};

}  // namespace

DigLoop::DigLoop(Trace trace, Dig dig, DigSettings settings)
    : trace_(std::move(trace)), dig_(std::move(dig)), settings_(std::move(settings)) {}

void DigLoop::reset() {
  checkpoint_.reset();
  timer_ = 0;
  digging_ = false;
}

DigLoop::State DigLoop::update(float seconds, Vec3 position, Vec3 toward) {
  if (!checkpoint_) {
    checkpoint_ = position;
    return State::moving;
  }
  if (seconds > 0) timer_ += seconds;
  if (digging_) {
    if (timer_ < settings_.digSeconds) return State::digging;
    reset();
    if (dig_) dig_(object_);
    return State::dug;
  }
  if (timer_ < settings_.checkSeconds) return State::moving;

  timer_ = 0;
  const float progress = distance(*checkpoint_, position);
  checkpoint_ = position;
  if (progress >= settings_.minProgress) return State::moving;
  std::optional<std::string> found = traceAhead(position, toward);
  if (!found) return State::stuck;
  object_ = std::move(*found);
  digging_ = true;
  return State::digging;
}

std::optional<std::string> DigLoop::traceAhead(Vec3 position, Vec3 toward) const {
  const Vec3 ahead = normalized(flat(toward - position)) * (settings_.body.radius + settings_.reach);
  if (!trace_ || !isFinite(position) || !isFinite(ahead) || ahead == Vec3{}) return std::nullopt;
  for (const float degrees : kTraceDegrees) {
    const float angle = degrees * kRadiansPerDegree;
    for (const float height : kTraceHeights) {
      const Vec3 from = position + kUp * (height * settings_.body.height);
      if (auto object = trace_(from, from + ahead * std::cos(angle) + leftOf(ahead) * std::sin(angle))) return object;
    }
  }
  return std::nullopt;
}

}  // namespace coverbake
