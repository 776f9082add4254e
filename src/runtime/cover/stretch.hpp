// The part of a cover line that belongs to one point: from halfway to its left neighbour to halfway to its right one.
#pragma once

#include "cover/question.hpp"
#include "coverbake/slide.hpp"

namespace coverbake::runtime {

struct Stretch {
  LinePlace middle;            ///< The place that is nearest to the point.
  std::array<float, 2> reach;  ///< Metres from there to its left end, and to its right end.

  /// Metres to the left of the middle at which a body stands, or nothing if it is not on the stretch.
  std::optional<float> offsetOf(Vec3 feet, const Body& body) const;
};

/// Gives nothing for a point that has no line.
std::optional<Stretch> stretchOf(const Question& question, const Candidate& candidate);

}  // namespace coverbake::runtime
