// What must hold of any scene.
#include <set>

#include "bake/baking.hpp"
#include "bake/inspect.hpp"

using namespace coverbake;
using namespace coverbake::test;

TEST_CASE("turning and moving a scene keeps its corners, and each wall's count within one") {
  Dice dice(GENERATE(range(1U, 13U)));
  Scene scene = Scene().floor(40, 40);
  for (int i = 0; i < 9; ++i) {
    const int row = i / 3;
    scene.add(dice.obstacle("Thing" + std::to_string(i),
                            Vec3{static_cast<float>(i % 3 - 1), 0, static_cast<float>(row - 1)} * 11));
  }
  const Points before = coverOf(scene);
  const float degrees = dice.between(0, 360);
  const Vec3 offset = dice.place(2000) + kUp * dice.between(-50, 50);
  Points after = coverOf(scene.turned(degrees).moved(offset));
  for (Point& point : after) {
    point.position = turn(point.position - offset, -degrees);
    point.facing = turn(point.facing, -degrees);
  }

  const auto compare = [](const Points& ours, const Points& theirs) {
    for (const Point& point : ours) {
      const auto onItsWall = [&](const Points& all) {
        return where(facing(all, point.facing), [&](const Point& other) { return other.object == point.object; });
      };
      const Points wall = onItsWall(theirs);
      CHECK(std::abs(std::ssize(wall) - std::ssize(onItsWall(ours))) <= 1);
      if (tagged(point, tag::corner)) CHECK(distance(nearest(wall, point.position).position, point.position) < 0.1F);
    }
  };
  REQUIRE(before.size() >= 9 * 4);
  compare(before, after);
  compare(after, before);
}

TEST_CASE("the order of meshes, triangles and corners changes no byte") {
  Dice dice(GENERATE(range(1U, 5U)));
  Level level = dice.clutter(30, 15);
  level.meshes.push_back({"Twin", "Paint", level.meshes[1].vertices, level.meshes[1].indices});

  Level shuffled;
  for (const Mesh& mesh : level.meshes) {
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
      const auto spin = static_cast<std::uint32_t>(dice.below(3));
      Mesh& piece =
          shuffled.meshes.emplace_back(Mesh{mesh.object, mesh.material, {}, {spin, (spin + 1) % 3, (spin + 2) % 3}});
      for (std::size_t corner = 0; corner < 3; ++corner)
        piece.vertices.push_back(mesh.vertices[mesh.indices[first + corner]]);
    }
  }
  dice.shuffle(shuffled.meshes);
  CHECK(sameBytes(bake(level, {}).world, bake(shuffled, {}).world));
}

TEST_CASE("the number of threads changes no byte") {
  const Level level = Dice(7).clutter(60);
  CHECK(sameBytes(bake(level, {}, {.threads = 1}).world, bake(level, {}, {.threads = 2}).world));
}

TEST_CASE("ids more than ten metres from an edit stay") {
  Dice dice(GENERATE(range(1U, 7U)));
  Level level = dice.clutter(50, 20);
  level.meshes.push_back(boxMesh("Long", "Plain", {{0, 0.5F, 0}, {45, 1, 0.4F}, dice.between(0, 90)}));
  const Points before = coverOf(level);
  const Vec3 edit = dice.place(3);
  level.meshes.push_back(boxMesh("Crate", "Plain", {edit + kUp * 0.6F, {1.2F, 1.2F, 1.2F}}));

  const auto farIds = [&](const Points& points) {
    std::set<PointId> ids;
    for (const Point& point : points)
      if (distance(point.position, edit) > 10) ids.insert(point.id);
    return ids;
  };
  CHECK(farIds(before).size() > 100);
  CHECK(farIds(before) == farIds(coverOf(level)));
}

