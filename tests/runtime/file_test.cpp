// The `.cover` file, whole, by region and damaged.
#include <catch2/catch.hpp>

#include "core/world_data.hpp"
#include "coverbake/ground.hpp"
#include "coverbake/sight.hpp"
#include "runtime/support.hpp"
#include "support/cover_file.hpp"
#include "support/source.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

/// A street 200 m long, with a barrier near each end.
const World& street() {
  static const World world =
      baked(Scene().floor(200, 10).box("West", {1, 1.1F, 2}, {-90, 0, 0}).box("East", {1, 1.1F, 2}, {90, 0, 0}));
  return world;
}

/// Every bit of what a world answers to seeded questions of each kind.
std::vector<std::byte> answersOf(const World& world) {
  ByteWriter out;
  Workspace workspace;
  std::mt19937 random(1);
  const auto anywhere = [&] { return Vec3{between(random, -15, 30), 0, between(random, -15, 30)}; };
  for (int i = 0; i < 100; ++i) {
    const std::array threats{anywhere() + kUp * 1.6F};
    const std::array people{bodyAt(anywhere())};
    const std::array cars{Box{anywhere(), {4, 3, 2}, between(random, 0, 360)}};
    const std::array grenades{Danger{anywhere(), 3}};
    CoverQuery query = makeQuery(static_cast<Tactic>(i % 5), anywhere(), threats);
    query.obstacles = {cars, people, grenades};
    query.slide = query.fallback = i % 2 == 0;
    const Answer answer = findCover(world, query, workspace);
    out.put(answer.steps);
    for (const Choice& choice : answer.choices) {
      out.put(choice.position);
      out.put(choice.score);
    }
    const PathQuery way{query.from, anywhere(), 0, false, query.obstacles, threats};
    for (const Vec3 corner : findPath(world, way, workspace).corners) out.put(corner);
    out.put(randomReachable(world, way, 9, random(), workspace).end);
    out.put(testSight(world, {anywhere() + kUp, threats[0]}));
  }
  return out.take();
}

}  // namespace

TEST_CASE("a saved world comes back exactly") {
  Settings settings;
  settings.bodies.push_back({"ogre", 0.6F, 2.4F, 0.7F, 40});
  settings.rules.push_back({.object = "Near", .health = 80});
  settings.links.push_back({{1, 0, 1}, {5, 0, 5}, 3, true});
  settings.zones.push_back({.bounds = {{0, -1, -5}, {9, 3, 0}}, .tags = {"hot"}, .favour = 2});
  const World world = baked(range(), settings);
  const auto loaded = World::load(world.save());
  REQUIRE(loaded);
  const auto same = [](const Point* a, const Point* b) { return *a == *b; };
  CHECK(world.points().size() > 10);
  CHECK(std::ranges::equal(loaded->points(), world.points(), same));
  CHECK(std::ranges::equal(loaded->bodies(), world.bodies()));
  CHECK(std::ranges::equal(loaded->links(), settings.links));
  CHECK(loaded->tag("hot") == tag::firstCustom);
  CHECK(loaded->name(nameId("Near")) == "Near");
  CHECK(loaded->save() == world.save());
  CHECK(World::load(World().save())->points().empty());
}

TEST_CASE("a file gives the very answers that its bake did, on any system") {
  const World world = baked(clutter(2));
  const std::vector<std::byte> expected = recorded(answersOf(world));
  CHECK(expected.size() > 5000);
  CHECK(std::ranges::equal(answersOf(*World::load(world.save())), expected));
}

TEST_CASE("names that nothing uses are not saved") {
  auto data = std::make_shared<WorldData>(street().data());
  auto catalogue = std::make_shared<Catalogue>(*data->catalogue);
  catalogue->names.emplace(nameId("Gone"), "Gone");
  data->catalogue = catalogue;
  CHECK(World(data).save() == street().save());
}

