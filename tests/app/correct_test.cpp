// `coverbake correct`, and the guard that keeps outputs off configs and levels.
#include "app/support.hpp"

namespace coverbake::test {
namespace {

Scene wallAt(Vec3 place) { return Scene().floor(20, 20).box("Wall", {6, 1.1F, 0.5F}, place, "Concrete"); }

Json bakePoints(const Sandbox& box, const Words& options = {}) {
  box.succeed(Words{"bake", "level.obj", "-o", "out.json", "--warnings-as-errors"} + options);
  return box.readJson("out.json")["points"];
}

/// The point within `metres` of a place, or null.
Json pointNear(const Json& points, Vec3 place, float metres = 0.6F) {
  const Json& nearest =
      *std::ranges::min_element(points, {}, [&](const Json& p) { return distance(vec3(p["position"]), place); });
  return distance(vec3(nearest["position"]), place) <= metres ? nearest : Json();
}

bool hasTag(const Json& point, const std::string& tag) {
  return point.is_object() && std::count(point["tags"].begin(), point["tags"].end(), tag) == 1;
}

struct WallBox : Sandbox {
  WallBox() { writeObj("level.obj", wallAt({})); }
  Ran correct(const Words& options) const { return run(Words{"correct", "level.obj", "-o", "fixes.json"} + options); }
};

}  // namespace

TEST_CASE("corrections add up in their file, and follow their wall") {
  const WallBox box;
  const Json before = bakePoints(box);
  const Json removed = pointNear(before, {-2, 0, 0.65F});
  const Json pinned = pointNear(before, {2, 0, 0.65F});
  const Json tagged = pointNear(before, {2, 0, -0.65F});
  REQUIRE(box.correct({"--remove", removed["id"], "--pin", pinned["id"]}).exit == 0);
  REQUIRE(box.correct({"--tag", tagged["id"].get<std::string>() + "=hero", "--place", "-1.3,0,-0.9"}).exit == 0);

  const Vec3 shift{1.7F, 0, -2.2F};
  box.writeObj("level.obj", wallAt(shift));
  const Json after = bakePoints(box, {"--config", "fixes.json"});
  CHECK(pointNear(after, vec3(removed["position"]) + shift, 0.4F).is_null());
  CHECK(pointNear(after, vec3(pinned["position"]) + shift, 0.02F)["id"] == pinned["id"]);
  CHECK(hasTag(pointNear(after, vec3(tagged["position"]) + shift), "hero"));
  CHECK(hasTag(pointNear(after, Vec3{-1.3F, 0, -0.65F} + shift, 0.1F), "manual"));

  box.writeObj("level.obj", Scene().floor(20, 20).box("Other", {6, 1.1F, 0.5F}, {0, 0, 6}));
  CHECK_THAT(box.succeed({"bake", "level.obj", "--config", "fixes.json", "-o", "out.json"}).err,
             Contains("warning[") && Contains("'Wall'"));
}

TEST_CASE("a correction that is repeated changes nothing, and removing a pin drops the pin") {
  const WallBox box;
  const Json point = pointNear(bakePoints(box), {0, 0, 0.65F});
  const Words both{"--pin", point["id"], "--tag", point["id"].get<std::string>() + "=hero"};
  REQUIRE(box.correct(both).exit == 0);
  const std::string once = box.read("fixes.json");
  REQUIRE(box.correct(both + Words{"--config", "fixes.json"}).exit == 0);
  CHECK(box.read("fixes.json") == once);

  REQUIRE(box.correct({"--remove", point["id"]}).exit == 0);
  CHECK_FALSE(box.readJson("fixes.json").contains("points"));
  CHECK(pointNear(bakePoints(box, {"--config", "fixes.json"}), vec3(point["position"]), 0.3F).is_null());
}

TEST_CASE("correct refuses a wrong id, and a file that it cannot rewrite whole") {
  const WallBox box;
  const std::string id = bakePoints(box)[0]["id"];
  checkRefused(box.correct({"--remove", id, "--remove", "0123456789abcdef"}), 2, "no-such-point", "0123456789abcdef");
  checkRefused(box.correct({"--tag", id}), 2, "bad-option", "a word");
  checkRefused(box.correct({"--place", "500,0,0"}), 2, "bad-option", "no point can be placed");
  CHECK_FALSE(box.has("fixes.json"));
  for (const std::string mine : {"// Mine.\n{}", R"({"spacing": 2})"}) {
    box.write("fixes.json", mine);
    checkRefused(box.correct({"--remove", id}), 2, "not-a-corrections-file", "fixes.json");
    CHECK(box.read("fixes.json") == mine);
  }
}

TEST_CASE("a bake says so when it leaves out the corrections beside its level") {
  const WallBox box;
  box.succeed({"correct", "level.obj", "--pin", bakePoints(box)[0]["id"], "-o", "level.corrections.json"});
  const Words bake{"bake", "level.obj", "-o", "out.cover"};
  CHECK_THAT(box.succeed(bake).out, Contains("add --config level.corrections.json"));
  box.write("level.json", R"({"extends": "level.corrections.json"})");
  CHECK_THAT(box.succeed(bake + Words{"--config", "level.json"}).out, !Contains("add --config"));
}

TEST_CASE("no output replaces a config or a level, and every output replaces its own kind") {
  const WallBox box;
  box.succeed({"bake", "level.obj", "-o", "out.cover"});
  box.writeObj("other.obj", wallAt({1, 0, 0}));
  box.write("level.json", "// This is a config for \"coverbake\".\n{\"spacing\": 2}");
  box.write("art.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"name": "coverbake"}]})");
  for (const Words& words :
       {Words{"bake", "level.obj", "-o", "level.json"}, Words{"bake", "level.obj", "--report", "level.json"},
        Words{"bake", "level.obj", "--navmesh", "other.obj"},
        Words{"export", "out.cover", "--format", "gltf", "-o", "art.gltf"}}) {
    const std::string before = box.read(words.back());
    checkRefused(box.run(words), 2, "output-clash", words.back());
    CHECK(box.read(words.back()) == before);
  }

  for (int run = 0; run < 2; ++run) {
    box.succeed({"bake", "level.obj", "-o", "out.json", "--report", "report.json"});
    for (const auto& [format, file] :
         {std::pair{"gltf", "out.gltf"}, {"gltf", "out.glb"}, {"unity", "unity.json"}, {"unreal", "unreal.json"}})
      box.succeed({"export", "out.cover", "--format", format, "-o", file});
  }
}

}  // namespace coverbake::test
