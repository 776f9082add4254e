// Where points are, and where they are not.
#include "bake/baking.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

Scene fence(float plank, float slit) {
  Scene scene = Scene().floor(20, 20);
  const int planks = static_cast<int>(6 / (plank + slit));
  for (int i = 0; i < planks; ++i)
    scene.box("Fence", {plank, 1.1F, 0.05F}, {static_cast<float>(i) * (plank + slit) - 3, 0, 0});
  return scene;
}

}  // namespace

TEST_CASE("a barrier has low cover all along both sides, however it is turned") {
  const float degrees = GENERATE(0.0F, 17.0F, 45.0F, 133.0F);
  const Points cover = coverOf(Scene().floor(20, 20).box("Barrier", {6, 1.1F, 0.3F}).turned(degrees));
  for (const Vec3 way : {kNorth, kSouth}) {
    const Points row = facing(cover, turn(way, degrees));
    REQUIRE(row.size() >= 5);
    for (std::size_t i = 0; i < row.size(); ++i) {
      const Point& point = row[i];
      CHECK(point.type == CoverType::low);
      CHECK(point.height == Approx(1.1).margin(0.011));
      CHECK(point.position.y == 0);
      CHECK(dot(point.position, point.facing) == Approx(-0.55).margin(0.005));
      CHECK(point.muzzle(Side::over).has_value());
      CHECK(point.muzzle(Side::left).has_value() == (i == 0));
      CHECK(point.muzzle(Side::right).has_value() == (i + 1 == row.size()));
      if (i == 0) continue;
      const bool besideCorner = i == 1 || i + 1 == row.size();
      CHECK(distance(point.position, row[i - 1].position) ==
            Approx(besideCorner ? 1.2 : 1).margin(besideCorner ? 0.51 : 0.01));
    }
  }
}

TEST_CASE("no length of barrier leaves a hole between its corners") {
  const float size = 2 + 0.1F * static_cast<float>(GENERATE(range(0, 20)));
  const Points row = facing(coverOf(Scene().floor(12, 12).box("Barrier", {size, 1.1F, 0.3F})), kNorth);
  REQUIRE(row.size() >= 2);
  for (std::size_t i = 1; i < row.size(); ++i) CHECK(distance(row[i].position, row[i - 1].position) < 1.91F);
}

TEST_CASE("a tall wall has cover at its ends only, and left is up x facing") {
  const Points row = facing(coverOf(Scene().floor(30, 30).box("Wall", {10, 3, 0.2F})), kNorth);
  REQUIRE(row.size() == 2);
  CHECK(row[0].position.x == Approx(-4.65).margin(0.01));
  CHECK(row[1].position.x == Approx(4.65).margin(0.01));
  CHECK(row[0].type == CoverType::high);
  CHECK(row[0].muzzle(Side::left).value_or(Vec3{}).x < -5.1F);
  CHECK(row[1].muzzle(Side::right).value_or(Vec3{}).x > 5.1F);
  CHECK_FALSE(row[0].muzzle(Side::over).has_value());
  CHECK_FALSE(row[0].muzzle(Side::right).has_value());
}

TEST_CASE("a wall with no way to fire is kept only on request") {
  const Points row = facing(coverOf(Scene().floor(30, 30).box("Wall", {10, 3, 0.2F}), {.hidingPlaces = true}), kNorth);
  CHECK(row.size() >= 9);
  for (const Point& point : row) CHECK(tagged(point, tag::hiding) == (std::abs(point.position.x) < 4.5F));
}

TEST_CASE("a narrow pillar has one point a face, which leans both ways") {
  const Points cover = coverOf(Scene().floor(20, 20).box("Pillar", {0.8F, 3, 0.8F}));
  REQUIRE(cover.size() == 4);
  for (const Point& point : cover) {
    CHECK(length(point.position) == Approx(0.8).margin(0.01));
    CHECK(can(point, action::leanLeft | action::leanRight));
  }
}

TEST_CASE("a round column gives cover from every direction") {
  const Points cover = coverOf(Scene().floor(20, 20).add(column(GENERATE(0.35F, 0.55F), 24)));
  for (int degrees = 0; degrees < 360; degrees += 10)
    CHECK_FALSE(where(cover, [&](const Point& point) {
                  return dot(point.facing, turn(kNorth, static_cast<float>(degrees))) > 0.7F;
                }).empty());
}

TEST_CASE("what is too low or too thin to hide behind gives nothing, with a warning") {
  const Vec3 size = GENERATE(Vec3{6, 0.55F, 0.5F}, Vec3{0.1F, 3, 0.1F});
  const Baked baked = bake(Scene().floor(20, 20).box("Thing", size), {});
  CHECK(baked.world.points().empty());
  CHECK(warningsOf(baked) == std::vector<std::string>{"no-cover"});
}

