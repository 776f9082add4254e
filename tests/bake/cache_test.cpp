// Rebaking from the cache, and baking in shards.
#include <fstream>
#include <future>

#include "bake/baking.hpp"

using namespace coverbake;
using namespace coverbake::test;
namespace fs = std::filesystem;

namespace {

class Cache {
 public:
  Cache() : folder_(fs::temp_directory_path() / ("coverbake-cache-" + std::to_string(std::random_device()()))) {}
  ~Cache() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;

  BakeOptions options() const { return {.cache = folder_}; }
  std::vector<fs::path> files() const { return {fs::directory_iterator(folder_), {}}; }

 private:
  fs::path folder_;
};

}  // namespace

TEST_CASE("after any edits, a rebake gives the bytes of a cold bake") {
  Dice dice(GENERATE(range(1U, 5U)));
  const Cache cache;
  Level level = dice.clutter(40, 35);
  Settings settings{.rules = {{.material = "Wood", .health = 50.0F}}};
  for (int edit = 0; edit < 8; ++edit) {
    CHECK(sameBytes(bake(level, settings, cache.options()).world, bake(level, settings).world));
    const std::size_t chosen = 1 + dice.below(level.meshes.size() - 1);
    const Vec3 place = dice.place(35);
    switch (dice.below(5)) {
      case 0:
        level.meshes.push_back(dice.obstacle("New", place));
        break;
      case 1:
        level.meshes.erase(level.meshes.begin() + static_cast<std::ptrdiff_t>(chosen));
        break;
      case 2:
        level.meshes[chosen].material = "Glass";
        break;
      case 3:
        settings.points.push_back({.position = place});
        break;
      default:
        for (Vec3& vertex : level.meshes[chosen].vertices) vertex = vertex + place / 10;
    }
  }
}

TEST_CASE("links, doors and water come through the cache and through shards") {
  const Cache cache;
  Level level = Dice(5).clutter(30);
  Settings settings{.bodies = {{.drop = 2.0F, .mantle = 1.3F, .vault = true}},
                    .rules = {{.object = "Thing1", .door = true}}};
  BakeOptions half = cache.options();
  half.shard = Shard{1, 2};
  bake(level, settings, half);
  const auto checkRebake = [&] {
    const World cold = bake(level, settings).world;
    REQUIRE_FALSE(cold.foundLinks().empty());
    CHECK(sameBytes(bake(level, settings, cache.options()).world, cold));
  };
  checkRebake();
  level.meshes.push_back(Level(Scene().floor(20, 20, {5, 1.5F, 5})).meshes[0]);
  level.meshes.back().material = "Water";
  checkRebake();
  settings.zones.push_back({.bounds = {{-20, -1, -20}, {-5, 1, 0}}, .cost = 3});
  checkRebake();
  settings.zones[0].walkable = false;
  checkRebake();
}

TEST_CASE("only the tiles near an edit are rebuilt") {
  const Cache cache;
  Level level = Dice(1).clutter(60, 45);
  const BakeReport cold = bake(level, {}, cache.options()).report;
  CHECK(cold.tilesRebuilt == cold.tiles);

  std::ranges::reverse(level.meshes);
  const BakeReport reordered = bake(level, {}, cache.options()).report;
  CHECK(reordered.tilesRebuilt == 0);
  CHECK(reordered.rays == 0);
  CHECK(reordered.rejected == cold.rejected);

  level.meshes.push_back(boxMesh("Crate", "Plain", {{9.6F, 0.5F, 9.6F}, {1, 1, 1}}));
  CHECK(bake(level, {}, cache.options()).report.tilesRebuilt == 1);
  CHECK(bake(level, {.minShelter = 0.7F}, cache.options()).report.tilesRebuilt == cold.tiles);
}

TEST_CASE("damaged and swapped entries are rebuilt") {
  const Cache cache;
  const Level level = Dice(2).clutter(20, 12);
  const Baked cold = bake(level, {}, cache.options());
  const std::vector<fs::path> files = cache.files();
  REQUIRE(files.size() >= 4);
  fs::rename(files[0], files[1]);
  for (std::size_t i = 2; i < files.size(); ++i) {
    if (i % 2 == 0)
      fs::resize_file(files[i], fs::file_size(files[i]) / 2);
    else
      std::fstream(files[i], std::ios::in | std::ios::out | std::ios::binary).seekp(20).write("ruin", 4);
  }
  const Baked again = bake(level, {}, cache.options());
  CHECK(again.report.tilesRebuilt == cold.report.tiles);
  CHECK(sameBytes(again.world, cold.world));
}

TEST_CASE("the cache stays within its size, and leaves other files alone") {
  const Cache cache;
  BakeOptions options = cache.options();
  options.cacheBytes = 150'000;
  fs::create_directories(options.cache);
  std::ofstream(options.cache / "notes.tile") << "mine";
  bake(Dice(2).clutter(40), {}, options);

  std::uintmax_t total = 0;
  for (const fs::path& file : cache.files()) total += fs::file_size(file);
  CHECK(total > 4);
  CHECK(total <= options.cacheBytes + 4);
  CHECK(fs::exists(options.cache / "notes.tile"));
}

TEST_CASE("shards share out the tiles, and a lost one costs only its own") {
  const Cache cache;
  const Level level = Dice(4).clutter(60, 35);
  const auto shard = [&](int index) {
    BakeOptions options = cache.options();
    options.shard = Shard{index, 3};
    return bake(level, {}, options).report.tilesRebuilt;
  };
  auto first = std::async(std::launch::async, shard, 1);
  const std::size_t done = shard(3) + first.get();

  const Baked joined = bake(level, {}, cache.options());
  CHECK(joined.report.tilesRebuilt == joined.report.tiles - done);
  CHECK(joined.report.tilesRebuilt < done);
  CHECK(sameBytes(joined.world, bake(level, {}).world));
  CHECK(shard(2) == 0);
}
