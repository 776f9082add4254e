// What points say of themselves.
#include "bake/baking.hpp"
#include "classify/rules.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

Point middleOf(const Scene& scene, const Settings& settings = {}, Vec3 near = {}) {
  return nearest(facing(coverOf(scene, settings), kNorth), near);
}

Scene barrier(const char* material, float thickness = 0.5F) {
  return Scene().floor(20, 20).box("Barrier", {6, 1.1F, thickness}, {}, material);
}

/// A wall along X with an opening from x = -0.8 to 0.8.
Scene wallWithOpening(float sill) {
  Scene scene = Scene()
                    .floor(30, 30)
                    .box("Wall", {8, 3, 0.3F}, {-4.8F, 0, 0})
                    .box("Wall", {8, 3, 0.3F}, {4.8F, 0, 0})
                    .box("Wall", {1.6F, 0.9F, 0.3F}, {0, 2.1F, 0});
  return sill > 0 ? scene.box("Wall", {1.6F, sill, 0.3F}) : scene;
}

}  // namespace

TEST_CASE("a barrier in the open can be popped over, thrown over and vaulted") {
  const Point point = middleOf(barrier("Plain"));
  CHECK(can(point, action::popUp | action::blindOver | action::throwOver | action::vault | action::slideLeft |
                       action::slideRight));
  CHECK(point.tags == 0);
  CHECK(point.openness.crouched == 0);
  CHECK(point.openness.standing == 1);
  CHECK(point.openness.left == 0);

  const Point end = middleOf(barrier("Plain"), {}, {-3, 0, 0});
  CHECK(can(end, action::leanLeft | action::leanLeftCrouched | action::blindLeft));
  CHECK_FALSE(can(end, action::leanLeftStanding));
  CHECK_FALSE(can(end, action::slideLeft));
  CHECK(end.openness.left > 0.5F);
}

TEST_CASE("a low roof stops a throw, and depth stops a vault") {
  CHECK_FALSE(can(middleOf(barrier("Plain").box("Roof", {12, 0.2F, 12}, {0, 2.1F, 0})), action::throwOver));
  CHECK_FALSE(can(middleOf(barrier("Plain", 1.8F)), action::vault));
}

TEST_CASE("no vault goes through bars or a rail, wherever they stand") {
  Dice dice(GENERATE(range(1U, 9U)));
  const float pitch = dice.between(0.1F, 0.6F);
  Scene bars = barrier("Plain", 0.3F);
  for (int i = 0; static_cast<float>(i) * pitch < 7; ++i)
    bars.box("Bar", {0.02F, 2, 0.02F}, {static_cast<float>(i) * pitch - 3.5F, 1.1F, 0});
  const Scene rail = barrier("Plain", 0.3F).box("Rail", {6, 0.02F, 0.02F}, {0, dice.between(1.3F, 1.8F), 0});
  for (const Scene& scene : {bars, rail}) {
    const Points cover = coverOf(scene);
    REQUIRE_FALSE(cover.empty());
    for (const Point& point : cover) CHECK_FALSE(can(point, action::vault));
  }
}

TEST_CASE("a window is vaulted if the body fits through it") {
  CHECK(can(middleOf(wallWithOpening(1)), action::vault));
}

TEST_CASE("a parapet over lower ground is a balcony, and is not vaulted") {
  const Scene scene =
      Scene().floor(40, 40).box("Terrace", {10, 4, 8}, {0, 0, 4}).box("Parapet", {10, 1, 0.3F}, {0, 4, 0.15F});
  const Point point = middleOf(scene, {}, {0, 4, 0.7F});
  CHECK(tagged(point, tag::ledge | tag::balcony));
  CHECK(point.drop == Approx(4).margin(0.011));
  CHECK_FALSE(can(point, action::vault));
}

TEST_CASE("a doorway has a corner on each side, with a dash between them") {
  const Points cover = facing(coverOf(wallWithOpening(0)), kNorth);
  const Point west = nearest(cover, {-1, 0, 0});
  const Point east = nearest(cover, {1, 0, 0});
  CHECK(west.position.x == Approx(-1.15).margin(0.01));
  CHECK(west.tags == tag::corner);
  CHECK(can(west, action::leanRightStanding | action::leanRightCrouched | action::dashRight));
  CHECK(can(east, action::dashLeft));
  CHECK(west.neighbours[1] == east.id);
  CHECK(east.neighbours[0] == west.id);
}

TEST_CASE("a window has cover beside it and under it") {
  const Points cover = facing(coverOf(wallWithOpening(1)), kNorth);
  const Point beside = nearest(cover, {-1.2F, 0, 0});
  CHECK(beside.type == CoverType::high);
  CHECK(tagged(beside, tag::window | tag::corner));
  CHECK(can(beside, action::leanRightStanding | action::slideRight));
  CHECK_FALSE(can(beside, action::leanRightCrouched));

  const Point under = nearest(cover, {});
  CHECK(under.type == CoverType::low);
  CHECK(under.height == Approx(1).margin(0.011));
  CHECK(under.tags == tag::window);
}