TEST_CASE("a fence is cover if it is nearly all plank, or mostly plank by the published rule") {
  CHECK(coverOf(fence(0.14F, 0.06F)).empty());
  CHECK(facing(coverOf(fence(0.14F, 0.06F), {.minShelter = 0.5F}), kNorth).size() >= 5);
  const Points row = facing(coverOf(fence(0.18F, 0.02F)), kNorth);
  CHECK(row.size() >= 5);
  for (const Point& point : row) {
    CHECK(point.height == Approx(1.1).margin(0.011));
    CHECK(tagged(point, tag::corner) == (std::abs(point.position.x) > 2.4F));
  }
  // Planks that fall in step with the scan's columns must not pass for a wall.
  for (const float pitch : {0.11F, 0.2F, 0.22F}) CHECK(coverOf(fence(0.3F * pitch, 0.7F * pitch)).empty());
  CHECK(coverOf(fence(0.06F, 0.04F), {.minShelter = 0.95F}).empty());
}

TEST_CASE("points stand on a slope, not on the navmesh above it") {
  const Points row = facing(coverOf(Scene()
                                        .quad("Hill", {-10, -2, -10}, {-10, -2, 10}, {10, 2, 10}, {10, 2, -10})
                                        .quad("Wall", {-4, -1, 0}, {4, 0.6F, 0}, {4, 1.9F, 0}, {-4, 0.3F, 0})),
                            kNorth);
  CHECK(row.size() >= 7);
  for (const Point& point : row) CHECK(point.position.y == Approx(0.2 * point.position.x).margin(0.002));
}

TEST_CASE("a body stands back from a wall that leans over it") {
  const Points row =
      facing(coverOf(Scene().floor(20, 20).quad("Wall", {-3, 0, 0}, {3, 0, 0}, {3, 3, 0.6F}, {-3, 3, 0.6F})), kNorth);
  REQUIRE(row.size() == 2);
  for (const Point& point : row) CHECK(point.position.z >= 0.2F * 1.7F + 0.3F);
}

TEST_CASE("the head of a steep stair is cover, though no navmesh ends there") {
  const float size = GENERATE(0.3F, 0.48F);
  Scene scene = Scene().floor(30, 30).box("Landing", {6, 2.4F, 8}, {0, 0, -4});
  for (int step = 1; step < std::lround(2.4F / size); ++step)
    scene.box("Stair", {6, 2.4F - size * static_cast<float>(step), size},
              {0, 0, size * (static_cast<float>(step) - 0.5F)});
  const Point point = nearest(facing(coverOf(scene), kNorth), {0, 1.5F, 0.7F});
  CHECK(std::abs(point.position.x) < 1);
  CHECK(point.position.y > 0.9F);
  CHECK(point.height >= 0.89F);
}

TEST_CASE("the treads of an ordinary stair are not cover") {
  const auto [rise, run] = GENERATE(table<float, float>({{0.17F, 0.28F}, {0.2F, 0.3F}, {0.18F, 0.25F}}));
  Scene scene = Scene().floor(30, 30).box("Landing", {6, 14 * rise, 8}, {0, 0, -4});
  for (int step = 1; step < 14; ++step)
    scene.box("Stair", {6, static_cast<float>(14 - step) * rise, run}, {0, 0, (static_cast<float>(step) - 0.5F) * run});
  const float degrees = GENERATE(0.0F, 33.0F);
  CHECK(where(coverOf(scene.turned(degrees)), [](const Point& point) { return point.position.y > 0; }).empty());
}

TEST_CASE("no lean steps off a ledge") {
  const Points row = facing(coverOf(Scene().floor(10, 20).box("Wall", {7, 3, 0.2F}, {1.5F, 0, 0})), kNorth);
  REQUIRE(row.size() == 1);
  CHECK(row[0].position.x < 0);
}

TEST_CASE("ground inside a solid has no cover, but a room of one-sided walls does") {
  Mesh shell = boxMesh("Shell", "Plain", {{0, 1.5F, 0}, {10, 5, 10}});
  const auto inside = [&] {
    return behind(coverOf(Scene().floor(30, 30).add(shell).box("Crate", {2, 1, 1})), "Crate");
  };
  CHECK(inside().empty());
  std::ranges::reverse(shell.indices);
  CHECK_FALSE(inside().empty());
}

