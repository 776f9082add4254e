#include "coverbake/claims.hpp"

#include "core/tiles.hpp"
#include "cover/rooms.hpp"
#include "coverbake/damage.hpp"
#include "runtime/obstacle.hpp"

namespace coverbake {
namespace {

using detail::LockedClaims;

/// Metres by which a point may shift between snapshots, and keep its id.
constexpr float kDrift = 2;

bool isVoid(const Claim& claim, const WorldData& world, const Damage* damage, std::span<const Box> boxes) {
  if (claim.body >= world.bodies.size()) return !world.streamed;
  const Body& body = world.bodies[claim.body];
  const float reach = runtime::furthestSlide(body) + kDrift;
  const auto address = findPointNear(world, claim.point, claim.body, claim.position, reach);
  if (!address) return !world.streamed && !isUnloadedNear(world, claim.body, claim.position, reach);
  if (damage != nullptr && !damage->condition(world.tiles[address->tile]->points[address->index]).usable) return true;
  return std::ranges::any_of(
      boxes, [&](const Box& box) { return runtime::Obstacle(box).gapTo(body, claim.position) < body.radius; });
}

template <class Container>
void copyWithin(std::span<const Claim> claims, const Bounds& region, Container& found) {
  found.clear();
  for (const Claim& claim : claims) {
    const Vec3 side{claim.radius, 0, claim.radius};
    if (region.overlaps({claim.position - side, claim.position + side + kUp * claim.height})) found.push_back(claim);
  }
}

}  // namespace

bool LockedClaims::take(const Claim& wanted) {
  if (wanted.npc == NpcId::none) return false;
  Claim* own = nullptr;
  for (Claim& claim : claims_) {
    if (claim.npc == wanted.npc)
      own = &claim;
    else if (runtime::overlap(claim, wanted))
      return false;
  }
  if (own == nullptr) own = &claims_.emplace_back();
  const std::uint32_t answersWithoutShot =
      own->point == wanted.point ? own->answersWithoutShot : wanted.answersWithoutShot;
  *own = wanted;
  own->answersWithoutShot = answersWithoutShot;
  return true;
}

std::optional<Claim> LockedClaims::release(NpcId npc) {
  const auto found = std::ranges::find(claims_, npc, &Claim::npc);
  if (found == claims_.end()) return std::nullopt;
  const Claim released = *found;
  claims_.erase(found);
  return released;
}

std::optional<Claim> LockedClaims::find(const Claims& claims, NpcId npc) {
  const std::shared_lock lock(claims.mutex_);
  const auto found = std::ranges::find(claims.claims_, npc, &Claim::npc);
  return found != claims.claims_.end() ? std::optional(*found) : std::nullopt;
}

void LockedClaims::countAnswer(const Claims& claims, const Claim& claim, bool withoutShot) {
  if (!withoutShot && claim.answersWithoutShot == 0) return;
  const std::unique_lock lock(claims.mutex_);
  const auto found = std::ranges::find(claims.claims_, claim.npc, &Claim::npc);
  if (found != claims.claims_.end() && found->point == claim.point)
    found->answersWithoutShot = withoutShot ? found->answersWithoutShot + 1 : 0;
}

void LockedClaims::within(const Claims& claims, const Bounds& region, Vector<Claim>& found) {
  const std::shared_lock lock(claims.mutex_);
  copyWithin(claims.claims_, region, found);
}

bool Claims::claim(NpcId npc, const World& world, const Point& point) {
  return claim(npc, world, Choice{.point = &point, .position = point.position});
}

bool Claims::claim(NpcId npc, const World& world, const Choice& choice) {
  if (choice.point == nullptr || choice.point->body >= world.bodies().size() || !inRange(choice.position)) return false;
  return LockedClaims(*this).take(runtime::claimOn(world.data(), choice, npc));
}

void Claims::release(NpcId npc) { LockedClaims(*this).release(npc); }

PointId Claims::held(NpcId npc) const { return LockedClaims::find(*this, npc).value_or(Claim{}).point; }

void Claims::within(const Bounds& region, std::vector<Claim>& claims) const {
  const std::shared_lock lock(mutex_);
  copyWithin(claims_, region, claims);
}

std::vector<Claim> Claims::releaseVoid(const World& world, const Damage* damage, std::span<const Box> boxes) {
  const std::unique_lock lock(mutex_);
  std::vector<Claim> released;
  std::size_t kept = 0;
  for (const Claim& claim : claims_) {
    if (isVoid(claim, world.data(), damage, boxes))
      released.push_back(claim);
    else
      claims_[kept++] = claim;
  }
  claims_.resize(kept);
  return released;
}

}  // namespace coverbake
