// What it costs to move a car in a live level, against its bake: on a level, and on ten copies of it if it is light.
//
//     build/tools/bench/bench_live LEVEL [CONFIG]
#include <random>

#include "core/stopwatch.hpp"
#include "coverbake/live.hpp"
#include "support.hpp"

namespace coverbake {
namespace {

constexpr std::size_t kCars = 101;
constexpr Vec3 kDrive{1, 0, 0};
constexpr std::size_t kMostTrianglesToCopy = 500'000;

/// Beside cover, which is where a level is dearest to change.
std::vector<Box> parkingPlaces(const World& world) {
  const std::vector<const Point*> points = world.points();
  if (points.empty()) throw Failure(Failure::Blame::input, {"no-cover", "the level has no cover to park beside"});
  std::mt19937 random(1);
  std::vector<Box> cars(kCars);
  for (Box& car : cars) {
    const Point& point = *points[random() % points.size()];
    car = {point.position - point.facing * 3 + kUp * 0.6F, {4, 1.2F, 2}, static_cast<float>(random() % 180)};
  }
  return cars;
}

/// Gives the median time. The first level chooses the places.
double run(std::string_view title, const Level& level, std::vector<Box>& cars) {
  Stopwatch watch;
  LiveLevel live(level, {});
  const double bakeSeconds = watch.lap();
  if (cars.empty()) cars = parkingPlaces(live.snapshot());

  std::vector<double> seconds;
  for (const Box& car : cars) {
    live.add(boxMesh("Benchmark car", "Metal", car)).get();
    watch.lap();
    live.move("Benchmark car", kDrive).get();
    seconds.push_back(watch.lap());
    live.remove("Benchmark car").get();
  }
  std::ranges::sort(seconds);
  const double median = seconds[kCars / 2];
  fmt::print("{}: bake {:.2f} s; a car {:.1f} ms at the median, {:.2f}% of the bake; {:.1f} ms at worst\n", title,
             bakeSeconds, median * 1000, 100 * median / bakeSeconds, seconds.back() * 1000);
  return median;
}

void compare(const Level& level) {
  std::vector<Box> cars;
  const double once = run("the level", level, cars);
  std::size_t triangles = 0;
  for (const Mesh& mesh : level.meshes) triangles += mesh.indices.size() / 3;
  if (triangles > kMostTrianglesToCopy) return;
  const double tenTimes = run("ten copies", bench::repeated(level, 5, 2), cars);
  fmt::print("A car on ten copies costs {:.2f} times one on the level.\n", tenTimes / once);
}

}  // namespace
}  // namespace coverbake

int main(int count, char** words) { return coverbake::bench::runOnLevel(count, words, coverbake::compare); }
