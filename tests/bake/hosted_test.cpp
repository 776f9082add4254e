// A bake inside a game: on the game's threads, at its say, and beside its own use of oneTBB.
#include <tbb/global_control.h>

#include <set>
#include <thread>

#include "bake/baking.hpp"
#include "coverbake/live.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

/// A job system that gives each job a thread of its own.
void runOnThreads(std::size_t count, const std::function<void()>& job) {
  std::vector<std::thread> threads;
  while (threads.size() < count) threads.emplace_back(job);
  for (std::thread& thread : threads) thread.join();
}

std::string codeOfFailure(const std::function<void()>& work) {
  try {
    work();
  } catch (const Failure& failure) {
    return failure.diagnostic().code;
  }
  return "none";
}

}  // namespace

TEST_CASE("seven of the game's own threads bake the same bytes as one of ours", "[threads]") {
  const Level level = Dice(7).clutter(60);
  std::size_t mostJobs = 0;
  std::set<std::thread::id> workers;
  BakeOptions options{.threads = 7};
  options.jobs = [&](std::size_t count, const std::function<void()>& job) {
    mostJobs = std::max(mostJobs, count);
    runOnThreads(count, job);
  };
  options.progress = [&](std::string_view /*stage*/, std::size_t /*done*/, std::size_t /*total*/) {
    workers.insert(std::this_thread::get_id());
  };
  CHECK(sameBytes(bake(level, {}, options).world, bake(level, {}, {.threads = 1}).world));
  CHECK(mostJobs == 7);
  CHECK(workers.size() > 2);
  CHECK(!workers.contains(std::this_thread::get_id()));

  options.jobs = [](std::size_t /*count*/, const std::function<void()>& /*job*/) {};
  CHECK(codeOfFailure([&] { bake(level, {}, options); }) == "bad-option");
}

TEST_CASE("a bake that is cancelled begins no further tile") {
  std::atomic<bool> cancel = false;
  std::size_t finished = 0;
  BakeOptions options{.threads = 1, .cancel = &cancel};
  options.progress = [&](std::string_view /*stage*/, std::size_t done, std::size_t /*total*/) {
    finished = done;
    cancel = done >= 2;
  };
  CHECK(codeOfFailure([&] { bake(Scene().floor(90, 90), {}, options); }) == "cancelled");
  CHECK(finished == 2);
}

TEST_CASE("a live level on one thread leaves the game's oneTBB all of its own") {
  const auto allowed = [] { return tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism); };
  const tbb::global_control game(tbb::global_control::max_allowed_parallelism, 5);
  const LiveLevel live(Scene().floor(10, 10).box("Crate", {1, 1.1F, 1}), {}, {}, {.threads = 1});
  CHECK(allowed() == 5);
}

TEST_CASE("a live level starts from its file, and bakes only what the file does not have") {
  Dice dice(3);
  Level level = dice.clutter(30);
  const Settings settings{.points = {{.position = {3, 0, -4}}}};
  const World file = *World::load(bake(level, settings, {.forLive = true}).world.save());
  const auto warns = [](const LiveLevel& live) {
    return std::ranges::count(live.report().warnings, "live-rebaked", &Diagnostic::code) == 1;
  };
  const World plain = bake(level, settings).world;
  LiveLevel live(level, settings, file);
  CHECK(live.report().tilesRebuilt == 0);
  CHECK(!warns(live));
  CHECK(sameBytes(live.snapshot(), plain));

  const LiveLevel fromPlain(level, settings, plain);
  CHECK(fromPlain.report().tilesRebuilt == fromPlain.report().tiles);
  CHECK(warns(fromPlain));

  level.meshes.push_back(dice.obstacle("New", {9, 0, 9}));
  const World edited = bake(level, settings).world;
  CHECK(sameBytes(live.add(level.meshes.back()).get(), edited));
  const LiveLevel fromStale(level, settings, file);
  CHECK(fromStale.report().tilesRebuilt == 1);
  CHECK(warns(fromStale));
  CHECK(sameBytes(fromStale.snapshot(), edited));
  CHECK(codeOfFailure([&] { LiveLevel(level, settings, file, {.bounds = Bounds{{}, {9, 9, 9}}}); }) == "bad-option");
}

TEST_CASE("an object that is turned takes its cover with it") {
  LiveLevel live(Scene().floor(30, 30).box("Barrier", {4, 1.1F, 0.4F}, {5, 0, 0}), {});
  const World world = live.move("Barrier", {0, 0, -1}, 30, {1, 0, 0}).get();
  CHECK(sameBytes(world, bake(live.level(), {}).world));
  const Vec3 middle = Vec3{1, 0, -1} + turn({4, 0, 0}, 30);
  int alongSides = 0;
  for (const Point* point : world.points()) {
    const Vec3 local = turn(point->position - middle, -30);
    CHECK(std::abs(local.x) < 2.5F);
    CHECK(std::abs(local.z) < 0.7F);
    alongSides += std::abs(turn(point->facing, -30).z) > 0.99F ? 1 : 0;
  }
  CHECK(alongSides >= 6);
  CHECK(codeOfFailure([&] { live.move("Barrier", {}, std::nanf(""), {}).get(); }) != "none");
  CHECK(sameBytes(world, bake(live.level(), {}).world));
}

TEST_CASE("a trace answers while a rebuild is under way", "[threads]") {
  std::atomic<bool> holding = false, held = false;
  const auto jobs = [&](std::size_t /*count*/, const std::function<void()>& job) {
    held = holding.load();
    while (holding) std::this_thread::yield();
    job();
  };
  LiveLevel live(Scene().floor(20, 20), {.rules = {{.object = "Dirt", .diggable = true}}}, World(), {.jobs = jobs});
  holding = true;
  std::future<World> added = live.add(boxMesh("Dirt", "Plain", {{0, 1, 0}, {2, 2, 2}}));
  while (!held) std::this_thread::yield();
  CHECK(live.traceDiggable({0, 1, 5}, {0, 1, 0}) == "Dirt");
  CHECK(live.snapshot().points().empty());
  holding = false;
  CHECK(!added.get().points().empty());
}
