// Who holds which point, so that two NPCs never stand in one place.
#pragma once

#include <shared_mutex>
#include <span>
#include <vector>

#include "coverbake/query.hpp"

namespace coverbake {

/// The room that one NPC takes up at its point.
struct Claim {
  NpcId npc = NpcId::none;
  PointId point = PointId::none;
  Vec3 position;
  float radius = 0, height = 0;
  std::uint8_t body = 0;
};

/// Each NPC holds at most one point. Every method may be called from any thread.
class Claims {
 public:
  /// Moves the NPC's claim to a point of `world`. Fails, and changes nothing, if another's claim overlaps it: as
  /// when another thread took it since the query.
  [[nodiscard]] bool claim(NpcId npc, const World& world, const Point& point);
  void release(NpcId npc);

  /// `PointId::none` if the NPC holds no point.
  PointId held(NpcId npc) const;

  /// Replaces the contents of `claims` with those that reach into `region`.
  void within(const Bounds& region, std::vector<Claim>& claims) const;

  /// Releases, and returns, the claims whose points have left `world`, were disabled by `damage`, or are under one
  /// of the `boxes`. Call it after an object is destroyed, or with each new snapshot of a live level.
  std::vector<Claim> releaseVoid(const World& world, const Damage* damage = nullptr, std::span<const Box> boxes = {});

 private:
  mutable std::shared_mutex mutex_;
  std::vector<Claim> claims_;
};

/// Chooses for a whole squad at once, and claims what it chose: cover for as many members as can have it, then the
/// highest total score. Each query needs its own `npc`; its `claims` and `count` are not read.
///
/// Gives a choice for each query, in order, with a null `point` for a member left without. The result points into
/// `workspace`, and lasts until its next `assignSquad`.
std::span<const Choice> assignSquad(const World& world, std::span<const CoverQuery> squad, Claims& claims,
                                    Workspace& workspace);

}  // namespace coverbake
