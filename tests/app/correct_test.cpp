// `coverbake correct`, and the guard that keeps outputs off configs and levels.
#include <list>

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

Words idsOf(const Json& points) {
  Words ids;
  for (const Json& point : points) ids.push_back(point["id"]);
  return ids;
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
  CHECK(box.readJson("fixes.json")["points"] == Json::array({nullptr}));
  CHECK(pointNear(bakePoints(box, {"--config", "fixes.json"}), vec3(point["position"]), 0.3F).is_null());
}

TEST_CASE("correct refuses a wrong id, and a file that it cannot rewrite whole") {
  const WallBox box;
  const std::string id = bakePoints(box)[0]["id"];
  checkRefused(box.correct({"--remove", id, "--remove", "0123456789abcdef"}), 2, "no-such-point", "0123456789abcdef");
  checkRefused(box.correct({"--tag", id}), 2, "bad-option", "a word");
  checkRefused(box.correct({"--place", "500,0,0"}), 2, "bad-option", "no point can be placed");
  CHECK_FALSE(box.has("fixes.json"));
  for (const std::string mine : {"// Mine.\n{}", R"({"spacing": 2})", R"({"rules": [{"health": 5}]})"}) {
    box.write("fixes.json", mine);
    checkRefused(box.correct({"--remove", id}), 2, "not-a-corrections-file", "fixes.json");
    CHECK(box.read("fixes.json") == mine);
  }
}

TEST_CASE("corrections that are made at once are all kept") {
  const WallBox box;
  Words ids = idsOf(bakePoints(box));
  ids.resize(8);
  std::list<Process> runs;
  for (const std::string& id : ids)
    runs.emplace_back(box.path(), Words{Sandbox::program(), "correct", "level.obj", "--pin", id, "--place", "1,0,1",
                                        "-o", "fixes.json"});
  for (Process& run : runs) CHECK(run.wait().exit == 0);
  for (const std::string& id : ids) CHECK_THAT(box.read("fixes.json"), Contains(id));
  CHECK(box.files() == Words{"fixes.json", "level.mtl", "level.obj", "out.json"});
}

TEST_CASE("git merges two designers' corrections, and keeping both sides of a conflict is valid JSON") {
  const WallBox box;
  box.writeObj("level.obj", Scene().floor(24, 8).box("Wall", {20, 1.1F, 0.5F}));
  const Words ids = idsOf(bakePoints(box));
  REQUIRE(ids.size() >= 36);
  const auto merges = [&](const Words& mine, const Words& yours) {
    for (const auto& [file, options] : {std::pair{"ours.json", mine}, {"theirs.json", yours}}) {
      box.write(file, box.read("fixes.json"));
      box.succeed(Words{"correct", "level.obj", "-o", file} + options);
    }
    const bool isClean = box.execute({"git", "merge-file", "-p", "ours.json", "fixes.json", "theirs.json"}).exit == 0;
    REQUIRE(box.execute({"git", "merge-file", "--union", "ours.json", "fixes.json", "theirs.json"}).exit == 0);
    return isClean;
  };

  // From an empty file, each designer changes every list in the same place.
  REQUIRE(box.correct({"--take-for", "guess", "--object", "Wall"}).exit == 0);
  merges({"--pin", ids[0], "--remove", ids[1], "--take-for", "wood", "--object", "Wall"},
         {"--pin", ids[2], "--remove", ids[3], "--take-for", "earth", "--object", "Floor"});
  for (const char* list : {"rules", "points", "overrides"}) CHECK(box.readJson("ours.json")[list].size() == 3);
  CHECK(bakePoints(box, {"--config", "ours.json"}).size() + 2 == ids.size());

  Words twenty;
  for (std::size_t i = 0; i < 20; ++i) twenty = twenty + Words{"--remove", ids[i]};
  REQUIRE(box.correct(twenty).exit == 0);
  int clean = 0;
  for (std::size_t i = 20; i < 36; i += 2) {
    clean += merges({"--remove", ids[i]}, {"--remove", ids[i + 1]}) ? 1 : 0;
    CHECK(box.readJson("ours.json")["overrides"].size() == 23);
  }
  CHECK(clean >= 5);
}

TEST_CASE("two files may pin one point, and a bake warns if one pins it and another removes it") {
  const WallBox box;
  const Json point = pointNear(bakePoints(box), {0, 0, 0.65F});
  const std::string id = point["id"];
  for (const std::string name : {"first", "second"})
    box.succeed(
        {"correct", "level.obj", "--pin", id, "--tag", std::string(id).append("=" + name), "-o", name + ".json"});
  const Json pinned =
      pointNear(bakePoints(box, {"--config", "first.json", "--config", "second.json"}), vec3(point["position"]));
  CHECK((pinned["id"] == id && hasTag(pinned, "first") && hasTag(pinned, "second")));

  REQUIRE(box.correct({"--remove", id}).exit == 0);
  box.write("typed.json", Json{{"overrides", {{{"id", id}, {"remove", true}}}}}.dump());
  for (const auto& [file, outcome] : {std::pair{"fixes.json", "it is kept"}, {"typed.json", "it is left out"}})
    CHECK_THAT(
        box.succeed({"bake", "level.obj", "--config", "first.json", "--config", file, "-o", "out.json"}).err,
        Contains("warning[conflicting-corrections]") && Contains(id) && Contains(outcome) && !Contains("points["));
}

