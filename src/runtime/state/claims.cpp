#include "coverbake/claims.hpp"

#include <mutex>

#include "cover/evaluator.hpp"
#include "coverbake/damage.hpp"

namespace coverbake {
namespace runtime {

bool overlap(const Claim& a, const Claim& b) {
  const Vec3 offset = b.position - a.position;
  const float apart = a.radius + b.radius;
  return a.point == b.point ||
         (dot(flat(offset), flat(offset)) < apart * apart && offset.y < a.height && -offset.y < b.height);
}

Claim claimOn(const WorldData& world, const Point& point, NpcId npc) {
  const Body& body = world.bodies[point.body];
  return {npc, point.id, point.position, body.radius, body.height, point.body};
}

}  // namespace runtime

namespace {

/// Metres that a point can shift between snapshots and keep its id.
constexpr float kDrift = 1;

bool isVoid(const Claim& claim, const WorldData& world, const Damage* damage, std::span<const Box> boxes) {
  const Point* point = nullptr;
  forEachPoint(world, claim.body, claim.position, kDrift, [&](TileIndex tile, std::uint32_t index) {
    if (world.tiles[tile]->points[index].id == claim.point) point = &world.tiles[tile]->points[index];
  });
  if (point == nullptr || (damage != nullptr && !damage->condition(*point).usable)) return true;
  const Body& body = world.bodies[claim.body];
  return std::any_of(boxes.begin(), boxes.end(),
                     [&](const Box& box) { return runtime::Obstacle(box).gapTo(body, point->position) < body.radius; });
}

}  // namespace

bool Claims::claim(NpcId npc, const World& world, const Point& point) {
  if (npc == NpcId::none || point.body >= world.bodies().size() || !inRange(point.position)) return false;
  const Claim wanted = runtime::claimOn(world.data(), point, npc);
  const std::unique_lock lock(mutex_);
  Claim* own = nullptr;
  for (Claim& claim : claims_) {
    if (claim.npc == npc)
      own = &claim;
    else if (runtime::overlap(claim, wanted))
      return false;
  }
  (own != nullptr ? *own : claims_.emplace_back()) = wanted;
  return true;
}

void Claims::release(NpcId npc) {
  const std::unique_lock lock(mutex_);
  std::erase_if(claims_, [npc](const Claim& claim) { return claim.npc == npc; });
}

PointId Claims::held(NpcId npc) const {
  const std::shared_lock lock(mutex_);
  const auto found = std::find_if(claims_.begin(), claims_.end(), [npc](const Claim& c) { return c.npc == npc; });
  return found == claims_.end() ? PointId::none : found->point;
}

void Claims::within(const Bounds& region, std::vector<Claim>& claims) const {
  claims.clear();
  const std::shared_lock lock(mutex_);
  for (const Claim& claim : claims_) {
    const Vec3 side{claim.radius, 0, claim.radius};
    if (region.overlaps({claim.position - side, claim.position + side + kUp * claim.height})) claims.push_back(claim);
  }
}

std::vector<Claim> Claims::releaseVoid(const World& world, const Damage* damage, std::span<const Box> boxes) {
  const std::unique_lock lock(mutex_);
  const auto firstVoid = std::stable_partition(
      claims_.begin(), claims_.end(), [&](const Claim& claim) { return !isVoid(claim, world.data(), damage, boxes); });
  std::vector<Claim> released(firstVoid, claims_.end());
  claims_.erase(firstVoid, claims_.end());
  return released;
}

}  // namespace coverbake
