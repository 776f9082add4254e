// A squad takes cover in the sample yard, loses a crate to fire, and moves. It links only the runtime.
//
//     build/coverbake bake data/yard.obj --config data/yard.json -o build/yard.cover
//     build/examples/example_squad build/yard.cover
#include <array>
#include <coverbake/claims.hpp>
#include <coverbake/damage.hpp>
#include <cstdio>
#include <string>
#include <vector>

using namespace coverbake;

namespace {

/// Moves each member to its cover. False if one has none.
bool takeCover(const World& world, std::vector<CoverQuery>& squad, Claims& claims, Workspace& workspace) {
  const SquadAnswer answer = assignSquad(world, squad, claims, workspace);
  for (std::size_t i = 0; i < squad.size(); ++i) {
    const Choice& stance = answer[i];  // Where to stand, which way to face and where to fire from.
    if (stance.point == nullptr) return false;
    const Path path = findPath(world, {squad[i].from, stance.position}, workspace);
    if (!path.reached()) return false;
    std::printf("  %zu walks %.1f m to %s, and fires by %s from %.2f m up\n", i + 1, path.length,
                std::string(world.name(stance.point->object)).c_str(), std::string(actionName(stance.action)).c_str(),
                static_cast<double>(stance.muzzle.y - stance.position.y));
    squad[i].from = stance.position;
  }
  return true;
}

}  // namespace

int main(int count, char** words) {
  const Result<World> world = World::load(count > 1 ? words[1] : "yard.cover");
  if (!world) {
    std::fprintf(stderr, "%s\n", world.error().message.c_str());
    return 1;
  }

  Workspace workspace;  // One for each thread.
  Claims claims;
  Damage damage;
  const std::array<Vec3, 1> threats{{{6, 1.6F, -13.5F}}};
  std::vector<CoverQuery> squad;
  for (const Vec3 feet : {Vec3{6, 0, 1}, Vec3{7, 0, 1}, Vec3{11, 0, -3}, Vec3{3, 0, 1}}) {
    CoverQuery& query = squad.emplace_back(makeQuery(Tactic::takeCover, feet, threats));
    query.npc = NpcId{squad.size()};
    query.needs.shot = true;
    query.damage = &damage;
  }
  std::puts("The squad takes cover:");
  if (!takeCover(*world, squad, claims, workspace)) return 1;

  damage.apply(*world, nameId("Crate_4"), 100);
  const std::vector<Claim> lost = claims.releaseVoid(*world, &damage);
  std::printf("Crate_4 is shot away, and leaves %zu in the open:\n", lost.size());
  return !lost.empty() && takeCover(*world, squad, claims, workspace) ? 0 : 1;
}