TEST_CASE("a shell of walls under a solid roof has no cover inside, unless one side is open") {
  Scene house = Scene().floor(30, 30).box("Roof", {9, 0.5F, 7}, {0, 2.7F, 0}).box("Crate", {2, 1, 1});
  const std::array<Vec3, 4> corners{{{-4, 0, 3}, {4, 0, 3}, {4, 0, -3}, {-4, 0, -3}}};
  const auto addWall = [&](std::size_t side) {
    const Vec3 a = corners[side], b = corners[(side + 1) % corners.size()];
    house.quad("Wall", a, b, b + kUp * 2.7F, a + kUp * 2.7F);
  };
  for (const std::size_t side : {0, 1, 2}) addWall(side);
  CHECK_FALSE(behind(coverOf(house), "Crate").empty());
  addWall(3);
  CHECK(behind(coverOf(house), "Crate").empty());
}

TEST_CASE("a one-sided wall is cover from behind too") {
  const Points cover = coverOf(Scene().floor(30, 30).quad("Wall", {-5, 0, 0}, {5, 0, 0}, {5, 3, 0}, {-5, 3, 0}));
  CHECK(facing(cover, kNorth).size() == 2);
  CHECK(facing(cover, kSouth).size() == 2);
}

TEST_CASE("only the search of the whole area takes a walkable bank for cover") {
  const Scene bank = Scene()
                         .floor(30, 30)
                         .quad("Bank", {-5, 1.3F, 0}, {-5, 0, 1.35F}, {5, 0, 1.35F}, {5, 1.3F, 0})
                         .quad("Bank", {-5, 0, -1.35F}, {-5, 1.3F, 0}, {5, 1.3F, 0}, {5, 0, -1.35F});
  const auto inMiddle = [&](Method method) {
    return where(facing(coverOf(bank, {.method = method}), kNorth),
                 [](const Point& point) { return std::abs(point.position.x) < 3; });
  };
  CHECK(inMiddle(Method::edges).empty());
  CHECK(inMiddle(Method::area).size() >= 4);
}

TEST_CASE("the fast method tries three places a wall") {
  const Baked baked =
      bake(Scene().floor(18, 18).box("Barrier", {12, 1.1F, 0.5F}).moved({9.6F, 0, 9.6F}), {.method = Method::fast});
  const Points row = facing(pointsOf(baked.world), kNorth);
  REQUIRE(row.size() == 3);
  CHECK(row[1].position.x == Approx(9.6).margin(0.3));
  CHECK(row[1].position.z == Approx(9.6 + 0.65).margin(0.005));
}

TEST_CASE("spacing sets the distance along low cover") {
  const Points row = facing(coverOf(Scene().floor(40, 20).box("Barrier", {30, 1.1F, 0.3F}), {.spacing = 2.5F}), kNorth);
  REQUIRE(row.size() >= 11);
  for (std::size_t i = 2; i + 1 < row.size(); ++i)
    CHECK(row[i].position.x - row[i - 1].position.x == Approx(2.5).margin(0.01));
}

TEST_CASE("each body has its own cover") {
  const Scene scene =
      Scene().floor(40, 40).box("Barrier", {8, 1.0F, 0.5F}, {0, 0, -8}).box("Wall", {8, 2.1F, 0.5F}, {0, 0, 8});
  const Points cover = coverOf(scene, {.bodies = {Body{}, Body{"ogre", 0.8F, 3.2F, 0.9F, 40}}});
  const auto of = [&](int body, const char* object) {
    return facing(behind(where(cover, [&](const Point& point) { return point.body == body; }), object), kNorth);
  };
  CHECK(of(0, "Barrier").size() >= 7);
  CHECK(of(1, "Barrier").empty());
  CHECK(nearest(of(0, "Wall"), {}).type == CoverType::high);
  CHECK(nearest(of(1, "Wall"), {}).type == CoverType::low);
  CHECK(nearest(of(1, "Wall"), {}).position.z >= 8.25F + 0.8F);
}

TEST_CASE("a body of any size finds the same cover in a scene of its size") {
  const float size = GENERATE(0.2F, 0.5F, 3.0F, 10.0F);
  const Body body{"scaled", 0.3F * size, 1.8F * size, GENERATE(0.0F, 0.5F) * size};
  const World world = bake(Scene().floor(20 * size, 20 * size).box("Wall", Vec3{8, 3, 0.2F} * size),
                           {.bodies = {body}, .minIslandArea = 1})
                          .world;
  const Points row = facing(pointsOf(world), kNorth);
  REQUIRE(row.size() == 2);
  CHECK(row[1].position.x == Approx(3.65F * size).epsilon(0.01));
  CHECK(World::load(world.save()));
}

TEST_CASE("every candidate has one reason") {
  const Baked baked = bake(Dice(1).clutter(20), {});
  std::size_t judged = baked.world.points().size();
  for (const auto& [reason, count] : baked.report.rejected) judged += count;
  CHECK(judged == baked.report.candidates);
  CHECK(baked.report.scanned >= baked.world.points().size());
  CHECK(baked.report.scanned < baked.report.candidates / 2);
}

