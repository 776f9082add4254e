// Who holds which point, so that two NPCs never stand in one place.
#pragma once

#include <shared_mutex>
#include <span>
#include <vector>

#include "coverbake/hooks.hpp"
#include "coverbake/query.hpp"

namespace coverbake {

/// The room that one NPC takes up at its point.
struct Claim {
  NpcId npc = NpcId::none;
  PointId point = PointId::none;
  Vec3 position;
  float radius = 0, height = 0;
  std::uint8_t body = 0;
  std::uint32_t answersWithoutShot = 0;  ///< How many queries in a row have found the point hidden, but with no shot.
};

namespace detail {
class LockedClaims;
}

/// Each NPC holds at most one point. Every method may be called from any thread.
class Claims {
 public:
  /// Moves the NPC's claim to a choice: to its point, and to the room that the body takes at its stance. Fails, and
  /// changes nothing, if the choice has no point, or if another's claim overlaps it: as when another thread took it
  /// since the query.
  [[nodiscard]] bool claim(NpcId npc, const World& world, const Choice& choice);
  /// Likewise, for a body that stands on the point itself.
  [[nodiscard]] bool claim(NpcId npc, const World& world, const Point& point);
  void release(NpcId npc);

  /// `PointId::none` if the NPC holds no point.
  PointId held(NpcId npc) const;

  /// Replaces the contents of `claims` with those that reach into `region`.
  void within(const Bounds& region, std::vector<Claim>& claims) const;

  /// Releases, and returns, the claims whose points have left `world`, were disabled by `damage`, or are under one
  /// of the `boxes`. Call it after an object is destroyed, or with each new snapshot of a live level. A claim
  /// whose tile is merely not loaded is kept.
  std::vector<Claim> releaseVoid(const World& world, const Damage* damage = nullptr, std::span<const Box> boxes = {});

 private:
  friend class detail::LockedClaims;

  mutable std::shared_mutex mutex_;
  mutable detail::Vector<Claim> claims_;  ///< A query changes only `Claim::answersWithoutShot`.
};

/// A choice for each member of a squad, in order. A member who is left without has a null `point`.
struct SquadAnswer {
  std::span<const Choice> choices;
  bool limited = false;     ///< The call, or one of its queries, met its limit, so there may be a better assignment.
  std::uint32_t steps = 0;  ///< The work that it did.

  const Choice& operator[](std::size_t member) const { return choices[member]; }
  std::size_t size() const { return choices.size(); }
  auto begin() const { return choices.begin(); }
  auto end() const { return choices.end(); }
};

/// Chooses for a whole squad at once, and claims what it chose: cover for as many members as can have it, then the
/// highest total score, which counts bunching and crossfire between them. Each query needs its own `npc`; its `claims`
/// and `count` are not read. The members keep their old claims until all move to their new ones in one step.
///
/// The members share `limit`, and each query's own limit holds too. The result points into `workspace`, and lasts until
/// its next `assignSquad`.
SquadAnswer assignSquad(const World& world, std::span<const CoverQuery> squad, Claims& claims, Workspace& workspace,
                        const WorkLimit& limit = {});

}  // namespace coverbake
