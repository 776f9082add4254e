// How a bake's time goes with threads, size and method, and what its own voxel stage saves over Recast's.
//
//     build/tools/bench/bench_bake LEVEL [CONFIG]
#include "bake/recast_heightfield.hpp"
#include "core/stopwatch.hpp"
#include "coverbake/bake.hpp"
#include "support.hpp"
#include "tiles/tiled_level.hpp"

namespace coverbake {
namespace {

using namespace baker;

/// The best of three.
double secondsFor(const Level& level, Method method, int threads) {
  double least = std::numeric_limits<double>::max();
  for (int round = 0; round < 3; ++round) {
    Stopwatch watch;
    bake(level, {.method = method}, {.threads = threads});
    least = std::min(least, watch.lap());
  }
  return least;
}

void compareVoxels(const Level& level) {
  const Settings settings;
  const BodyMetrics metrics(Body{});
  TiledLevel tiled(settings, Grid(metrics, 0, 0).border());
  for (const Mesh& mesh : level.meshes) tiled.add(mesh);
  const Grid grid(metrics, tiled.bounds().min.y, tiled.bounds().max.y);
  const RayDevice device(1);
  double ours = 0;
  double recasts = 0;
  for (const TileCoord tile : tiled.tiles()) {
    const std::vector<Triangle> triangles = tiled.near(tile).triangles;
    const auto scene = device.makeScene({triangles});
    Rays rays(*scene);
    const GroundInputs plain;
    const GroundRules rules(triangles, plain, 0, grid, metrics, rays);
    Stopwatch watch;
    const CompactHeightfield floors(triangles, grid, {0, Grid::kTop}, rules, metrics, rays);
    ours += watch.lap();
    test::recastHeightfield(triangles, grid, metrics);
    recasts += watch.lap();
  }
  fmt::print("from triangles to eroded floors, {:.1f} times as fast as Recast\n", recasts / ours);
}

void compare(const Level& level) {
  const double usual = secondsFor(level, Method::edges, 2);
  fmt::print("a bake on two threads takes {:.2f} s\n", usual);
  fmt::print("two threads are {:.2f} times as fast as one\n", secondsFor(level, Method::edges, 1) / usual);
  fmt::print("nine copies take {:.2f} times as long\n",
             secondsFor(bench::repeated(level, 3, 3), Method::edges, 2) / usual);
  fmt::print("the fast method takes {:.2f} times as long\n", secondsFor(level, Method::fast, 2) / usual);
  fmt::print("the area method takes {:.2f} times as long\n", secondsFor(level, Method::area, 2) / usual);
  compareVoxels(level);
}

}  // namespace
}  // namespace coverbake

int main(int count, char** words) { return coverbake::bench::runOnLevel(count, words, coverbake::compare); }
