// What became of a candidate. The statistics, `explain` and the viewer all read these.
#pragma once

#include <cstdint>
#include <string_view>

#include "coverbake/point.hpp"

namespace coverbake::baker {

/// They are in the order of the stages, so a candidate passed every test before the one that names its reason.
enum class RejectReason : std::uint8_t {
  openSpace,
  tooLow,
  noWayToFire,
  leanOffLedge,
  duplicate,
  noGround,
  noRoom,
  offNavmesh,
  noShelter,
  bodyShows,
  notCover,
  tooFar,
  oddHeight,
  tooNarrow,
  crowded,
  smallIsland,
  unreachable,
  forbidden,
  removed,
  sealed,
  none,  ///< It was not rejected.
};
inline constexpr std::size_t kRejectReasons = static_cast<std::size_t>(RejectReason::none) + 1;

struct RejectReasonInfo {
  std::string_view code;     ///< The word in the report, which never changes.
  std::string_view stage;    ///< "cull", "place", "scan", "space" or "merge".
  std::string_view passed;   ///< What is true of a candidate that gets past this test.
  std::string_view failed;   ///< What is true of one that does not.
  std::string_view measure;  ///< What `TracedCandidate::measured` and `limit` are. Empty if they mean nothing.
  std::string_view unit;     ///< "m", "m2", or "%" for a share from 0 to 1.
  std::string_view remedy;   ///< The setting or the edit that would change the outcome.
};

const RejectReasonInfo& infoOf(RejectReason reason);

/// Why a candidate was rejected, with what was measured and the limit that it missed.
struct BakeRejection {
  RejectReason reason = RejectReason::none;
  float measured = 0, limit = 0;
  NameId object = NameId::none;   ///< What the deciding ray hit.
  PointId rival = PointId::none;  ///< The point that crowded it out.

  explicit operator bool() const { return reason != RejectReason::none; }
  friend bool operator==(const BakeRejection&, const BakeRejection&) = default;
};

/// A place and direction that was tried.
struct TracedCandidate {
  Vec3 position, facing;
  RejectReason reason = RejectReason::none;
  std::uint8_t body = 0;
  float measured = 0, limit = 0;
  NameId object = NameId::none;   ///< What the deciding ray hit.
  PointId point = PointId::none;  ///< The point that it became, or that crowded it out.
};

}  // namespace coverbake::baker
