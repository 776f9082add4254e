// Drops, mantles and vaults.
#include "bake/baking.hpp"
#include "coverbake/live.hpp"
#include "coverbake/path.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

Settings agile() { return {.bodies = {{.drop = 2.0F, .mantle = 1.3F, .vault = true}}}; }

/// The kinds of the links on the way, as "drop vault", or "no way".
std::string linksOnWay(const World& world, const PathQuery& query) {
  Workspace workspace;
  const Path path = findPath(world, query, workspace);
  if (!path.reached()) return "no way";
  std::string kinds;
  for (const Crossing& crossing : path.crossings) kinds += (kinds.empty() ? "" : " ") + crossing.link->kind;
  return kinds;
}

Scene dock(float height) { return Scene().floor(30, 30).box("Dock", {8, height, 8}); }

/// Whether an upright cylinder reaches into a box.
bool touches(const Box& box, Vec3 base, float radius, float height) {
  const Vec3 local = turn(base - box.center, -box.yaw);
  const Vec3 half = box.size / 2;
  const float gap = std::hypot(std::max(std::abs(local.x) - half.x, 0.0F), std::max(std::abs(local.z) - half.z, 0.0F));
  return gap < radius && local.y < half.y && local.y + height > -half.y;
}

/// Whether a body can rise at `from`, move straight across at some height, and come down at `to`. It is moved in steps
/// far shorter than its radius, so it passes through nothing.
bool canSweep(std::span<const Box> boxes, const Link& link, Vec3 from, Vec3 to) {
  const Body body;
  constexpr float kStep = 0.05F, kTolerance = 0.02F, kHighestLift = 1.7F;
  constexpr float kKnee = 0.6F;  // The legs step over what is lower.
  const float height = link.kind == "vault" ? body.height / 3 : body.height - 0.1F - kKnee;
  const auto isClear = [&](Vec3 a, Vec3 b) {
    const int steps = 1 + static_cast<int>(distance(a, b) / kStep);
    for (int i = 0; i <= steps; ++i) {
      const Vec3 base = a + (b - a) * (static_cast<float>(i) / static_cast<float>(steps));
      const auto isHit = [&](const Box& box) { return touches(box, base, body.radius - kTolerance, height); };
      if (std::ranges::any_of(boxes, isHit)) return false;
    }
    return true;
  };
  for (int level = 1; static_cast<float>(level) * kStep <= kHighestLift; ++level) {
    const Vec3 out = from + kUp * (static_cast<float>(level) * kStep);
    const Vec3 over{to.x, out.y, to.z};
    if (over.y > to.y && isClear(from + kUp * kKnee, out) && isClear(out, over) && isClear(over, to + kUp * kKnee))
      return true;
  }
  return false;
}

/// Docks and low walls, with panes, rails and beams in the way of some.
std::vector<Box> quayside(Dice& dice) {
  std::vector<Box> boxes;
  for (int i = 0; i < 10; ++i) {
    const Vec3 size{dice.between(3, 7), dice.between(0.7F, 2), i % 2 == 0 ? dice.between(3, 6) : 0.3F};
    const Box base{dice.place(14) + kUp * (size.y / 2), size, dice.between(0, 360)};
    boxes.push_back(base);
    const Vec3 edge = base.center + turn({dice.between(-1, 1), size.y / 2, size.z / 2 - 0.1F}, base.yaw);
    const std::array<Box, 4> extras{{{edge + kUp * 0.6F, {size.x / 2, 1.2F, 0.02F}, base.yaw},
                                     {edge + kUp * 0.5F, {size.x / 2, 0.03F, 0.03F}, base.yaw},
                                     {edge + kUp * 0.6F, {0.03F, 1.2F, 0.03F}, base.yaw},
                                     {edge + turn({0, -0.3F, 0.7F}, base.yaw), {size.x / 2, 0.05F, 0.05F}, base.yaw}}};
    boxes.push_back(extras[dice.below(extras.size())]);
  }
  return boxes;
}

}  // namespace

