// Corrections that follow their objects, and zones that are turned.
#include "bake/anchors.hpp"

#include "bake/baking.hpp"
#include "coverbake/live.hpp"

using namespace coverbake;
using namespace coverbake::test;
using baker::Motion;
using Codes = std::vector<std::string>;

namespace {

constexpr Vec3 kWallSize{6, 1.1F, 0.4F};

Mesh wall(Vec3 at = {}, float yaw = 0, Vec3 size = kWallSize) {
  return boxMesh("Wall", "Brick", {at + kUp * (size.y / 2), size, yaw});
}

Level withFloor(Mesh mesh) { return Scene().floor(44, 44).add(std::move(mesh)); }

baker::ObjectShape shapeOf(const Mesh& mesh) { return baker::ObjectShape::of(std::array{&mesh}).value(); }

/// Where a place that was anchored to `before` goes.
Vec3 followed(Vec3 place, const Mesh& before, const Mesh& after) {
  Vec3 facing;
  shapeOf(after).motionSince(shapeOf(before).anchor()).apply(place, facing);
  return place;
}

Mesh reordered(Mesh mesh) {
  std::rotate(mesh.indices.begin(), mesh.indices.begin() + 9, mesh.indices.end());
  return mesh;
}

/// An L-shaped wall, as one mesh.
Mesh corner(float height = 1.1F) {
  Mesh mesh = wall({}, 0, {5, height, 0.5F});
  const Mesh arm = wall({2.25F, 0, 1.75F}, 0, {0.5F, height, 3});
  for (const std::uint32_t index : arm.indices)
    mesh.indices.push_back(index + static_cast<std::uint32_t>(mesh.vertices.size()));
  mesh.vertices.insert(mesh.vertices.end(), arm.vertices.begin(), arm.vertices.end());
  return mesh;
}

Vec3 carried(Vec3 place, bool mirrored, float yaw, Vec3 shift = {}) {
  return turn({mirrored ? -place.x : place.x, place.y, place.z}, yaw) + shift;
}

Mesh carried(Mesh mesh, bool mirrored, float yaw, Vec3 shift = {}) {
  for (Vec3& vertex : mesh.vertices) vertex = carried(vertex, mirrored, yaw, shift);
  for (std::size_t i = 0; mirrored && i < mesh.indices.size(); i += 3)
    std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
  return mesh;
}

Mesh barrel(float radius) {
  constexpr std::uint32_t kSides = 16;
  Mesh mesh{"Barrel", "Metal"};
  for (std::uint32_t i = 0; i < kSides; ++i) {
    const Vec3 rim = turn({radius, 0, 0}, 360.0F * static_cast<float>(i) / kSides);
    mesh.vertices.insert(mesh.vertices.end(), {rim, rim + kUp * 1.1F});
    const std::uint32_t next = 2 * ((i + 1) % kSides);
    mesh.indices.insert(mesh.indices.end(),
                        {2 * i, next, next + 1, 2 * i, next + 1, 2 * i + 1, 1, 2 * i + 1, next + 1});
  }
  return mesh;
}

Override overrideOf(const Point& point) {
  return {.position = point.position, .facing = point.facing, .anchor = shapeOf(wall()).anchor()};
}

/// One point of the wall is removed, one is tagged, and one is pinned.
struct Corrected {
  Points before = facing(coverOf(withFloor(wall())), kNorth);
  Point removed = before.front(), tagged = before.back(), pinned = nearest(before, {0.2F, 0, 0.6F});
  Settings settings;

  Corrected() {
    settings.overrides = {overrideOf(removed), overrideOf(tagged)};
    settings.overrides[0].remove = true;
    settings.overrides[1].tags = {"hero"};
    settings.points = {
        {.position = pinned.position, .facing = pinned.facing, .id = pinned.id, .anchor = shapeOf(wall()).anchor()}};
  }
};

}  // namespace

TEST_CASE("an anchor follows any move and turn, even of a shape that looks the same turned round") {
  Dice dice(16);
  for (int i = 0; i < 200; ++i) {
    const Vec3 size = i % 2 == 0 ? kWallSize : Vec3{1, 1, 1};
    const Vec3 from = dice.place(2000);
    const Vec3 to = dice.place(2000) + kUp * dice.between(-9, 9);
    const float before = dice.between(0, 360);
    const float after = i % 3 == 0 ? before + 90 * static_cast<float>(dice.below(4)) : dice.between(0, 360);
    const Vec3 local = dice.place(3);
    const Vec3 place = followed(from + turn(local, before), wall(from, before, size), wall(to, after, size));
    CHECK(distance(place, to + turn(local, after)) < 0.02F);
  }
}

