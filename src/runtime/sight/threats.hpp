// The threats of one query, with their weights and the places where their eyes may be.
#pragma once

#include <array>
#include <span>

#include "core/memory.hpp"
#include "core/tiles.hpp"
#include "coverbake/path.hpp"

namespace coverbake::runtime {

struct Threat {
  Vec3 eye;
  float weight = 1;  ///< From 0 to 1, where 1 is that of the heaviest threat.
  float doubt = 0;   ///< Metres.

  /// The two ends of its doubt, to the left and the right as seen from `place`.
  std::array<Vec3, 2> doubtfulEyes(Vec3 place) const {
    const Vec3 aside = leftOf(normalized(flat(eye - place))) * doubt;
    return {eye + aside, eye - aside};
  }
};

inline bool isValid(std::span<const Vec3> eyes, std::span<const ThreatDetail> details) {
  const auto valid = [](const ThreatDetail& detail) {
    return detail.weight >= 0 && std::isfinite(detail.weight) && detail.doubt >= 0 && detail.doubt <= kMaxCoordinate;
  };
  return std::ranges::all_of(eyes, inRange) && std::ranges::all_of(details, valid) &&
         (details.empty() || details.size() == eyes.size());
}

/// Replaces the contents of `threats`.
inline void gatherThreats(std::span<const Vec3> eyes, std::span<const ThreatDetail> details, Vector<Threat>& threats) {
  float heaviest = 0;
  for (const ThreatDetail& detail : details) heaviest = std::max(heaviest, detail.weight);
  threats.clear();
  for (std::size_t i = 0; i < eyes.size(); ++i) {
    if (details.empty())
      threats.push_back({eyes[i]});
    else
      threats.push_back({eyes[i], heaviest > 0 ? details[i].weight / heaviest : 0, details[i].doubt});
  }
}

}  // namespace coverbake::runtime
