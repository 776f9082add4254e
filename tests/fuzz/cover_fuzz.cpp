// Feeds the `.cover` reader each input as it is and with its checksums made right, and uses whatever loads.
#include <cstdlib>

#include "core/world_data.hpp"
#include "coverbake/claims.hpp"
#include "coverbake/damage.hpp"
#include "coverbake/detour.hpp"
#include "support/cover_file.hpp"

namespace {

using namespace coverbake;

void use(const World& world) {
  const std::vector<std::byte> saved = world.save();
  const auto again = World::load(saved);
  if (!again || again->save() != saved) std::abort();
  static_cast<void>(navmeshSet(world));

  Damage damage;
  for (const Object& object : world.data().catalogue->objects) damage.apply(world, object.name, 30);
  Workspace workspace;
  Claims claims;
  const std::array threats{Vec3{1.5F, 1.6F, -9}};
  const std::array boxes{Box{{-1, 0.5F, -1}, {1, 1, 1}, 20}};
  for (const Vec3 from : {Vec3{-3, 0, -3}, Vec3{4, 0, 4}}) {
    CoverQuery query = makeQuery(Tactic::takeCover, from, threats);
    query.npc = NpcId{1};
    query.damage = &damage;
    query.obstacles.boxes = boxes;
    assignSquad(world, {&query, 1}, claims, workspace);
    findPath(world, {from, -from, 0, from.x > 0, {boxes}}, workspace);
    for (const Object& object : world.data().catalogue->objects) damage.apply(world, object.name, kInfinity);
    claims.releaseVoid(world, &damage, boxes);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto input = std::as_bytes(std::span(data, size));
  static_cast<void>(Damage::load(input));
  if (const auto region = World::load(input, Bounds{{-9, 0, -9}, {-3, 0, -3}})) use(*region);

  std::vector<std::byte> sealed(input.begin(), input.end());
  test::reseal(sealed);
  if (const auto world = World::load(sealed)) use(*world);
  return 0;
}
