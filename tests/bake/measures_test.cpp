// The game's own measures, the kinds of cover that they bring, and what a point measures of its cover.
#include "bake/baking.hpp"
#include "bake/inspect.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

Settings with(Body body) { return {.bodies = {std::move(body)}}; }

/// Level ground with a round hollow, 1.3 m deep and 7 m across.
Mesh crater() {
  constexpr std::uint32_t kSide = 61;
  Mesh mesh{"Ground", "Plain"};
  for (std::uint32_t v = 0; v < kSide * kSide; ++v) {
    const std::uint32_t row = v / kSide;
    const Vec3 place = Vec3{static_cast<float>(v % kSide), 0, static_cast<float>(row)} / 2 - Vec3{15, 0, 15};
    mesh.vertices.push_back(place - kUp * std::clamp((3.5F - length(place)) * 0.7F, 0.0F, 1.3F));
    if (v % kSide > 0 && row > 0)
      mesh.indices.insert(mesh.indices.end(), {v - kSide - 1, v - 1, v, v - kSide - 1, v, v - kSide});
  }
  return mesh;
}

}  // namespace

TEST_CASE("a point reports its shelter, the width of its cover, and the arc from which it is hidden") {
  const Points row = facing(coverOf(Scene().floor(20, 20).box("Wall", {3, 3, 0.3F})), kNorth);
  REQUIRE(row.size() == 2);
  const Point& left = row[0];
  CHECK(left.shelter == 1);
  CHECK(left.width == Approx(3).margin(0.02));
  // The wall runs on 2.65 m to its right. To its left the shoulder shows past atan(0.15 / 0.4), or 21 degrees.
  CHECK(left.arc == std::array<float, 2>{-80, 20});
  CHECK(row[1].arc == std::array<float, 2>{-20, 80});
}

TEST_CASE("only cover that fits the game's measures is kept, and points stand as those say") {
  Scene scene = Scene().floor(40, 20).box("Post", {0.7F, 2.5F, 0.7F}, {12, 0, 0});
  scene.box("Short", {4, 0.95F, 0.4F}, {-15, 0, 0}).box("Low", {4, 1.15F, 0.4F}, {-8, 0, 0});
  scene.box("Between", {4, 1.6F, 0.4F}, {-1, 0, 0}).box("High", {4, 2.5F, 0.4F}, {6, 0, 0});
  const Settings settings = with({.crouch = 1.05F,
                                  .standoff = 0.45F,
                                  .lean = 0.55F,
                                  .minWidth = 0.9F,
                                  .low = std::array{1.05F, 1.25F},
                                  .high = 1.9F,
                                  .standingMuzzle = 1.5F,
                                  .crouchedMuzzle = 0.9F});
  const World world = bake(scene, settings).world;
  const Points cover = pointsOf(world);
  CHECK(behind(cover, "High").size() == 4);
  CHECK(behind(cover, "Low").size() >= 8);
  CHECK(behind(cover, "Low").size() + 4 == cover.size());
  CHECK(world.lines().size() == 4);
  const baker::Inspector inspector(scene, settings);
  for (const Point& point : cover) {
    const bool low = point.object == nameId("Low");
    CHECK(point.type == (low ? CoverType::low : CoverType::high));
    CHECK(std::abs(point.position.z) == Approx(0.65));
    CHECK(point.muzzle(Side::over) == (low ? std::optional(point.position + kUp * 1.5F) : std::nullopt));
    for (const Side side : {Side::left, Side::right}) {
      const Vec3 lean = point.muzzle(side).value_or(point.position) - point.position;
      if (lean != Vec3{}) CHECK(distance({std::abs(lean.x), lean.y, lean.z}, {0.55F, low ? 0.9F : 1.5F, 0}) < 0.002F);
    }
    CHECK_FALSE(inspector.check(world, point).has_value());
  }
}

TEST_CASE("measures that contradict each other are refused by name") {
  const auto [body, key] =
      GENERATE(table<Body, std::string>({{{.crouch = 2.0F}, "crouch"},
                                         {{.prone = 0.9F}, "prone"},
                                         {{.standoff = 0.2F}, "standoff"},
                                         {{.lean = 0.1F}, "lean"},
                                         {{.minWidth = -1.0F}, "min_width"},
                                         {{.low = std::array{1.2F, 1.0F}}, "low[0]"},
                                         {{.crouch = 1.1F, .low = std::array{0.8F, 1.0F}}, "low[1]"},
                                         {{.low = std::array{1.0F, 1.4F}, .high = 1.3F}, "low[1]"},
                                         {{.high = 0.5F}, "high"},
                                         {{.standingMuzzle = 0.7F}, "standing_muzzle"},
                                         {{.crouchedMuzzle = 1.6F}, "crouched_muzzle"},
                                         {{.proneMuzzle = 0.4F}, "prone_muzzle"}}));
  CHECK_THROWS_WITH(validate(with(body)), Catch::Contains("bodies.human") && Catch::Contains(key));
}

TEST_CASE("a kerb is cover for a body that lies down, where it has room to") {
  Scene scene = Scene().floor(20, 20).box("Kerb", {4, 0.45F, 0.3F}).box("Barrier", {4, 1.1F, 0.3F}, {0, 0, -1.6F});
  CHECK(behind(coverOf(scene), "Kerb").empty());
  const Settings settings = with({.prone = 0.35F});
  const Points open = behind(coverOf(Scene().floor(20, 20).box("Kerb", {4, 0.45F, 0.3F}), settings), "Kerb");
  CHECK(facing(open, kNorth).size() >= 4);
  CHECK(facing(open, kSouth).size() >= 4);
  for (const Point& point : open) CHECK((point.type == CoverType::prone && point.muzzle(Side::over)));

  // The barrier is where the legs would go, and is too tall to lie behind.
  const Points both = coverOf(scene, settings);
  CHECK(facing(behind(both, "Kerb"), kSouth).empty());
  for (const Point& point : behind(both, "Barrier")) CHECK(point.type == CoverType::low);
}

TEST_CASE("nobody lies on the treads of a stair") {
  Scene scene = Scene().floor(30, 30);
  for (int step = 0; step < 8; ++step)
    scene.box("Stair", {4, 0.15F * static_cast<float>(step + 1), 0.5F}, {0, 0, -0.5F * static_cast<float>(step)});
  const World world = bake(scene, with({.prone = 0.25F})).world;
  CHECK_FALSE(world.lines().empty());
  for (const Point* point : world.points()) CHECK((point->type != CoverType::prone || point->position.y < 0.2F));
  for (const Line* line : world.lines()) CHECK((line->type != CoverType::prone || line->vertices[0].y < 0.2F));
}

TEST_CASE("a crater is cover on request, and hides a body from the ground round it") {
  const Level level{{crater()}};
  CHECK(coverOf(level).empty());
  const Settings settings{.terrainCover = true};
  const World world = bake(level, settings).world;
  const baker::Inspector inspector(level, settings);
  CHECK(world.points().size() >= 6);
  for (const Point* point : world.points()) {
    const Vec3 eye = flat(point->position) + point->facing * 15 + kUp * 1.6F;
    CHECK(tagged(*point, tag::terrain));
    CHECK(dot(point->facing, normalized(flat(point->position))) > 0.9F);
    CHECK(inspector.blocked(point->position + kUp * 0.8F, eye));
    CHECK_FALSE(inspector.blocked(point->muzzle(Side::over).value_or(point->position), eye));
    CHECK_FALSE(inspector.check(world, *point).has_value());
  }
}