TEST_CASE("an anchor moves only as far as its edited object has") {
  const Vec3 place{1, 0, 0.6F};
  CHECK(followed(place, wall(), wall()) == place);
  CHECK(followed(place, wall(), reordered(wall())) == place);
  CHECK(followed(place, wall(), wall({1, 0, 0}, 0, {8, 1.1F, 0.4F})) == place);
  CHECK(followed(place, wall(), wall({}, 0, {6, 3, 0.4F})) == place);
  CHECK(distance(followed(place, wall(), wall({1, 0, 2}, 0, {8, 1.1F, 0.4F})), {1, 0, 2.6F}) < 0.01F);
  CHECK(distance(followed(place, wall(), reordered(wall({5, 0, 0}, 70))), Vec3{5, 0, 0} + turn(place, 70)) < 0.01F);
}

TEST_CASE("an anchor keeps its end of an L that is made taller, turned, mirrored or exported in another order") {
  const bool mirrored = GENERATE(false, true);
  const float yaw = GENERATE(0.0F, 37.0F, 90.0F, 180.0F);
  const float height = GENERATE(1.1F, 1.122F, 2.0F);
  const Vec3 shift = GENERATE(Vec3{}, Vec3{0, 0, 3}, Vec3{700, 2, -40});
  const Mesh remade = GENERATE(false, true) ? reordered(corner(height)) : corner(height);
  CAPTURE(mirrored, yaw, height, shift.z, remade.indices[0]);
  const Motion motion = shapeOf(carried(remade, mirrored, yaw, shift)).motionSince(shapeOf(corner()).anchor());
  Vec3 place{-2.1F, 0, -0.65F};
  Vec3 facing{0.6F, 0, 0.8F};
  motion.apply(place, facing);
  CHECK(motion.isSure);
  CHECK(distance(place, carried(Vec3{-2.1F, 0, -0.65F}, mirrored, yaw, shift)) < 0.02F);
  CHECK(distance(facing, carried(Vec3{0.6F, 0, 0.8F}, mirrored, yaw)) < 0.01F);
}

TEST_CASE("an anchor that cannot tell which way round its object is says so") {
  const Point point = nearest(coverOf(withFloor(corner())), {-2, 0, -0.65F});
  Settings settings{
      .points = {
          {.position = point.position, .facing = point.facing, .id = point.id, .anchor = shapeOf(corner()).anchor()}}};
  const auto isUnsure = [&](Mesh mesh) {
    return std::ranges::count(warningsOf(bake(withFloor(std::move(mesh)), settings)), "unsure-anchor") == 1;
  };
  CHECK(isUnsure(wall({9, 0, 9}, 30, {5, 1.1F, 3.5F})));
  CHECK_FALSE(isUnsure(wall({}, 0, {5, 1.1F, 0.5F})));  // It has only lost an arm.
  // Release 1.1 always took its landmark from the first corners of the mesh, which are those of the long arm.
  settings.points[0].anchor->landmark = shapeOf(wall({}, 0, {5, 1.1F, 0.5F})).anchor().landmark;
  CHECK(isUnsure(carried(reordered(corner()), false, 180, {1, 0, 1})));
  CHECK_FALSE(isUnsure(carried(corner(1.122F), true, 180)));
}

TEST_CASE("a tag stays on a barrel that turns") {
  const Mesh before = barrel(GENERATE(0.3F, 0.5F, 0.7F));
  Settings settings;
  for (const Point& point : coverOf(Scene().floor(8, 8).add(before)))
    settings.overrides.push_back({.tags = {"tag" + toString(point.id)},
                                  .position = point.position,
                                  .facing = point.facing,
                                  .anchor = shapeOf(before).anchor()});
  REQUIRE(settings.overrides.size() >= 4);
  for (int yaw = 7; yaw < 90; yaw += 14) {
    const World world = bake(Scene().floor(8, 8).add(carried(before, false, static_cast<float>(yaw))), settings).world;
    for (const Override& change : settings.overrides)
      CHECK(where(pointsOf(world), [&](const Point& point) {
              return tagged(point, world.tag(change.tags[0]));
            }).size() == 1);
  }
}

