// What paths cost on a baked level: short ones under fire, and ones of any length for a body that also leaps.
//
//     build/tools/bench/bench_path LEVEL.cover [AGILE.cover]
#include <fmt/core.h>

#include <chrono>
#include <cstdio>
#include <numeric>
#include <random>

#include "coverbake/query.hpp"

namespace coverbake {
namespace {

constexpr std::size_t kTrips = 500;
constexpr float kShort = 15, kLong = 60;  // Metres between the ends in a straight line. The way may be far longer.
constexpr float kThreatRange = 30;        // Metres.
constexpr float kEye = 1.6F;              // Metres.
constexpr int kRounds = 5;

struct Trip {
  Vec3 from, to, eye;
};

/// Trips from one cover point to another, with a threat at a third.
std::vector<Trip> makeTrips(const World& world, float furthest, bool mustHaveWay) {
  Workspace workspace;
  const std::vector<const Point*> points = world.points();
  std::mt19937 random(1);
  std::vector<const Point*> near;
  const auto placeWithin = [&](Vec3 from, float metres) {
    pointsWithin(world, from, metres, 0, near);
    return near[random() % near.size()]->position;
  };
  std::vector<Trip> trips;
  while (trips.size() < kTrips) {
    const Vec3 from = points[random() % points.size()]->position;
    const Trip trip{from, placeWithin(from, furthest), placeWithin(from, kThreatRange) + kUp * kEye};
    if (!mustHaveWay || findPath(world, {trip.from, trip.to}, workspace).reached()) trips.push_back(trip);
  }
  return trips;
}

struct Times {
  double mean = 0, worst = 0;  ///< Microseconds.
};

/// Each path's time is the least over several rounds, which leaves out what other programs took of it.
Times measure(std::string_view label, const World& world, std::span<const Trip> trips, bool underFire) {
  Workspace workspace;
  std::vector<double> times(trips.size(), std::numeric_limits<double>::max());
  std::size_t reached = 0;
  for (int round = 0; round < kRounds; ++round)
    for (std::size_t i = 0; i < trips.size(); ++i) {
      PathQuery query{trips[i].from, trips[i].to};
      if (underFire) query.threats = {&trips[i].eye, 1};
      const auto start = std::chrono::steady_clock::now();
      const Path path = findPath(world, query, workspace);
      const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;
      times[i] = std::min(times[i], took.count());
      if (round == 0 && path.reached()) ++reached;
    }
  std::ranges::sort(times);
  const double mean = std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
  fmt::print("  {:<30}{:10.1f}{:10.1f}{:10.1f}{:9}\n", label, mean, times[times.size() / 2], times.back(), reached);
  return {mean, times.back()};
}

void compare(const World& world, const std::optional<World>& agile) {
  fmt::print("Times are in microseconds, over {} paths.\n  {:<30}{:>10}{:>10}{:>10}{:>9}\n", kTrips, "", "mean",
             "median", "worst", "reached");
  const std::vector<Trip> dashes = makeTrips(world, kShort, false);
  const Times unseen = measure("to within 15 m", world, dashes, false);
  const Times underFire = measure("the same, under fire", world, dashes, true);
  // Leaps open ways where there were none, so only the trips that have one on foot are alike for both bodies.
  const std::vector<Trip> journeys = makeTrips(world, kLong, true);
  const Times walking = measure("to within 60 m", world, journeys, false);
  if (agile)
    fmt::print("A path with leaps costs {:.2f} times one without.\n",
               measure("the same, with leaps", *agile, journeys, false).mean / walking.mean);
  fmt::print("The worst short path under fire costs {:.1f} times the worst without a threat.\n",
             underFire.worst / unseen.worst);
}

}  // namespace
}  // namespace coverbake

int main(int count, char** words) {
  std::array<std::optional<coverbake::World>, 2> worlds;
  for (std::size_t i = 0; i < worlds.size() && static_cast<int>(i) + 1 < count; ++i) {
    const auto world = coverbake::World::load(std::filesystem::path(words[i + 1]));
    if (!world) {
      std::fprintf(stderr, "%s\n", world.error().message.c_str());
      return 1;
    }
    worlds[i] = *world;
  }
  const auto& [world, agile] = worlds;
  if (!world || world->points().empty()) {
    std::fprintf(stderr, "usage: %s LEVEL.cover [AGILE.cover], of a level that has cover\n", words[0]);
    return 2;
  }
  coverbake::compare(*world, agile);
}
