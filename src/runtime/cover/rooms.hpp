// The room that bodies take up at their points, and how they get in each other's way.
#pragma once

#include <mutex>

#include "core/geometry.hpp"
#include "core/world_data.hpp"
#include "coverbake/claims.hpp"

namespace coverbake::runtime {

/// Metres along its line that a stance may be from its point.
inline float furthestSlide(const Body& body) {
  constexpr float kRadii = 6;
  return kRadii * body.radius;
}

inline Claim claimOn(const WorldData& world, const Choice& choice, NpcId npc) {
  const Body& body = world.bodies[choice.point->body];
  return {npc, choice.point->id, choice.position, body.radius, body.height, choice.point->body};
}

/// Whether two bodies would touch.
inline bool overlap(const Claim& a, const Claim& b) {
  const Vec3 offset = b.position - a.position;
  const float apart = a.radius + b.radius;
  return a.point == b.point ||
         (dot(flat(offset), flat(offset)) < apart * apart && offset.y < a.height && -offset.y < b.height);
}

/// The measure of `Weights::bunching`.
inline float bunching(const Claim& a, const Claim& b) {
  constexpr float kElbowRoom = 3;  // Metres.
  return std::max(0.0F, 1 - distance(a.position, b.position) / kElbowRoom);
}

/// Whether a shot would pass through a friend who stands up.
inline bool passesThrough(Vec3 muzzle, Vec3 target, const Claim& other) {
  constexpr float kNearMiss = 0.1F;  // Metres.
  const Vec3 nearest = nearestFromAbove(muzzle, target, other.position);
  const float above = nearest.y - other.position.y;
  return flatDistance(nearest, other.position) < other.radius + kNearMiss && above > 0 &&
         above < other.height + kNearMiss && nearest != muzzle;
}

/// Whether one who stands at `choice` has a friend in the way, of its shot or of one that it takes over the top.
inline bool firesThrough(const Choice& choice, Vec3 target, const Claim& other) {
  const Vec3 overTheTop{choice.position.x, choice.muzzle.y, choice.position.z};
  return choice.side && (passesThrough(choice.muzzle, target, other) || passesThrough(overTheTop, target, other));
}

}  // namespace coverbake::runtime

/// Holds the lock of a `Claims`, so that several changes count as one.
class coverbake::detail::LockedClaims {
 public:
  explicit LockedClaims(Claims& claims) : lock_(claims.mutex_), claims_(claims.claims_) {}

  /// Moves the NPC's claim, unless another's overlaps it.
  bool take(const Claim& wanted);
  /// Gives the claim that the NPC had.
  std::optional<Claim> release(NpcId npc);

  // These take the lock themselves.
  static std::optional<Claim> find(const Claims& claims, NpcId npc);
  static void within(const Claims& claims, const Bounds& region, Vector<Claim>& found);
  /// Adds one to a claim's `answersWithoutShot`, or starts the count again.
  static void countAnswer(const Claims& claims, const Claim& claim, bool withoutShot);

 private:
  std::unique_lock<std::shared_mutex> lock_;
  Vector<Claim>& claims_;
};