TEST_CASE("a region loads alone, and says when a way leaves it") {
  std::vector<std::byte> bytes = street().save();
  const Bounds west{{-100, 0, -5}, {-70, 0, 5}};
  ByteWriter eastPoint;
  eastPoint.put(street().points().back()->id);
  *std::search(bytes.begin(), bytes.end(), eastPoint.bytes().begin(), eastPoint.bytes().end()) ^= std::byte{1};
  CHECK(World::load(bytes).error().code == "damaged-cover-file");
  const auto world = World::load(bytes, west);
  REQUIRE(world);
  REQUIRE(!world->points().empty());
  for (const Point* point : world->points()) CHECK(world->name(point->object) == "West");

  Workspace workspace;
  CHECK(findPath(*world, {{-95, 0, 0}, {-75, 0, 0}}, workspace).reached());
  const Path out = findPath(*world, {{-95, 0, 0}, {80, 0, 0}}, workspace);
  CHECK(out.status == PathStatus::notLoaded);
  CHECK(out.corners.back().x > -70);
  CHECK(findCover(*world, {.from = {80, 0, 0}}, workspace).status == CoverStatus::notLoaded);
  CHECK(World::load(bytes, Bounds{}).error().code == "bad-region");
}

TEST_CASE("every changed byte and every cut is noticed") {
  const std::vector<std::byte> whole = street().save();
  std::size_t accepted = 0;
  for (std::size_t at = 0; at < whole.size(); at += at < 256 || at + 512 > whole.size() ? 1 : 13) {
    std::vector<std::byte> bytes = whole;
    bytes[at] ^= std::byte{0x10};
    accepted += World::load(bytes) || World::load(std::span(whole).first(at)) ? 1 : 0;
  }
  CHECK(accepted == 0);
}

TEST_CASE("a file that cannot be used says why") {
  std::vector<std::byte> bytes = street().save();
  CHECK(World::load(std::filesystem::path("no/such.cover")).error().code == "unreadable-cover-file");
  CHECK(World::load(std::filesystem::path(sourceFile("data"))).error().code == "unreadable-cover-file");
  CHECK(World::load(std::filesystem::path(sourceFile("LICENSE"))).error().code == "not-a-cover-file");
  CHECK_THAT(World::load(std::span(bytes).first(200)).error().message, Catch::Contains("cut short"));
  bytes[runtime::kFileMagic.size()] = std::byte{kFileVersion + 1};
  CHECK(World::load(bytes).error().code == "cover-file-version");
}

TEST_CASE("impossible values are refused although their checksums are right") {
  const auto fault = GENERATE(
      as<void (*)(Tile&)>{}, [](Tile& t) { t.nav.polygons[0].corners[1] = 9999; },
      [](Tile& t) { t.nav.polygons[0].neighbours[1] = 9999; },
      [](Tile& t) { t.nav.polygons[0].detailTriangleCount = 255; }, [](Tile& t) { t.nav.cells = 0; },
      [](Tile& t) { t.points[0].position.x = std::nanf(""); }, [](Tile& t) { t.points[0].body = 1; },
      [](Tile& t) { t.places[0].polygon = 9999; });
  auto data = std::make_shared<WorldData>(street().data());
  auto& slot = *std::ranges::find_if(data->tiles, [](const auto& tile) { return !tile->points.empty(); });
  Tile tile = *slot;
  fault(tile);
  slot = std::make_shared<Tile>(tile);
  CHECK_THAT(World::load(World(data).save()).error().message, Catch::Contains("impossible values"));
}

TEST_CASE("a section from a later release is skipped") {
  std::vector<std::byte> bytes = street().save();
  ByteWriter entry;
  entry.putBytes(std::as_bytes(std::span(std::string_view("XTRA"))));
  entry.put(std::uint64_t{3});
  entry.put(std::uint64_t{0});
  const auto tableEnd = bytes.begin() + runtime::kHeaderBytes + 6 * runtime::kSectionEntryBytes;
  bytes.insert(tableEnd, entry.bytes().begin(), entry.bytes().end());
  bytes.insert(bytes.end(), 3, std::byte{7});
  bytes[runtime::kHeaderBytes - 4] = std::byte{7};
  reseal(bytes);
  const auto world = World::load(bytes);
  REQUIRE(world);
  CHECK(world->save() == street().save());
}