TEST_CASE("a ledge is stepped off and climbed as far as the body can") {
  const auto [height, down, up] = GENERATE(table<float, const char*, const char*>(
      {{1.2F, "drop", "mantle"}, {1.8F, "drop", "no way"}, {3.0F, "no way", "no way"}}));
  const float yaw = GENERATE(0.0F, 37.0F);
  const World world = bake(dock(height).turned(yaw), agile()).world;
  CHECK(linksOnWay(world, {{0, height, 0}, {0, 0, 9}}) == down);
  CHECK(linksOnWay(world, {{0, 0, 9}, {0, height, 0}}) == up);
}

TEST_CASE("a body without the abilities has no links") { CHECK(bake(dock(1.2F), {}).world.foundLinks().empty()); }

TEST_CASE("a path vaults a wall where it meets it, and says where") {
  const World world = bake(Scene().floor(40, 20).box("Wall", {36, 1, 0.3F}), agile()).world;
  const float x = GENERATE(-7.3F, 0.0F, 11.1F);
  Workspace workspace;
  PathQuery query{{x, 0, 3}, {x, 0, -3}};
  const Path path = findPath(world, query, workspace);
  REQUIRE(path.crossings.size() == 1);
  const Crossing crossing = path.crossings[0];
  CHECK(crossing.link->kind == "vault");
  CHECK(path.length == Approx(6).margin(0.1));
  CHECK(crossing.enter.z > 0.4F);
  CHECK(crossing.exit.z < -0.4F);

  const std::array locked{*crossing.link};
  query.obstacles.lockedLinks = locked;
  for (const Crossing& other : findPath(world, query, workspace).crossings) CHECK(*other.link != locked[0]);
}

TEST_CASE("no link passes through a pane or a rail") {
  const bool isPane = GENERATE(true, false);
  Scene scene = dock(1.8F);
  for (const float yaw : {0.0F, 90.0F, 180.0F, 270.0F})
    scene.box("Guard", {8, isPane ? 2 : 0.03F, 0.03F}, turn({0, isPane ? 1.8F : 3.3F, 3.9F}, yaw), "Glass", yaw);
  CHECK(bake(scene, agile()).world.foundLinks().empty());
}

TEST_CASE("no link lands in deep water") {
  const Scene scene = dock(1.8F).quad("Water", {-15, 1.4F, -15}, {-15, 1.4F, 15}, {15, 1.4F, 15}, {15, 1.4F, -15});
  CHECK(bake(scene, agile()).world.foundLinks().empty());
}

TEST_CASE("a link that is placed by hand keeps its kind") {
  const Settings settings{.links = {{.from = {0, 0, 5}, .to = {0, 3, 3}, .kind = "ladder"}}};
  const World world = *World::load(bake(dock(3), settings).world.save());
  CHECK(linksOnWay(world, {{0, 3, 0}, {0, 0, 9}}) == "ladder");
}

TEST_CASE("a body can sweep along every link, at any turn and shift of a scene") {
  Dice dice(GENERATE(range(1U, 9U)));
  std::vector<Box> boxes = quayside(dice);
  const float yaw = dice.between(0, 360);
  const Vec3 shift = dice.place(200) + kUp * dice.between(-20, 20);
  Scene scene = Scene().floor(44, 44).turned(yaw).moved(shift);
  for (Box& box : boxes) {
    box = {turn(box.center, yaw) + shift, box.size, box.yaw + yaw};
    scene.add(boxMesh("Thing", "Plain", box));
  }
  const World world = bake(scene, agile()).world;
  REQUIRE(world.foundLinks().size() > 10);
  for (const Link* link : world.foundLinks())
    for (int eighth = -4; eighth <= 4; ++eighth) {
      const Vec3 aside = link->halfWidth * (static_cast<float>(eighth) / 4);
      CAPTURE(link->kind, link->from.x, link->from.y, link->from.z, link->to.y, eighth);
      CHECK(canSweep(boxes, *link, link->from + aside, link->to + aside));
    }
}

TEST_CASE("after any moves, the links of a live level equal those of a fresh bake") {
  Dice dice(GENERATE(1U, 2U, 3U));
  LiveLevel live(dice.clutter(20), agile());
  for (int edit = 0; edit < 5; ++edit) {
    const World changed = live.move("Thing" + std::to_string(dice.below(20)), dice.place(8)).get();
    REQUIRE_FALSE(changed.foundLinks().empty());
    CHECK(sameBytes(changed, bake(live.level(), agile()).world));
  }
}
