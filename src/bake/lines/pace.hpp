// How far a sliding body steps next. It strides along a straight wall, and halves its step to find where cover ends.
#pragma once

#include <optional>

#include "core/body_metrics.hpp"
#include "coverbake/line.hpp"

namespace coverbake::baker {

class Pace {
 public:
  /// The rays of usual steps just meet. Those of strides leave a gap that is no wider than a slit between planks.
  explicit Pace(const BodyMetrics& metrics) : usual_(2 * metrics.shoulder), stride_(usual_ + metrics.radius / 2) {}

  float step() const { return step_; }
  /// What ends the trail, once the body is close enough to that.
  std::optional<LineEndKind> end() const { return hasEnded_ ? std::optional(ahead_) : std::nullopt; }

  void stopped(LineEndKind kind) {
    if (step_ > usual_) {
      step_ = stride_ = usual_;  // The end is near, and is found in the same steps however the body came to it.
      return;
    }
    // An open end is a corner to lean round, so it is found more closely than one that merely stops the body.
    hasEnded_ = step_ <= usual_ / (kind == LineEndKind::open ? 8.0F : 4.0F);
    wasStopped_ = true;
    ahead_ = kind;
    step_ /= 2;
  }

  void moved(const Pose& from, const Pose& to) {
    constexpr float kSameWay = 0.9999F;  // The cosine of 0.8 degrees.
    constexpr float kLevelMetres = 0.02F;
    const bool isStraight = dot(from.facing, to.facing) > kSameWay && std::abs(to.feet.y - from.feet.y) < kLevelMetres;
    // Along a straight wall, another step of this length would end just where the last was stopped.
    if (wasStopped_ && isStraight)
      stopped(ahead_);
    else if (wasStopped_)
      wasStopped_ = false;
    else
      step_ = isStraight && step_ >= usual_ ? stride_ : std::min(2 * step_, usual_);
  }

 private:
  float usual_, stride_;
  float step_ = usual_;
  bool wasStopped_ = false;  ///< Whether a step of twice this length was.
  bool hasEnded_ = false;
  LineEndKind ahead_ = LineEndKind::open;  ///< What stopped it.
};

}  // namespace coverbake::baker