TEST_CASE("in any clutter, points are true, can fire, have their own ids and do not crowd") {
  const Level level = Dice(GENERATE(range(1U, 5U))).clutter(70, 15);
  const World world = bake(level, {}).world;
  const baker::Inspector inspector(level, {});
  const Points cover = pointsOf(world);
  std::size_t clashes = 0;
  for (const Point& point : cover) {
    CHECK(inspector.check(world, point).value_or(Diagnostic{}).message.empty());
    CHECK(point.canFire());
    for (const Point* other = cover.data(); other != &point; ++other)
      if (other->id == point.id ||
          (distance(point.position, other->position) < 0.58F && dot(point.facing, other->facing) > 0.8F))
        ++clashes;
  }
  CHECK(cover.size() > 200);
  CHECK(clashes == 0);
}

TEST_CASE("a bounded bake gives the whole bake's points within its bounds") {
  const Level level = Dice(3).clutter(120, 50);
  const Bounds region{{5, -1, -12}, {22, 3, 4}};
  const Baked part = bake(level, {}, {.bounds = region});
  const Baked whole = bake(level, {});
  const auto idsIn = [&](const World& world, const Bounds& bounds) {
    std::vector<PointId> ids;
    for (const Point* point : world.points())
      if (bounds.contains(point->position)) ids.push_back(point->id);
    return ids;
  };
  CHECK_FALSE(part.world.points().empty());
  CHECK(idsIn(part.world, region.grown(1000)) == idsIn(whole.world, region));
  CHECK(part.report.tiles < whole.report.tiles / 2);
}

TEST_CASE("any turn and shift of a room keeps its doors and its cover") {
  Scene room = Scene().floor(24, 24).box("Back", {8.4F, 3, 0.2F}, {0, 0, -4.1F}).box("Desk", {2, 1.1F, 0.8F});
  for (const float side : {-1.0F, 1.0F})
    room.box("Front", {3.75F, 3, 0.2F}, {side * 2.325F, 0, 4.1F}).box("Side", {0.2F, 3, 8}, {side * 4.1F, 0, 0});
  room.floor(8.4F, 8.4F, {0, 3, 0});
  const Settings settings{.seeds = {{0, 0, 9}}};
  const Points before = coverOf(room, settings);
  REQUIRE(behind(before, "Desk").size() >= 6);

  Dice dice(GENERATE(range(1U, 17U)));
  const float degrees = dice.between(0, 360);
  const Vec3 offset = dice.place(40);
  const Points after =
      coverOf(room.turned(degrees).moved(offset), {.seeds = {turn(settings.seeds[0], degrees) + offset}});
  CHECK(std::abs(std::ssize(after) - std::ssize(before)) <= 2);
  for (const Point& point : before) {
    const Vec3 place = turn(point.position, degrees) + offset;
    const float slack = tagged(point, tag::corner) ? 0.05F : 0.7F;
    CHECK(distance(nearest(facing(after, turn(point.facing, degrees)), place).position, place) < slack);
  }
}

TEST_CASE("a body's name changes none of its points") {
  const Level level = Dice(5).clutter(40, 15);
  const auto placesOf = [&](const std::string& name) {
    std::set<std::array<float, 4>> places;
    for (const Point& point : coverOf(level, {.bodies = {{name}}}))
      places.insert({point.position.x, point.position.z, point.facing.x, point.facing.z});
    return places;
  };
  REQUIRE(placesOf("human").size() > 100);
  CHECK(placesOf("human") == placesOf("soldier"));
}

TEST_CASE("every point can be pinned where it is, even beside a tile's border") {
  const Level level = Dice(GENERATE(1U, 2U)).clutter(40, 12);
  const Points before = coverOf(level);
  Settings settings;
  for (const Point& point : before)
    settings.points.push_back({.position = point.position, .facing = point.facing, .id = point.id});
  const Baked pinned = bake(level, settings);
  CHECK(pinned.report.warnings.empty());
  CHECK(where(pointsOf(pinned.world), [](const Point& point) { return tagged(point, tag::pinned); }).size() ==
        before.size());
}