TEST_CASE("two overrides that come to one point say so") {
  Corrected made;
  made.settings.points.clear();
  made.settings.overrides[1].id = made.tagged.id;
  made.settings.overrides[1].position = made.removed.position + Vec3{0.2F, 0, 0};
  CHECK(warningsOf(bake(withFloor(wall()), made.settings)) == Codes{"conflicting-corrections"});
}

TEST_CASE("anchored corrections follow their wall") {
  const Corrected made;
  const Vec3 shift = GENERATE(Vec3{}, Vec3{0.3F, 0, -0.2F}, Vec3{1, 0, 0}, Vec3{13, 0, 9});
  const float yaw = shift.x > 1 ? GENERATE(35.0F, 90.0F, 180.0F) : 0;
  const auto moved = [&](const Point& point) { return shift + turn(point.position, yaw); };
  const Baked baked = bake(withFloor(wall(shift, yaw)), made.settings);
  CHECK(warningsOf(baked).empty());
  const Points all = pointsOf(baked.world);
  const Points side = facing(all, turn(kNorth, yaw));

  CHECK(distance(nearest(side, moved(made.removed)).position, moved(made.removed)) > 0.4F);
  const Points heroes = where(all, [&](const Point& point) { return tagged(point, baked.world.tag("hero")); });
  REQUIRE(heroes.size() == 1);
  CHECK(distance(heroes[0].position, moved(made.tagged)) < 0.2F);
  const Points sameId = where(all, [&](const Point& point) { return point.id == made.pinned.id; });
  REQUIRE(sameId.size() == 1);
  CHECK(tagged(sameId[0], tag::pinned));
  CHECK(distance(sameId[0].position, moved(made.pinned)) < 0.01F);
}

TEST_CASE("an override by place takes one point, on either side of a tile's border") {
  const Points before = coverOf(withFloor(wall()));
  const Point point = nearest(before, {0, 0, 0.6F});
  for (const float along : {-0.3F, 0.3F}) {
    const Override removal{.remove = true, .position = point.position + Vec3{along, 0, 0}, .facing = point.facing};
    const Points after = coverOf(withFloor(wall()), {.overrides = {removal}});
    CHECK(after.size() + 1 == before.size());
    CHECK(std::ranges::count(after, point.id, &Point::id) == 0);
  }
}

TEST_CASE("a correction that has lost its object or its point says so") {
  const Corrected made;
  Mesh renamed = wall();
  renamed.object = "Parapet";
  const Baked lost = bake(withFloor(renamed), made.settings);
  REQUIRE(warningsOf(lost) == Codes(3, "lost-anchor"));
  CHECK_THAT(lost.report.warnings[0].message, Catch::Contains("'Wall'"));
  CHECK(std::ranges::count(pointsOf(lost.world), made.removed.id, &Point::id) == 0);
  CHECK(warningsOf(bake(withFloor(wall({}, 0, {2, 1.1F, 0.4F})), made.settings)) == Codes(2, "stale-override"));
}

TEST_CASE("corrections follow a live edit as they do a cold bake") {
  const Corrected made;
  LiveLevel live(withFloor(wall()), made.settings);
  const auto equalsColdBake = [&](std::future<World> edit) {
    const World edited = edit.get();
    return sameBytes(edited, bake(live.level(), made.settings).world);
  };
  CHECK(equalsColdBake(live.move("Wall", {1, 0, 0})));
  CHECK(equalsColdBake(live.move("Wall", {12, 0, -17})));
  CHECK(equalsColdBake(live.remove("Wall")));
  CHECK(equalsColdBake(live.add(wall({-9, 0, 4}, 50))));
}

TEST_CASE("a turned zone covers its own ground alone") {
  const Level level = Scene().floor(30, 30).add(wall({}, 45)).box("Beside", kWallSize, {2, 0, 2}, "Brick", 45);
  const Zone zone{.bounds = {{-4, -1, -1}, {4, 2, 1}}, .forbid = true, .yaw = 45};
  const Points cover = coverOf(level, {.zones = {zone}});
  CHECK(behind(cover, "Wall").empty());
  CHECK(behind(cover, "Beside").size() == behind(coverOf(level), "Beside").size());
  CHECK_FALSE(cover.empty());
}