TEST_CASE("a point that is placed between two others leaves a tagged one its tag, and names the one that it replaces") {
  const WallBox box;
  const Json before = bakePoints(box);
  const Json left = pointNear(before, {-0.5F, 0, 0.65F});
  const Json right = pointNear(before, vec3(left["position"]) + Vec3{1, 0, 0});
  REQUIRE(box.correct({"--tag", left["id"].get<std::string>() + "=hero"}).exit == 0);
  const Vec3 between = (vec3(left["position"]) + vec3(right["position"])) / 2;
  const Ran placed = box.correct({"--place", std::to_string(between.x) + ",0,1"});
  CHECK_THAT(placed.out, Contains("it replaces 1 point at") && Contains("it pins 1 point at"));

  const Json after = bakePoints(box, {"--config", "fixes.json"});
  CHECK(hasTag(pointNear(after, vec3(left["position"]), 0.01F), "hero"));
  CHECK(hasTag(pointNear(after, between, 0.01F), "manual"));
  CHECK_FALSE(hasTag(pointNear(after, between, 0.01F), "hero"));
  CHECK(after.size() == before.size());
}

TEST_CASE("a tag does not pass to a point that another file places beside it") {
  const WallBox box;
  const Json point = pointNear(bakePoints(box), {0, 0, 0.65F});
  REQUIRE(box.correct({"--tag", point["id"].get<std::string>() + "=hero"}).exit == 0);
  box.succeed({"correct", "level.obj", "--place", std::to_string(vec3(point["position"]).x + 0.3F) + ",0,1", "-o",
               "more.json"});
  CHECK_THAT(
      box.succeed({"bake", "level.obj", "--config", "fixes.json", "--config", "more.json", "-o", "out.json"}).err,
      Contains("warning[stale-override]: the tag 'hero' on the point at"));
}

TEST_CASE("an undo keeps the file and the corrections of others") {
  const WallBox box;
  const Words ids = idsOf(bakePoints(box));
  const std::string first = box.correct({"--pin", ids[0], "--json"}).json()["undo"];
  const std::string second = box.correct({"--pin", ids[1], "--json"}).json()["undo"];
  const std::string third = box.correct({"--tag", ids[1] + "=hero", "--json"}).json()["undo"];
  REQUIRE(box.correct({"--undo", first}).exit == 0);
  CHECK_THAT(box.read("fixes.json"), !Contains(ids[0]) && Contains("hero"));
  checkRefused(box.correct({"--undo", second}), 2, "bad-option", "changed by something else");
  checkRefused(box.correct({"--undo", "[1]"}), 2, "bad-option", "damaged");
  for (const std::string& undo : {third, second}) REQUIRE(box.correct({"--undo", undo}).exit == 0);
  box.write("level.json", R"({"extends": "fixes.json"})");
  CHECK(idsOf(bakePoints(box, {"--config", "level.json"})) == ids);
}

TEST_CASE("a guess can be overruled, and brought back") {
  const WallBox box;
  const auto surfaceAfter = [&](const std::string& what) {
    REQUIRE(box.correct({"--take-for", what, "--material", "Concrete"}).exit == 0);
    box.succeed({"bake", "level.obj", "--config", "fixes.json", "-o", "out.json"});
    const Json points = box.readJson("out.json")["points"];
    return points.empty() ? "no cover" : points[0]["surface"].get<std::string>();
  };
  CHECK(surfaceAfter("hay") == "hay");
  CHECK(surfaceAfter("see_through") == "no cover");
  CHECK(surfaceAfter("guess") == "concrete");
  checkRefused(box.correct({"--take-for", "hay", "--object", "Gate"}), 2, "bad-option", "would match nothing");
  checkRefused(box.correct({"--take-for", "cheese", "--object", "Wall"}), 2, "bad-option", "sandbag");
  checkRefused(box.correct({"--take-for", "hay"}), 2, "bad-option", "--object");
}

TEST_CASE("a corrections file of release 1.1 opens whole, and can be added to") {
  const Sandbox box;
  std::filesystem::copy_file(sourceFile("tests/app/release_1_1_corner.obj"), box.path("level.obj"));
  std::filesystem::copy_file(sourceFile("tests/app/release_1_1_corner.corrections.json"), box.path("fixes.json"));
  const auto checkWhole = [&] {
    const Json points = bakePoints(box, {"--config", "fixes.json"});
    const Json pinned = pointNear(points, {-2.148F, 0, -0.65F}, 0.01F);
    CHECK((pinned["id"] == "4d3718e294d917a8" && hasTag(pinned, "nest")));
    CHECK(hasTag(pointNear(points, {-0.5F, 0, 0.65F}, 0.01F), "manual"));
    CHECK(hasTag(pointNear(points, {2.9F, 0, 1.487F}), "hero"));
    CHECK(pointNear(points, {0.487F, 0, -0.65F}, 0.3F).is_null());
    return pointNear(points, {1.6F, 0, 2.5F});
  };
  box.succeed({"correct", "level.obj", "--pin", checkWhole()["id"], "-o", "fixes.json"});
  CHECK(hasTag(checkWhole(), "pinned"));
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