TEST_CASE("protection adds up over layers, until there is room to stand between them") {
  const auto protectionWith = [](const char* front, const char* back, float gap) {
    const Scene scene = barrier(front, 0.2F).box("Back", {6, 1.1F, 0.2F}, {0, 0, -0.2F - gap}, back);
    return middleOf(scene, {}, {0, 0, 1}).protection;
  };
  const float gap = GENERATE(-0.05F, 0.0F, 0.3F);
  CAPTURE(gap);
  CHECK(protectionWith("Hay", "Concrete", gap) == 1);
  CHECK(protectionWith("Hay", "Concrete", 0.8F) == Approx(0.02));
  CHECK(protectionWith("Wood", "Glass", gap) == Approx(0.3));
  // 0.4 m of wood stops 60%, in one piece or in two.
  CHECK(protectionWith("Wood", "Wood", gap) == Approx(0.6 * (0.4 + std::min(gap, 0.0F)) / 0.4).margin(0.011));
  // The wood stops 30%, and the sandbags 47.5% of the rest.
  CHECK(protectionWith("Wood", "Sandbag", std::max(gap, 0.0F)) == Approx(0.3 + 0.7 * 0.475).margin(0.011));
}

TEST_CASE("protection follows class and thickness") {
  const Point concrete = middleOf(barrier("M_OldConcrete02"));
  CHECK(concrete.material == nameId("M_OldConcrete02"));
  CHECK(concrete.surface == nameId("concrete"));
  CHECK(concrete.thickness == Approx(0.5).margin(0.002));
  CHECK(concrete.protection == 1);
  CHECK(middleOf(barrier("Concrete", 0.05F)).protection == Approx(0.25).margin(0.011));
  CHECK(middleOf(barrier("Hay")).protection < 0.1F);
  CHECK(middleOf(barrier("Unobtainium", 0.05F)).protection == 1);
  CHECK(middleOf(barrier("Hay"), {.nameRules = false}).surface == nameId("solid"));
  CHECK(middleOf(barrier("Concrete", 5)).thickness == 2);
}

TEST_CASE("glass hides nobody and stops no shot, but is in a body's way") {
  CHECK(coverOf(barrier("Glass")).empty());
  const Point point = middleOf(barrier("Plain").box("Pane", {6, 2, 0.02F}, {0, 1.1F, 0}, "Glass"));
  CHECK(point.type == CoverType::low);
  CHECK(can(point, action::popUp));
  CHECK_FALSE(can(point, action::vault));
}

TEST_CASE("rules give classes and health, and later ones win") {
  Settings settings;
  settings.surfaces = {{"kevlar", true, 0.8F, 1}};
  settings.rules = {{.material = "*WEAVE*", .surface = "hay", .health = 10.0F},
                    {.object = "barr?er", .surface = "Kevlar"}};
  const Point point = middleOf(barrier("Blue_weave"), settings);
  CHECK(point.surface == nameId("kevlar"));
  CHECK(point.protection == Approx(0.4));
  CHECK(point.health == 10);
  CHECK(point.shields[0] == Shield{nameId("Barrier"), 1});

  const Baked ignored = bake(barrier("Plain"), {.rules = {{.object = "Barrier", .ignore = true}}});
  CHECK(ignored.world.points().empty());
  CHECK(ignored.report.ignored == std::vector<std::string>{"Barrier"});
}

TEST_CASE("each side of a two-sided wall has the material that faces it") {
  Mesh front{"Wall", "Front", {{-3, 0, 0}, {3, 0, 0}, {3, 1.1F, 0}, {-3, 1.1F, 0}}, {0, 1, 2, 0, 2, 3}};
  const Mesh back{"Wall", "Back", front.vertices, {2, 1, 0, 3, 2, 0}};
  const Points cover = coverOf(Scene().floor(20, 20).add(std::move(front)).add(back));
  REQUIRE(cover.size() >= 10);
  for (const Point& point : cover) CHECK(point.material == nameId(point.position.z > 0 ? "Front" : "Back"));
}

TEST_CASE("a class is read from whole words") {
  const auto [material, surface] = GENERATE(table<std::string, std::string>({{"redbrick", "brick"},
                                                                             {"SandBags_01", "sandbag"},
                                                                             {"MI_HayBale", "hay"},
                                                                             {"Glass_Frame_Metal", "metal"},
                                                                             {"environment", "solid"},
                                                                             {"Fiberglass", "solid"},
                                                                             {"Shayne", "solid"},
                                                                             {"ROCKS", "stone"},
                                                                             {"Rocket", "solid"}}));
  CHECK(classified({"Thing", material}).surface.name == surface);
}

TEST_CASE("globs match in any case, by characters") {
  CHECK(matchesGlob("crate*", "CRATE_01"));
  CHECK(matchesGlob("*a*b", "xaab_ab"));
  CHECK(matchesGlob("m?r", "m\xc3\xbcr"));
  CHECK(matchesGlob("*", ""));
  CHECK_FALSE(matchesGlob("crate", "crate_01"));
  CHECK_FALSE(matchesGlob("?", ""));
}