TEST_CASE("by default, nothing that leaves the body showing is cover") {
  const Vec3 size = GENERATE(Vec3{0.25F, 3, 0.25F}, Vec3{4, 0.8F, 0.3F});
  const Scene scene = Scene().floor(20, 20).box("Thing", size);
  CHECK(coverOf(scene).empty());
  CHECK_FALSE(coverOf(scene, {.minShelter = 0.5F}).empty());
}

TEST_CASE("a barrel gets a few points, and a round pillar an even ring") {
  const auto [radius, height] = GENERATE(std::pair{0.3F, 1.07F}, std::pair{0.45F, 3.0F});
  const Vec3 centre = GENERATE(Vec3{}, Vec3{7.3F, 0, 4.1F});
  const Points ring = coverOf(Scene().floor(30, 30).add(column(radius, 24, height)).moved(centre));
  CHECK(ring.size() == 5);
  const float side = 2 * (radius + 0.4F) * std::sin(std::numbers::pi_v<float> / 5);
  for (const Point& point : ring) {
    const Points others = where(ring, [&](const Point& other) { return other.id != point.id; });
    CAPTURE(radius, point.position.x, point.position.z);
    CHECK(distance(nearest(others, point.position).position, point.position) == Approx(side).margin(0.03));
  }
}

TEST_CASE("a crack between two props is no corner") {
  const float crack = GENERATE(0.05F, 0.15F, 0.25F);
  const Scene scene = Scene()
                          .floor(30, 30)
                          .box("Left", {4, 2.6F, 2}, {-2 - crack / 2, 0, 0})
                          .box("Right", {4, 2.6F, 2}, {2 + crack / 2, 0, 0});
  const Points row = facing(coverOf(scene), kNorth);
  REQUIRE(row.size() == 2);
  for (const Point& point : row) CHECK(std::abs(point.position.x) > 3.5F);
}

TEST_CASE("the side of a stair is no corner") {
  Scene scene = Scene().floor(30, 30);
  const float riser = GENERATE(0.16F, 0.18F, 0.2F, 0.22F);
  for (int step = 0; step < 16; ++step)
    scene.box("Stair", {0.3F, riser * static_cast<float>(step + 1), 2}, {0.3F * static_cast<float>(step), 0, 0});
  const Points corners =
      where(facing(coverOf(scene), kNorth), [](const Point& point) { return tagged(point, tag::corner); });
  REQUIRE(corners.size() == 1);
  CHECK(corners[0].position.x > 4);
}

TEST_CASE("a point in a doorway says so") {
  const Points cover =
      coverOf(Scene().floor(16, 16).box("West", {7, 3, 0.8F}, {-4.1F, 0, 0}).box("East", {7, 3, 0.8F}, {4.1F, 0, 0}));
  CHECK_FALSE(facing(cover, kEast).empty());
  for (const Point& point : cover) CHECK(tagged(point, tag::doorway) == (std::abs(point.position.z) < 0.4F));
}

TEST_CASE("a roof of one sheet takes no cover away") {
  const float width = GENERATE(12.0F, 120.0F);
  Scene scene = Scene().floor(width, width).box("Desk", {2, 1.1F, 0.8F});
  const std::size_t inTheOpen = coverOf(scene).size();
  CHECK(inTheOpen >= 6);
  CHECK(coverOf(scene.floor(width, width, {0, 3.5F, 0})).size() == inTheOpen);
}

TEST_CASE("a stricter min_shelter never keeps more") {
  // Each fence has gaps of its own width, and the posts beside them are narrower than a body.
  Dice dice(GENERATE(1U, 2U, 3U));
  Scene scene = Scene().floor(40, 30);
  for (int row = 0; row < 6; ++row) {
    const float z = 4 * static_cast<float>(row) - 10;
    const float gap = dice.between(0, 0.02F * static_cast<float>(row));
    for (int plank = 0; plank < 20; ++plank)
      scene.box("Fence", {0.2F - gap, 1.1F, 0.05F}, {0.2F * static_cast<float>(plank) - 12, 0, z});
    scene.box("Post", {dice.between(0.2F, 0.4F), 2.5F, 0.3F}, {0, 0, z}).add(dice.obstacle("Thing", {10, 0, z}));
  }
  Points looser = coverOf(scene);
  const std::size_t usual = looser.size();
  CHECK(coverOf(scene, {.minShelter = 0.5F}).size() > usual);
  for (const float share : {0.81F, 0.9F, 0.95F, 1.F}) {
    const Points stricter = coverOf(scene, {.minShelter = share});
    for (const Point& point : stricter) {
      CHECK(point.shelter >= share);
      CHECK(std::ranges::count(looser, point.id, &Point::id) == 1);
    }
    looser = stricter;
  }
  CHECK((!looser.empty() && looser.size() < usual));
}
