// Doors: what is taken for one, and what one does.
#include "bake/baking.hpp"
#include "coverbake/path.hpp"
#include "coverbake/query.hpp"
#include "coverbake/sight.hpp"

using namespace coverbake;
using namespace coverbake::test;

namespace {

constexpr Vec3 kLeaf{1.2F, 2.1F, 0.05F};

/// A wall along X right across a floor, with a doorway at the origin.
Scene doorway(float width = kLeaf.x) {
  const float wing = (12 - width) / 2;
  return Scene()
      .floor(12, 12)
      .box("West", {wing, 3, 0.3F}, {-(width + wing) / 2, 0, 0})
      .box("East", {wing, 3, 0.3F}, {(width + wing) / 2, 0, 0})
      .box("Lintel", {width, 0.9F, 0.3F}, {0, 2.1F, 0});
}

std::vector<std::string> doorsOf(Level level, const Settings& settings = {}) {
  baker::classifyNewMeshes(level, settings, baker::Workers(1));
  std::vector<std::string> doors;
  for (const Mesh& mesh : level.meshes)
    if (classOf(mesh, settings).door) doors.push_back(mesh.object);
  return doors;
}

using Names = std::vector<std::string>;

}  // namespace

TEST_CASE("a leaf that fills a doorway and is named for it is a door, however the level is turned") {
  const std::string name = GENERATE("Door_01", "SM_IronGate", "door_leaf");
  const float yaw = GENERATE(0.0F, 37.0F, 90.0F);
  const World world = bake(doorway().box(name, kLeaf).turned(yaw).moved({3, 0, 7}), {}).world;
  const auto place = [&](Vec3 at) { return turn(at, yaw) + Vec3{3, 0, 7}; };
  CHECK(behind(pointsOf(world), name).empty());

  Workspace workspace;
  PathQuery query{place({0, 0, 3}), place({0, 0, -3})};
  const Path path = findPath(world, query, workspace);
  REQUIRE(path.reached());
  REQUIRE(path.crossings.size() == 1);
  CHECK(path.crossings[0].object == nameId(name));
  const std::array door{nameId(name)};
  query.obstacles.lockedDoors = door;
  CHECK(findPath(world, query, workspace).status == PathStatus::blocked);

  SightQuery sight{place({0, 1.5F, 3}), place({0, 1.5F, -3})};
  CHECK(testSight(world, sight) == Visibility::blocked);
  sight.openDoors = door;
  CHECK(testSight(world, sight) == Visibility::clear);
}

TEST_CASE("a door takes its handle along, and its other half") {
  CHECK(doorsOf(doorway().box("Door", kLeaf).box("Bar", {1, 0.3F, 0.06F}, {0, 0.7F, 0.08F})) == Names{"Door", "Bar"});
  CHECK(
      doorsOf(doorway(2).box("DoorL", {1, 2.1F, 0.05F}, {-0.5F, 0, 0}).box("DoorR", {1, 2.1F, 0.05F}, {0.5F, 0, 0})) ==
      Names{"DoorL", "DoorR"});
}

TEST_CASE("a sliding door hangs before its doorway") {
  CHECK(doorsOf(doorway().box("Door", {1.5F, 2.2F, 0.05F}, {0, 0, 0.2F})) == Names{"Door"});
}

TEST_CASE("a gate of bars is a door") {
  Mesh gate{"Gate", "Iron"};
  for (int bar = -4; bar <= 4; ++bar) {
    const Mesh rod = boxMesh("", "", {{0.14F * static_cast<float>(bar), 1, 0}, {0.02F, 2, 0.02F}});
    for (const std::uint32_t index : rod.indices)
      gate.indices.push_back(index + static_cast<std::uint32_t>(gate.vertices.size()));
    gate.vertices.insert(gate.vertices.end(), rod.vertices.begin(), rod.vertices.end());
  }
  CHECK(doorsOf(doorway().add(gate)) == Names{"Gate"});
}

TEST_CASE("a leaf on a body that moves is a door, whatever its name") {
  Mesh leaf = boxMesh("Panel", "Plain", {kUp * (kLeaf.y / 2), kLeaf});
  CHECK(doorsOf(doorway().add(leaf)).empty());
  leaf.role = Role::moving;
  CHECK(doorsOf(doorway().add(leaf)) == Names{"Panel"});
}

TEST_CASE("a name alone makes no door") {
  SECTION("a post of the frame") {
    CHECK(doorsOf(doorway().box("Door_Post", {0.1F, 2.1F, 0.3F}, {0.55F, 0, 0})).empty());
  }
  SECTION("a module of the wall") { CHECK(doorsOf(doorway().box("Wall_Door", kLeaf)).empty()); }
  SECTION("a leaf against a wall") { CHECK(doorsOf(doorway().box("Door", kLeaf, {3, 0, 0.2F})).empty()); }
  SECTION("a leaf in the open") { CHECK(doorsOf(doorway().box("Door", kLeaf, {0, 0, 3})).empty()); }
  SECTION("a leaf that stands open") {
    CHECK(doorsOf(doorway().box("Door", kLeaf, {0.6F, 0, 0.75F}, "Plain", 90)).empty());
  }
  SECTION("a leaf with no ground behind it") {
    Level level = doorway().box("Door", kLeaf).floor(12, 6, {0, 0, 3});
    level.meshes.erase(level.meshes.begin());
    CHECK(doorsOf(level).empty());
  }
  SECTION("a frame") {
    Mesh frame = boxMesh("Door", "Wood", {{-0.55F, 1, 0}, {0.1F, 2, 0.1F}});
    const Mesh post = boxMesh("", "", {{0.55F, 1, 0}, {0.1F, 2, 0.1F}});
    for (const std::uint32_t index : post.indices)
      frame.indices.push_back(index + static_cast<std::uint32_t>(frame.vertices.size()));
    frame.vertices.insert(frame.vertices.end(), post.vertices.begin(), post.vertices.end());
    CHECK(doorsOf(doorway().add(frame)).empty());
  }
}

TEST_CASE("a rule has the last word on a door") {
  CHECK(doorsOf(doorway().box("Door", kLeaf), {.rules = {{.object = "Door", .door = false}}}).empty());
  CHECK(doorsOf(doorway().box("Door", kLeaf), {.nameRules = false}).empty());
}

TEST_CASE("nobody fires through a door until it is open") {
  const World world = bake(doorway().box("Door", kLeaf).box("Crate", {1, 1.1F, 0.6F}, {0, 0, 3}), {}).world;
  const std::array threats{Vec3{0, 1.6F, -5}};
  CoverQuery query = makeQuery(Tactic::takeCover, {0, 0, 5}, threats);
  query.needs.shot = true;
  Workspace workspace;
  CHECK(findCover(world, query, workspace).best() == nullptr);
  const std::array door{nameId("Door")};
  query.obstacles.openDoors = door;
  CHECK(findCover(world, query, workspace).best() != nullptr);
}
