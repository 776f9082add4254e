#include "coverbake/claims.hpp"

#include "core/tiles.hpp"
#include "cover/rooms.hpp"
#include "coverbake/damage.hpp"
#include "runtime/obstacle.hpp"

namespace coverbake {
namespace {

using detail::LockedClaims;

/// Metres from a claim to its point, which may have shifted between snapshots, or been slid away from.
constexpr float kDrift = 2;

bool isVoid(const Claim& claim, const WorldData& world, const Damage* damage, std::span<const Box> boxes) {
  const Point* point = nullptr;
  forEachPoint(world, claim.body, claim.position, kDrift, [&](TileIndex tile, std::uint32_t index) {
    if (world.tiles[tile]->points[index].id == claim.point) point = &world.tiles[tile]->points[index];
  });
  if (point == nullptr) return !world.streamed && !isUnloadedNear(world, claim.body, claim.position, kPointOverhang);
  if (damage != nullptr && !damage->condition(*point).usable) return true;
  const Body& body = world.bodies[claim.body];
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
  (own != nullptr ? *own : claims_.emplace_back()) = wanted;
  return true;
}

void LockedClaims::release(NpcId npc) {
  std::erase_if(claims_, [npc](const Claim& claim) { return claim.npc == npc; });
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

PointId Claims::held(NpcId npc) const {
  const std::shared_lock lock(mutex_);
  const auto found = std::ranges::find(claims_, npc, &Claim::npc);
  return found == claims_.end() ? PointId::none : found->point;
}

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
