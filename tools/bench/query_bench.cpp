// What the runtime's calls cost: the mean, the median, the 99th percentile and the worst of a thousand.
//
//     build/tools/bench/bench_query LEVEL [CONFIG]
#include <chrono>
#include <numeric>
#include <random>

#include "coverbake/bake.hpp"
#include "coverbake/claims.hpp"
#include "coverbake/ground.hpp"
#include "coverbake/sight.hpp"
#include "support.hpp"

namespace coverbake {
namespace {

constexpr std::size_t kNpcs = 1000;
constexpr double kQueriesPerSecond = 2;
constexpr std::size_t kCharacters = 8;
constexpr float kRadius = 15;                  // Metres.
constexpr float kNearest = 8, kFurthest = 30;  // Metres to the threat.
constexpr float kNearby = 6;                   // Metres of walking to each of the other characters.
constexpr std::size_t kCrowd = 100;
constexpr float kCrowdRadius = 25;  // Metres of walking to each member of a crowd.
constexpr float kEye = 1.6F;        // Metres.
constexpr int kRounds = 5;

struct Fight {
  Vec3 from, eye;
  std::vector<Capsule> characters, crowd;
};

/// NPCs all over the world, each a few steps from some cover, in sight of a threat, and among other characters.
std::vector<Fight> makeFights(const World& world) {
  constexpr std::size_t kMostTries = 1000 * kNpcs;
  constexpr float kSteps = 3;  // Metres.
  const Body& body = world.bodies()[0];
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
    if (distance(from, eye) < kNearest || testSight(world, {from + kUp * kEye, eye}) != Visibility::clear ||
        !findPath(world, {from, from}, workspace).reached())
      continue;
    Fight& fight = fights.emplace_back(Fight{from, eye});
    const auto someoneWithin = [&](float metres) {
      const Vec3 feet = randomReachable(world, {from}, metres, random(), workspace).end;
      return Capsule{feet + kUp * body.radius, feet + kUp * (body.height - body.radius), body.radius};
    };
    while (fight.characters.size() < kCharacters) fight.characters.push_back(someoneWithin(kNearby));
    while (fight.crowd.size() < kCrowd) fight.crowd.push_back(someoneWithin(kCrowdRadius));
  }
  if (fights.empty()) throw Failure(Failure::Blame::input, {"no-cover", "the level has no room for a fight"});
  return fights;
}

struct Call {
  bool answered = false, limited = false;
  std::uint32_t steps = 0;
};

struct Times {
  double median = 0, worst = 0;  ///< Microseconds.
};

/// Each call's time is the least over several rounds, which leaves out what other programs took of it.
template <class Ask>
Times measure(std::string_view label, const std::vector<Fight>& fights, Ask ask) {
  std::vector<double> times(fights.size(), std::numeric_limits<double>::max());
  std::size_t answered = 0, limited = 0, starved = 0, steps = 0;
  for (int round = 0; round < kRounds; ++round) {
    answered = limited = starved = steps = 0;
    for (std::size_t i = 0; i < fights.size(); ++i) {
      const auto start = std::chrono::steady_clock::now();
      const Call result = ask(fights[i]);
      const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;
      times[i] = std::min(times[i], took.count());
      answered += result.answered ? 1 : 0;
      limited += result.limited ? 1 : 0;
      starved += result.limited && !result.answered ? 1 : 0;
      steps += result.steps;
    }
  }
  std::ranges::sort(times);
  const double mean = std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
  fmt::print("  {:<34}{:8.1f}{:8.1f}{:8.1f}{:8.1f}{:8.1f}%{:8}{:9}{:8}{:8}\n", label, mean, times[times.size() / 2],
             times[times.size() * 99 / 100], times.back(), mean * kQueriesPerSecond * kNpcs / 1e4,
             steps / fights.size(), answered, limited, starved);
  return {times[times.size() / 2], times.back()};
}

class Bench {
 public:
  explicit Bench(const Level& level) : world_(*World::load(bake(level, {}).world.save())) {}

  const World& world() const { return world_; }

  Times queries(std::string_view label, const std::vector<Fight>& fights, std::vector<Capsule> Fight::*others = nullptr,
                float sightCost = 0) {
    return measure(label, fights, [&](const Fight& fight) {
      CoverQuery query = queryFrom(fight.from, fight);
      if (others != nullptr) query.obstacles.capsules = fight.*others;
      query.sightCost = sightCost;
      const Answer answer = findCover(world_, query, workspace_);
      return Call{answer.best() != nullptr, answer.limited, answer.steps};
    });
  }

  void squads(const std::vector<Fight>& fights) {
    std::vector<CoverQuery> squad;
    measure("a squad of eight", fights, [&](const Fight& fight) {
      squad.clear();
      for (const Capsule& member : fight.characters) {
        squad.push_back(queryFrom(member.a - kUp * member.radius, fight));
        squad.back().npc = NpcId{squad.size()};
      }
      Claims claims;
      const SquadAnswer answer = assignSquad(world_, squad, claims, workspace_);
      return Call{answer.choices[0].point != nullptr, answer.limited, answer.steps};
    });
  }

  void paths(std::string_view label, const std::vector<Fight>& fights, const WorkLimit& limit = {}) {
    measure(label, fights, [&](const Fight& fight) {
      PathQuery query{fight.from, fight.eye - kUp * kEye};
      query.obstacles.capsules = fight.characters;
      query.limit = limit;
      const Path path = findPath(world_, query, workspace_);
      return Call{path.reached(), path.limited, path.steps};
    });
  }

 private:
  static CoverQuery queryFrom(Vec3 from, const Fight& fight) {
    CoverQuery query = makeQuery(Tactic::takeCover, from, {&fight.eye, 1});
    query.radius = kRadius;
    return query;
  }

  World world_;
  Workspace workspace_;
};

void compare(const Level& level) {
  constexpr std::uint32_t kFrameSteps = 2000;
  Bench once(level);
  const std::vector<Fight> fights = makeFights(once.world());
  fmt::print("{} points. Times are in microseconds. A share of a core is for {} NPCs that each ask twice a second.\n",
             once.world().points().size(), kNpcs);
  fmt::print("  {:<34}{:>8}{:>8}{:>8}{:>8}{:>9}{:>8}{:>9}{:>8}{:>8}\n", "", "mean", "median", "99th", "worst", "core",
             "steps", "answered", "limited", "starved");
  measure("a line of sight that is clear", fights, [&](const Fight& fight) {
    return Call{testSight(once.world(), {fight.from + kUp * kEye, fight.eye}) == Visibility::clear};
  });
  const Times alone = once.queries("a query", fights);
  const Times crowded = once.queries("a query among eight characters", fights, &Fight::characters);
  once.queries("a query among a hundred", fights, &Fight::crowd);
  once.queries("a query that weighs sight", fights, nullptr, kSightCost);
  once.squads(fights);
  once.paths("a path to the threat, among eight", fights);
  once.paths("the same, in at most 2,000 steps", fights, {kFrameSteps});
  const Times tenTimes = Bench(bench::repeated(level, 5, 2)).queries("a query, on ten copies", fights);
  fmt::print("The worst query among eight characters costs {:.1f} times the median query alone.\n",
             crowded.worst / alone.median);
  fmt::print("A starved call met its limit and gave nothing.\n");
  fmt::print("The same queries cost {:.2f} times as much on ten copies.\n", tenTimes.median / alone.median);
}

}  // namespace
}  // namespace coverbake

int main(int count, char** words) { return coverbake::bench::runOnLevel(count, words, coverbake::compare); }
