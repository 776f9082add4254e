// What a cover query costs: on a level, on ten copies of it, and beside casting rays from every point in the radius.
//
//     build/tools/bench/bench_query LEVEL [CONFIG]
#include <ctime>
#include <random>

#include "bake/inspect.hpp"
#include "coverbake/claims.hpp"
#include "support.hpp"

namespace coverbake {
namespace {

constexpr std::size_t kNpcs = 1000;
constexpr float kRadius = 15;                  // Metres.
constexpr float kNearest = 8, kFurthest = 30;  // Metres to the threat.
constexpr float kEye = 1.6F, kCrouch = 0.85F;  // Metres.
constexpr int kRounds = 9;

struct Fight {
  Vec3 from, eye;
};

/// NPCs all over the world, each a few steps from some cover, and in sight of a threat.
std::vector<Fight> makeFights(const World& world, const baker::Inspector& rays) {
  constexpr std::size_t kMostTries = 1000 * kNpcs;
  constexpr float kSteps = 3;  // Metres.
  const std::vector<const Point*> points = world.points();
  std::mt19937 random(1);
  Workspace workspace;
  std::vector<const Point*> near;
  std::vector<Fight> fights;
  for (std::size_t tries = 0; fights.size() < kNpcs && tries < kMostTries && !points.empty(); ++tries) {
    const Point& point = *points[random() % points.size()];
    const Vec3 from = point.position - point.facing * kSteps;
    pointsWithin(world, from, kFurthest, 0, near);
    const Vec3 eye = near[random() % near.size()]->position + kUp * kEye;
    if (distance(from, eye) > kNearest && !rays.blocked(from + kUp * kEye, eye) &&
        findPath(world, {from, from}, workspace).reached())
      fights.push_back({from, eye});
  }
  return fights;
}

/// The obvious way, done sparingly: three rays at the shoulders and head, stopping at the first that gets through,
/// and then one from each muzzle. It takes the nearest in a straight line, and so searches no path.
bool castFromEveryPoint(const World& world, const baker::Inspector& rays, const Fight& fight,
                        std::vector<const Point*>& near) {
  pointsWithin(world, fight.from, kRadius, 0, near);
  float nearest = kInfinity;
  for (const Point* point : near) {
    const auto hidden = [&](float side) {
      return rays.blocked(point->position + leftOf(point->facing) * side + kUp * kCrouch, fight.eye);
    };
    const auto clear = [&](const auto& muzzle) { return muzzle && !rays.blocked(*muzzle, fight.eye); };
    if (hidden(-0.2F) && hidden(0.2F) && hidden(0) && std::ranges::any_of(point->muzzles, clear))
      nearest = std::min(nearest, distance(fight.from, point->position));
  }
  return std::isfinite(nearest);
}

/// Prints, and gives, the least over several rounds of the processor time for one NPC, in microseconds.
template <class Ask>
double measure(std::string_view label, const std::vector<Fight>& fights, Ask ask) {
  double least = std::numeric_limits<double>::max();
  std::size_t answered = 0;
  for (int round = 0; round < kRounds; ++round) {
    const std::clock_t start = std::clock();
    answered = static_cast<std::size_t>(std::ranges::count_if(fights, ask));
    least = std::min(least, 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  const double each = least / static_cast<double>(fights.size());
  fmt::print("  {:<34}{:8.1f} us  {:5.1f}% of a core  {:4} of {} answered\n", label, each, each * 2 * kNpcs / 1e4,
             answered, fights.size());
  return each;
}

/// Gives the time of a query in the first level's fights, which that level chooses.
double run(std::string_view title, const Level& level, std::vector<Fight>& first) {
  const World world = bake(level, {}).world;
  const baker::Inspector rays(level, {});
  const std::vector<Fight> fights = makeFights(world, rays);
  fmt::print("{}: {} points\n", title, world.points().size());
  if (fights.empty()) throw Failure(Failure::Blame::input, {"no-cover", "the level has no room for a fight"});

  Workspace workspace;
  const auto ask = [&](const Fight& fight, bool paths) {
    CoverQuery query = makeQuery(Tactic::takeCover, fight.from, {&fight.eye, 1});
    query.radius = kRadius;
    query.needs.reachable = paths;
    return findCover(world, query, workspace).best() != nullptr;
  };
  std::vector<const Point*> near;
  const double query = measure("query, with paths", fights, [&](const Fight& fight) { return ask(fight, true); });
  const double pathless =
      measure("query, without paths", fights, [&](const Fight& fight) { return ask(fight, false); });
  const double obvious = measure("rays from every point, no paths", fights,
                                 [&](const Fight& fight) { return castFromEveryPoint(world, rays, fight, near); });
  measure("path to the threat", fights, [&](const Fight& fight) {
    return findPath(world, {fight.from, fight.eye - kUp * kEye}, workspace).reached();
  });
  fmt::print("  rays cost {:.1f} times the query, or {:.1f} times without paths\n", obvious / query,
             obvious / pathless);
  if (!first.empty())
    return measure("query, all NPCs in the first copy", first, [&](const Fight& fight) { return ask(fight, true); });
  first = fights;
  return query;
}

void compare(const Level& level) {
  fmt::print("Shares of a core are for {} NPCs, each asking twice a second.\n", kNpcs);
  std::vector<Fight> fights;
  const double once = run("the level", level, fights);
  const double tenTimes = run("ten copies", bench::repeated(level, 5, 2), fights);
  fmt::print("The same queries cost {:.2f} times as much on ten copies.\n", tenTimes / once);
}

}  // namespace
}  // namespace coverbake

int main(int count, char** words) { return coverbake::bench::runOnLevel(count, words, coverbake::compare); }
